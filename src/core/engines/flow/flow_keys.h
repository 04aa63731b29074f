#pragma once

#include <algorithm>

#include "core/keys/key_table.h"

namespace brazier {

struct FlowKeys : KeyTable {
  using KeyTable::KeyTable;

  /// From this many rows, flames have the same shape at any size.
  static constexpr int full_rows = 160;

  double height = number({"flow.height", trait::animates}, 0.5, {0.02, 2, unit::heights},
                         "How far the flames reach from the fuel.");
  double speed =
      number({"flow.speed", trait::animates}, 1, {0.05, 6, unit::heights_a_second}, "How fast the flames rise.");
  double turbulence =
      number({"flow.turbulence", trait::animates}, 0.42, {0, 2}, "How wildly the flames swirl and sway.");
  double tongues = number("flow.tongues", 0.095, {0.01, 1, unit::heights}, "The width of the tongues.");
  double taper = number("flow.taper", 0.5, {-1, 2}, "Draws the flames together into a point. Below 0 they fan out.");
  double breakup = number("flow.breakup", 0.5, {0, 1}, "How deeply the flames split into tongues, and let licks go.");
  double flicker = number("flow.flicker", 0.5, {0, 1}, "How restless the base is. At 0 it keeps the fuel's outline.");
  double direction = number({"flow.direction", trait::affects_fuel | trait::animates}, 0,
                            {-360, 360, "degrees clockwise from up"}, "The way the flames go.");
  double detail = number("flow.detail", 0.55, {0, 1}, "Small ripples on the tongues. At 0 they are a few long curves.");
  double rhythm = number("flow.rhythm", 0, {0, 1},
                         "At 0 tongues come at random. At 1 they stand in a row and sway together, as in a cartoon.");
  int buffers = integer("flow.layers", 3, {1, 4}, "Sheets of flame, one behind another. One looks drawn; more, deep.");
  double softness = number("flow.softness", 0.1, {0, 0.5, unit::heights},
                           "Feathers the fuel's edge, so that the flames' base is cool outside and hot within.");
  std::optional<double> skin = number_or_auto(
      "flow.skin", {0, 1},
      "With one sheet of flame: at 0 it fades from its middle outward, and at 1 it shines evenly out to a crisp edge. "
      "auto gives a calm flame a little.");
  double dark_zone =
      number("flow.dark_zone", 0, {0, 1},
             "How dark the flame is within its fuel, where the vapour has yet to burn: as round a wick.");
  bool outward =
      flag({"flow.outward", trait::affects_fuel}, false,
           "The flames go out from the fuel on every side, for bursts and frames. They then take no direction "
           "and no wind.");
  double shutter = number("flow.shutter", 0, {0, 1},
                          "Motion blur: the share of each frame that is exposed. Film has 0.5. It takes much longer.");
  double stretch = number("flow.stretch", 1, {0, 1},
                          "Flames that go sideways cannot lean with the wind. This is how much it lengthens them from "
                          "behind, and shortens them from ahead.");
  std::optional<int> min_rows = integer_or_auto(
      "flow.min_rows", {1, full_rows},
      "A lower canvas is simulated with at least this many rows, so that the flames keep their shape. Fewer are "
      "faster. auto is the most, except in the web element.");

  /// `skin`, with auto settled. Wild flames fold, and so are crisp anyway. Those with rhythm are drawn in bands.
  [[nodiscard]] double settled_skin() const {
    const double calm = std::clamp((0.4 - std::max(turbulence, breakup)) / 0.15, 0.0, 1.0);
    return buffers > 1 ? 0 : skin.value_or(0.2 * calm * (1 - rhythm));
  }
  /// Whether the flames have anything finer than a few hundred rows can hold.
  [[nodiscard]] bool needs_every_pixel() const { return detail > 0 || buffers > 1 || settled_skin() > 0; }
};

}  // namespace brazier
