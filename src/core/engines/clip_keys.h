#pragma once

#include <cstdint>

#include "brazier/shapes.h"
#include "core/engines/engine_list.h"
#include "core/keys/frame_rate.h"
#include "core/keys/key_table.h"

namespace brazier {

constexpr int max_side = 8192;
constexpr int max_frames = 216'000;
constexpr double max_wind = 2;
constexpr int max_layers = 16;
constexpr int recipe_version = 2;

/// The keys outside any table.
struct ClipKeys : KeyTable {
  using KeyTable::KeyTable;

  int version = integer({"version", trait::clip}, recipe_version, {1, recipe_version},
                        "The version of the recipe format. A file that does not say is read as version 1.");
  std::size_t engine =
      choice<std::size_t>({"engine", trait::affects_fuel}, engine_names(), "The technique that makes the fire.");
  Size size = integer_pair({"size", trait::affects_fuel | trait::clip | trait::staging}, {256, 256},
                           {1, max_side, unit::pixels}, "The canvas's width and height.");
  std::uint32_t seed = static_cast<std::uint32_t>(
      value(Key::Type::integer, "seed", 1, {0, UINT32_MAX}, "Gives another fire of the same kind.").number());
  std::string variant = text("variant", "", 64,
                             "Any word. Layers with one seed burn in and away along the same fronts, and this gives "
                             "each its own flames.");
  double wind = number({"wind", trait::animates}, 0, {-max_wind, max_wind},
                       "Leans the flames to the right, or to the left below 0. At 1 they go as far across as up.");
  double swirl = number({"swirl", trait::animates}, 0, {-4, 4, "turns a second"},
                        "Turns the air clockwise about the fuel's middle, or the other way below 0.");
  double duration = number({"duration", trait::clip | trait::staging}, 2, {0.001, max_frames, unit::seconds},
                           "The length of the clip.");
  FrameRate fps = *parse_frame_rate(value(Key::Type::rate, {"fps", trait::clip}, 30, {1, 240, "frames a second"},
                                          "The frame rate. 23.976, 29.97 and 59.94 mean the exact NTSC fractions."));
  Color background =
      color({"background", trait::affects_paint | trait::clip | trait::staging}, "none", "The colour behind the fire.");
  bool loop =
      flag({"loop", trait::clip}, true, "The frame after the last is the first. When false, the fire never repeats.");
  bool repeat =
      flag({"repeat", trait::affects_output | trait::clip}, true, "Players start the file again when it ends.");
  bool tile = flag({"tile", trait::staging}, false,
                   "The left and right edges join, so that copies side by side make one wall.");
  std::optional<int> cell = integer_or_auto({"cell", trait::staging}, {1, 256, unit::pixels},
                                            "The size of a cell of the field: larger is coarser and faster, and gives "
                                            "the pixel style larger blocks. auto keeps the look at any size.");
  bool overflow = flag("overflow", false, "Lets flames, glow and sparks leave the canvas, as a transition's must.");
  double strength =
      number({"strength", trait::animates}, 1, {0, 1}, "How well the fuel burns. At 0 the fire goes out.");
  Value layers = value(Key::Type::names, {"layers", trait::clip | trait::affects_fuel}, Value::List{}, {0, max_layers},
                       "The names of the layers, back to front. Each takes its keys from [layer.NAME], and the rest "
                       "from the top level.");
  double opacity = number({"opacity", trait::affects_paint | trait::animates}, 1, {0, 1}, "How solid the layer is.");
  Blend blend = choice<Blend>({"blend", trait::affects_paint}, {"normal", "add", "screen"},
                              "How the layer is laid over what is behind it. add and screen can only lighten.");
  bool solid = flag({"solid", trait::affects_fuel | trait::staging}, false,
                    "The layer's fuel is an obstacle, which other layers' flames, smoke and sparks go round. It is "
                    "drawn, and burns only if the layer names an engine.");
  double start =
      number({"start", trait::staging}, 0, {0, max_frames, unit::seconds},
             "When in the clip the layer catches. In a loop it dies out again by the end. Keyframes keep the "
             "clip's time.");
  std::optional<double> end =
      number_or_auto({"end", trait::staging}, {0.001, max_frames, unit::seconds},
                     "Makes the layer a one-shot that has died out by this time, even in a loop. Its keyframes then do "
                     "not lead back to the first.");
};

}  // namespace brazier
