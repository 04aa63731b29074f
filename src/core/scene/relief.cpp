#include "core/scene/relief.h"

#include <cmath>

#include "core/color/srgb.h"

namespace brazier {
namespace {

/// In canvas heights: how far in from its edge the cushion is rounded, at each of three scales.
constexpr std::array<double, 3> roundings{0.2, 0.08, 0.03};
/// In canvas heights: how far white stands out from black.
constexpr float depth_of_detail = 0.035F;

}  // namespace

Relief::Relief(Size canvas, bool tile)
    : canvas_{canvas},
      tile_{tile},
      cell_{std::max(1, canvas.height / 96)},
      alpha_{canvas},
      heights_{canvas},
      silhouette_{(canvas.width + cell_ - 1) / cell_, (canvas.height + cell_ - 1) / cell_},
      cushion_{silhouette_},
      wide_blur_{silhouette_.size(), roundings.front() * silhouette_.height() + 1, tile},
      fine_blur_{canvas, 1.5 + canvas.height / 200.0, tile},
      enlarger_{silhouette_.size(), canvas, tile},
      row_{canvas.width, 1} {}

void Relief::take_row(int y, const Plane<float>& sums) {
  if (y == 0) silhouette_.fill(0);
  const float depth = depth_of_detail * static_cast<float>(canvas_.height);
  for (int x = 0; x < canvas_.width; ++x) {
    alpha_[y][x] = sums[3][x] > 1e-6F ? sums[3][x] : 0;
    heights_[y][x] = depth * luminance({sums[0][x], sums[1][x], sums[2][x]});
  }
  const float share = 1 / static_cast<float>(cell_ * cell_);
  for (int cell = 0, x = 0; x < canvas_.width; ++cell) {
    for (const int end = std::min(x + cell_, canvas_.width); x < end; ++x)
      silhouette_[y / cell_][cell] += share * alpha_[y][x];
  }
}

void Relief::inflate() {
  cushion_.fill(0);
  for (const double rounding : roundings) {
    wide_blur_.narrow_to(rounding * silhouette_.height() + 1);
    wide_blur_.apply(silhouette_, blurred_);
    const auto height = static_cast<float>(0.55 * rounding * canvas_.height);
    for (int y = 0; y < cushion_.height(); ++y) {
      for (int x = 0; x < cushion_.width(); ++x) cushion_[y][x] += height * blurred_[y][x];
    }
  }
  fine_blur_.apply(heights_, heights_);
  enlarger_.restart();
  for (int y = 0; y < canvas_.height; ++y) {
    enlarger_.row(y, rows_of(cushion_), row_[0]);
    for (int x = 0; x < canvas_.width; ++x) heights_[y][x] += row_[0][x];
    extend_row(heights_[y], canvas_.width, 1, tile_);
  }
}

void Relief::paint_normals(std::span<float> rgba) {
  inflate();
  float* pixel = rgba.data();
  for (int y = 0; y < canvas_.height; ++y) {
    const float* above = heights_[std::max(y - 1, 0)];
    const float* here = heights_[y];
    const float* below = heights_[std::min(y + 1, canvas_.height - 1)];
    for (int x = 0; x < canvas_.width; ++x, pixel += 4) {
      pixel[3] = alpha_[y][x];
      const float right = pixel[3] > 0 ? (here[x - 1] - here[x + 1]) / 2 : 0;
      const float up = pixel[3] > 0 ? (below[x] - above[x]) / 2 : 0;
      pixel[2] = pixel[3] > 0 ? 1 / std::sqrt(1 + right * right + up * up) : 1;
      pixel[0] = right * pixel[2];
      pixel[1] = up * pixel[2];
    }
  }
}

}  // namespace brazier
