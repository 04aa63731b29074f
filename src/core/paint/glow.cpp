#include "core/paint/glow.h"

#include <numeric>

#include "core/fuel/fuel_mask.h"
#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"
#include "core/kernels/shade.h"
#include "core/paint/look.h"
#include "core/paint/sparse_row.h"

namespace brazier {
namespace {

constexpr double cells_in_radius = 9;
/// On a large canvas, about this many of the rows in a cell are read, and as many are worked out.
constexpr int rows_in_cell = 8;

Size coarse_grid(const Look& look) {
  const auto [columns, rows] = look.stage.grid;
  // Fine enough for the smallest halo, unless that would make the largest slow.
  const double radius = std::max(look.glow_radius.least(), look.glow.radius / 4);
  const double shrink = std::min(1.0, cells_in_radius / (radius * rows));
  return {static_cast<int>(std::ceil(columns * shrink)), static_cast<int>(std::ceil(rows * shrink))};
}

}  // namespace

Glow::Glow(const Look& look)
    : look_{&look},
      grid_{coarse_grid(look)},
      blur_{grid_, look.glow.radius * grid_.height, look.stage.tile},
      enlarger_{grid_, look.stage.canvas, look.stage.tile},
      light_{grid_},
      field_rows_{look.stage.grid.width, 2},
      pixels_{look.stage.canvas.width, 1},
      steps_{look.stage.canvas.width, 1} {}

/// Heat gives light from where the paint begins to show it, and its full light a third of the way up the palette.
void Glow::gather(const HeatMap& field, double seconds) {
  const Look::Exposure exposure = look_->exposure_at(seconds);
  const bool in_bands = look_->style == Style::bands;
  const float dark = in_bands ? look_->levels.front() : exposure.low;
  const float gain = in_bands ? 12 : 3 * exposure.shades_per_heat / static_cast<float>(look_->last_shade);
  const auto [columns, rows] = field.size();
  float* heat = field_rows_[0];
  float* sums = field_rows_[1];
  for (int y = 0; y < grid_.height; ++y) {
    const Cover down{y, grid_.height, rows};
    std::fill_n(sums, columns, 0.0F);
    const int skip = std::max(1, (down.end - down.begin) / rows_in_cell);
    int gathered = 0;
    Columns lit;
    for (int row = down.begin + skip / 2; row < down.end; row += skip, ++gathered) {
      if (field.is_whole()) field.read_row(row, heat);
      const float* given = field.is_whole() ? heat : field.values[row];
      const Columns hot = field.is_whole() ? kernels::columns_not_zero(given, columns) : field.hot_columns(row);
      if (hot.empty()) continue;
      lit = lit | hot;
      kernels::add_clamped(given + hot.begin, gain, -dark * gain, sums + hot.begin, hot.count());
    }
    for (int x = 0; x < grid_.width; ++x) {
      const Cover across{x, grid_.width, columns};
      const auto cells = static_cast<float>((across.end - across.begin) * gathered);
      const bool is_lit = across.end > lit.begin && across.begin < lit.end;
      light_[y][x] = is_lit ? std::accumulate(sums + across.begin, sums + across.end, 0.0F) / cells : 0;
    }
  }
}

void Glow::light(const HeatMap& field, double seconds) {
  gather(field, seconds);
  const double radius = look_->glow_radius.at(seconds);
  if (look_->glow_radius.moves()) blur_.narrow_to(radius * grid_.height);
  const auto strength = static_cast<float>(look_->glow_strength.at(seconds) / look_->glow.strength);
  const Stage& stage = look_->stage;
  blur_.apply(light_, light_);
  // The glow dies before the canvas ends, or its edge would show as a box.
  const double margin = 0.7 * std::min(radius, 0.2) * grid_.height;
  for (int y = 0; y < grid_.height; ++y) {
    const float down = strength * (stage.overflow ? 1 : away_from_ends(y, grid_.height, margin));
    for (int x = 0; x < grid_.width; ++x) {
      const float light = light_[y][x];
      light_[y][x] =
          light * (2 - light) * down * (stage.tile || stage.overflow ? 1 : away_from_ends(x, grid_.width, margin));
    }
  }
  enlarger_.restart();
}

const std::uint8_t* Glow::row(int y) {
  // On a large canvas the glow changes by less than a step from one row to the next.
  const int rows_alike = std::max(1, look_->stage.canvas.height / (rows_in_cell * grid_.height));
  if (y % rows_alike != 0) return steps_[0];
  const Columns lit =
      enlarger_.sparse_row(std::min(y + rows_alike / 2, look_->stage.canvas.height - 1), rows_of(light_), pixels_[0]);
  shade_sparse_row(pixels_[0], lit, 0, static_cast<float>(look_->last_glow), look_->last_glow, steps_);
  return steps_[0];
}

}  // namespace brazier
