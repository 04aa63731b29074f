#include "core/paint/smoke_painter.h"

#include <algorithm>
#include <cstring>

#include "core/kernels/blend.h"
#include "core/kernels/shade.h"
#include "core/paint/flat_styles.h"

namespace brazier {

SmokePainter::SmokePainter(const SmokeLook& look, Style style, const Stage& stage)
    : look_{&look},
      style_{style},
      stage_{stage},
      enlarger_{stage.grid, stage.canvas, stage.tile},
      alpha_enlarger_{enlarger_},
      rows_{std::max(stage.canvas.width, stage.grid.width), 3},
      shades_{stage.canvas.width, 2},
      pixels_{stage.canvas.width, 1},
      sums_{stage.canvas.width, 4} {}

void SmokePainter::paint_behind(const HeatMap& field, int y, std::uint8_t* rgba) {
  const int width = stage_.canvas.width;
  if (y == 0) {
    enlarger_.restart();
    alpha_enlarger_.restart();
  }
  const auto to_bytes = [&](Enlarger& enlarger, const Plane<float>& plane, std::uint8_t* bytes) {
    enlarger.row(y, rows_of(plane), rows_[0]);
    kernels::shade_gradient(rows_[0], 0, 255, 255, bytes, width);
  };
  if (style_ == Style::smooth) {
    to_bytes(enlarger_, field.smoke_shade, shades_[0]);
    to_bytes(alpha_enlarger_, field.smoke_alpha, shades_[1]);
  } else {
    style_ == Style::bands ? shade_bands(field, y) : shade_blocks(field, y);
  }
  auto* smoke = reinterpret_cast<std::uint8_t*>(pixels_[0]);
  kernels::look_up(shades_[0], look_->table, smoke, width);
  if (style_ == Style::smooth) {
    const std::uint8_t* alphas = shades_[1];
    for (int x = 0; x < width; ++x)
      smoke[4 * x + 3] = static_cast<std::uint8_t>((smoke[4 * x + 3] * alphas[x] + 127) / 255);
  }
  sums_.fill(0);
  kernels::blend_row(pixels_[0], 1, Blend::normal, sums_);
  std::memcpy(pixels_[0], rgba, width * sizeof(Color));
  kernels::blend_row(pixels_[0], 1, Blend::normal, sums_);
  kernels::resolve_row(sums_, pixels_[0]);
  std::memcpy(rgba, pixels_[0], width * sizeof(Color));
}

void SmokePainter::shade_bands(const HeatMap& field, int y) {
  const auto read = [&](int source, float* row) { SmokeLook::read_tones(field, source, row); };
  shade_band_row(enlarger_, read, stage_, y, rows_, SmokeLook::levels, SmokeLook::shades_per_band, shades_[0]);
}

void SmokePainter::shade_blocks(const HeatMap& field, int y) {
  constexpr float band_width = SmokeLook::levels[1] - SmokeLook::levels[0];
  const int row = cell_of(y, stage_.cell, stage_.grid.height);
  SmokeLook::read_tones(field, row, rows_[0]);
  for (int x = 0; x < stage_.canvas.width; ++x) {
    const int column = cell_of(x, stage_.cell, stage_.grid.width);
    const float threshold = (static_cast<float>(bayer[row % 4][column % 4]) - 7.5F) / 16;
    const float tone = rows_[0][column] + threshold * look_->dither * band_width;
    const auto bands =
        std::count_if(SmokeLook::levels.begin(), SmokeLook::levels.end(), [&](float level) { return tone > level; });
    shades_[0][x] = static_cast<std::uint8_t>(bands * SmokeLook::shades_per_band);
  }
}

}  // namespace brazier
