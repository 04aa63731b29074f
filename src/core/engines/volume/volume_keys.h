#pragma once

#include <algorithm>

#include "core/grid/portable_math.h"
#include "core/keys/key_table.h"

namespace brazier {

enum class Quality { good, draft, final };

/// [volume], and the keys of [smoke] that shape it. SmokePaintKeys has its colour.
struct VolumeKeys : KeyTable {
  using KeyTable::KeyTable;

  double height = number({"volume.height", trait::animates}, 0.55, {0.05, 2, unit::heights},
                         "How far the flames reach from the fuel. A thin jet burns out sooner.");
  double speed = number({"volume.speed", trait::animates}, 1, {0.05, 4, unit::heights_a_second},
                        "How fast everything happens. A slow fire looks larger.");
  double turbulence = number({"volume.turbulence", trait::animates}, 0.5, {0, 2}, "How wildly flames and smoke swirl.");
  double detail = number("volume.detail", 0.5, {0, 2}, "Small wrinkles. At 0 flames are smooth sheets.");
  double brightness =
      number("volume.brightness", 1, {0, 4}, "How brightly the flames shine. At 0 the fuel gives only smoke.");
  double direction = number({"volume.direction", trait::affects_fuel | trait::animates}, 0,
                            {-360, 360, "degrees clockwise from up"}, "The way the flames go.");
  double jet = number("volume.jet", 0, {0, 4},
                      "Throws the flames from the fuel, at this many times their speed. They then curl upwards.");
  double blast =
      number("volume.blast", 0, {0, 1, unit::heights},
             "Above 0, the fuel explodes as the clip starts and is thrown this far. All is gone in the last frame.");
  double lead = number_or_auto("volume.lead", {0, 1, unit::seconds},
                               "How long before the first frame a blast goes off. At 0 that frame is empty, and at "
                               "about 0.2 the flash peaks on it. auto is 0.03 over volume.speed.")
                    .value_or(0.03 / speed);
  double cone = number("volume.cone", 360, {5, 360, "degrees"},
                       "The angle within which a blast is thrown, about volume.direction.");
  double grain = number_or_auto("volume.grain", {0, 1},
                                "The buds on a blast's lobes, and the darts between them. auto is twice volume.detail.")
                     .value_or(intricacy());
  double spread = number("volume.spread", 1, {0, 4}, "How much a blast's smoke goes on swelling and rolling outwards.");
  double rise =
      number("volume.rise", 0, {0, 1, unit::heights}, "How far a blast climbs as the rolling cap of a mushroom cloud.");
  double billow = number_or_auto("volume.billow", {0, 1},
                                 "At 0 flames are tall, clear tongues. At 1 they are the round, solid lobes of a "
                                 "fireball. auto is 1 for a blast, 0.7 for smoke alone, and otherwise 0.")
                      .value_or(blasts()           ? 1
                                : is_smoke_alone() ? 0.7
                                                   : 0);
  double depth = number_or_auto("volume.depth", {0.02, 1, unit::heights},
                                "The fuel is made round, but no thicker than this from front to back. Thinner is "
                                "faster. auto is 0.1 for a blast, and otherwise 0.22.")
                     .value_or(blasts() ? 0.1 : 0.22);
  Quality quality = choice<Quality>("volume.quality", {"good", "draft", "final"},
                                    "How fine the flames and smoke are. All three show the same fire.");

  double smoke_amount = number_or_auto({"smoke.amount", trait::animates}, {0, 4},
                                       "How much smoke the volume engine's flames leave. 1 is thick. auto is 1 for a "
                                       "blast, 0.7 for smoke alone, and otherwise 0.")
                            .value_or(blasts()           ? 1
                                      : is_smoke_alone() ? 0.7
                                                         : 0);
  double smoke_life = number_or_auto("smoke.life", {0.1, 10, unit::seconds},
                                     "How long smoke takes to thin out and go. auto is 1.9 over volume.speed for a "
                                     "blast, and otherwise 1.2.")
                          .value_or(blasts() ? 1.9 / speed : 1.2);
  double smoke_light = number("smoke.light", -40, {-180, 180, "degrees clockwise from up"},
                              "Where the daylight on the smoke comes from.");

  [[nodiscard]] bool blasts() const { return blast > 0; }
  /// From 0 for a blast of a few large balls, such as a cartoon's, to 1 for one with all its lobes and jets.
  [[nodiscard]] double intricacy() const { return std::min(1.0, 2 * detail); }
  /// From 0 for a blast whose smoke wears away where it stands, to 1.
  [[nodiscard]] double openness() const { return blasts() ? std::min(1.0, spread) : 0; }
  /// 1 for flames with next to no turbulence, and 0 from a little.
  [[nodiscard]] double calmness() const { return blasts() ? 0 : 1 - smoothstep((turbulence - 0.04) / 0.2); }
  [[nodiscard]] bool is_smoke_alone() const { return brightness == 0; }
};

}  // namespace brazier
