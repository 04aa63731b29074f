#include "core/paint/painter.h"

#include <numeric>

#include "core/kernels/shade.h"
#include "core/paint/flat_styles.h"
#include "core/paint/fuel_paint.h"
#include "core/paint/sparks.h"
#include "core/paint/sparse_row.h"

namespace brazier {
namespace {

auto reader_of(const LayerFrame& frame) {
  return [&frame](int y, float* row) { return frame.field.read_sparse_row(y, row); };
}

}  // namespace

Painter::Painter(const Look& look)
    : look_{&look},
      canvas_{look.stage.canvas},
      enlarger_{look.stage.grid, canvas_, look.stage.tile},
      heat_{std::max({canvas_.width, look.stage.grid.width, 256}), 3},
      shades_{canvas_.width, 1},
      cell_shades_{look.stage.grid.width, 1} {
  if (!look.glowing.empty()) glow_.emplace(look);
  if (look.smoke) smoke_.emplace(*look.smoke, look.style, look.stage);
  for (int x = 0; x < canvas_.width; ++x) cell_of_column_.push_back(cell_of(x, look.stage.cell, look.stage.grid.width));
}

void Painter::paint_row(const LayerFrame& frame, int y, std::uint8_t* rgba) {
  if (is_direct(frame)) {
    if (y == 0) color_every_cell(frame);
    return kernels::look_up(frame.field.cells[y], cell_colors_, rgba, canvas_.width);
  }
  paint_flames(frame, y, rgba);
  if (smoke_) smoke_->paint_behind(frame.field, y, rgba);
  if (frame.fuel) paint_fuel(*look_, frame, y, rgba);
}

const std::uint8_t* Painter::paint_flames(const LayerFrame& frame, int y, std::uint8_t* rgba) {
  const std::uint8_t* shades = shade_row(frame, y);
  if (glow_) {
    if (y == 0) glow_->light(frame.field, frame.seconds);
    kernels::look_up_pairs(glow_->row(y), shades, look_->glowing.data(), rgba, canvas_.width);
  } else {
    kernels::look_up(shades, look_->table, rgba, canvas_.width);
  }
  return shades;
}

void Painter::paint_smoke(const LayerFrame& frame, int y, std::uint8_t* rgba) {
  std::fill_n(rgba, sizeof(Color) * canvas_.width, 0);
  if (smoke_) smoke_->paint_behind(frame.field, y, rgba);
}

bool Painter::is_direct(const LayerFrame& frame) const {
  return frame.field.is_whole() && look_->stage.cell == 1 && look_->style != Style::bands && look_->is_indexed() &&
         look_->dithered.empty() && frame.sparks.empty();
}

void Painter::color_every_cell(const LayerFrame& frame) {
  const Look::Exposure exposure = look_->exposure_at(frame.seconds);
  Plane<std::uint8_t>& cells = every_cell_;
  std::iota(cells[0], cells[0] + cells.width(), std::uint8_t{0});
  kernels::to_unit(cells[0], frame.field.top, heat_[0], cells.width());
  kernels::shade_gradient(heat_[0], exposure.low, exposure.shades_per_heat, look_->last_shade, cells[0], cells.width());
  for (int cell = 0; cell < cells.width(); ++cell) cell_colors_.set(cell, look_->table.colors[cells[0][cell]]);
}

const std::uint8_t* Painter::shade_row(const LayerFrame& frame, int y) {
  if (y == 0) {
    exposure_ = look_->exposure_at(frame.seconds);
    enlarger_.restart();
    held_cell_row_ = -1;
  }
  if (look_->style == Style::pixel) {
    const int cell_row = cell_of(y, look_->stage.cell, look_->stage.grid.height);
    if (cell_row != held_cell_row_) held_blocks_ = shade_blocks(frame, cell_row);
    held_cell_row_ = cell_row;
    return held_blocks_;
  }
  if (look_->style == Style::bands) {
    shade_band_row(enlarger_, reader_of(frame), look_->stage, y, heat_, look_->levels, look_->shades_per_band,
                   shades_[0]);
  } else {
    const Columns hot = enlarger_.sparse_row(y, reader_of(frame), heat_[0]);
    shade_sparse_row(heat_[0], hot, exposure_.low, exposure_.shades_per_heat, look_->last_shade, shades_);
  }
  if (frame.fuel && !frame.fuel->shadow.empty()) cool_behind_fuel(*look_, frame, y, shades_[0]);
  draw_sparks(frame.sparks, canvas_, y, look_->last_shade, false, shades_[0]);
  return shades_[0];
}

const std::uint8_t* Painter::shade_blocks(const LayerFrame& frame, int y) {
  const Size grid = look_->stage.grid;
  std::uint8_t* cells = cell_shades_[0];
  frame.field.read_row(y, heat_[0]);
  kernels::shade_gradient(heat_[0], exposure_.low, exposure_.shades_per_heat, look_->last_shade, cells, grid.width);
  for (int x = 0; x < grid.width && !look_->dithered.empty(); ++x)
    cells[x] = look_->dithered[bayer[y % 4][x % 4]][cells[x]];
  draw_sparks(frame.sparks, grid, y, look_->last_shade, true, cells);
  if (look_->stage.cell == 1) return cells;
  std::transform(cell_of_column_.begin(), cell_of_column_.end(), shades_[0], [cells](int cell) { return cells[cell]; });
  return shades_[0];
}

}  // namespace brazier
