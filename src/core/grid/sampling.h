#pragma once

// Planes that span the canvas, whatever their size.

#include <algorithm>
#include <cmath>

#include "core/grid/plane.h"
#include "core/grid/portable_math.h"

namespace brazier {

/// The finest grid of square cells, none smaller than a pixel, with at most about so many rows and columns.
inline Size grid_within(Size canvas, double rows, double columns) {
  const double cell = std::max({1.0, canvas.height / rows, canvas.width / columns});
  return {static_cast<int>(std::ceil(canvas.width / cell)), static_cast<int>(std::ceil(canvas.height / cell))};
}

/// Bilinear, at a place in cells from the first one's centre. Past the outer cells it has their values.
inline float value_between_cells(const Plane<float>& plane, float x, float y) {
  x = std::clamp(x, 0.0F, static_cast<float>(plane.width() - 1));
  y = std::clamp(y, 0.0F, static_cast<float>(plane.height() - 1));
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const int right = std::min(left + 1, plane.width() - 1);
  const auto along = [&](int row) { return mix(plane[row][left], plane[row][right], x - static_cast<float>(left)); };
  return mix(along(top), along(std::min(top + 1, plane.height() - 1)), y - static_cast<float>(top));
}

/// The same, at a place in the cells of another grid.
inline float value_at_cell(const Plane<float>& plane, double x, double y, Size grid) {
  return value_between_cells(plane, static_cast<float>((x + 0.5) * plane.width() / grid.width - 0.5),
                             static_cast<float>((y + 0.5) * plane.height() / grid.height - 0.5));
}

/// 0 at both ends of a row or column, rising to 1 over `width` cells.
inline float away_from_ends(int cell, int cells, double width) {
  return static_cast<float>(smoothstep((std::min(cell, cells - 1 - cell) - 0.25) / width));
}

}  // namespace brazier
