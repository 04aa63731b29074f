#pragma once

#include <array>

#include "core/grid/heat_map.h"
#include "core/kernels/lookup.h"
#include "core/keys/key_table.h"
#include "core/paint/paint_keys.h"

namespace brazier {

struct SmokePaintKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::affects_paint;

  Value lit = value(Key::Type::color, "smoke.color", "#706c68", {},
                    "The smoke's colour in full daylight. Its shadows are darker. palette tints it like the flames.",
                    {"palette"});
};

/// Smoke's colours, worked out once. In the smooth style it has its own alpha and shade. The other styles and the
/// tracer cut it into three flat tones, which lie one inside another like the flames' bands.
struct SmokeLook {
  /// Of read_tones().
  static constexpr std::array<float, 3> levels{0.2F, 0.42F, 0.62F};
  static constexpr int shades_per_band = 16;

  explicit SmokeLook(const Recipe& recipe);

  /// Writes a row of one field that says both where smoke is and how well it is lit.
  static void read_tones(const HeatMap& field, int y, float* out);

  std::array<Color, levels.size()> band_colors;
  /// Smooth style: for each of 256 shades. Otherwise for each step from clear through the bands.
  kernels::ColorTable table;
  float dither;
};

}  // namespace brazier
