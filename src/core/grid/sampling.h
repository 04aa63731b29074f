#pragma once

// Planes that span the canvas, whatever their size.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>

#include "core/grid/box.h"
#include "core/grid/plane.h"
#include "core/grid/portable_math.h"

namespace brazier {

/// The finest grid of square cells, none smaller than a pixel, with at most about so many rows and columns.
inline Size grid_within(Size canvas, double rows, double columns) {
  const double cell = std::max({1.0, canvas.height / rows, canvas.width / columns});
  return {static_cast<int>(std::ceil(canvas.width / cell)), static_cast<int>(std::ceil(canvas.height / cell))};
}

/// Bilinear, at a place in cells from the first one's centre. Past the outer cells it has their values.
template <std::floating_point Real>
float value_between_cells(const Plane<float>& plane, Real x, Real y) {
  x = std::clamp(x, Real{0}, static_cast<Real>(plane.width() - 1));
  y = std::clamp(y, Real{0}, static_cast<Real>(plane.height() - 1));
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const int right = std::min(left + 1, plane.width() - 1);
  const auto along = [&](int row) {
    return mix(plane[row][left], plane[row][right], static_cast<float>(x - static_cast<Real>(left)));
  };
  return mix(along(top), along(std::min(top + 1, plane.height() - 1)), static_cast<float>(y - static_cast<Real>(top)));
}

/// The same, at a place in the cells of another grid.
inline float value_at_cell(const Plane<float>& plane, double x, double y, Size grid) {
  return value_between_cells(plane, static_cast<float>((x + 0.5) * plane.width() / grid.width - 0.5),
                             static_cast<float>((y + 0.5) * plane.height() / grid.height - 0.5));
}

/// The same, at a place in fractions of the canvas.
inline float value_at(const Plane<float>& plane, Pair place) {
  return value_between_cells(plane, place[0] * plane.width() - 0.5, place[1] * plane.height() - 0.5);
}

/// The one of `other_cells` that holds the centre of one of `cells`.
constexpr int cell_under(int cell, int cells, int other_cells) {
  return static_cast<int>((2 * std::int64_t{cell} + 1) * other_cells / cells / 2);
}

/// Calls `visit(cell, x, y)` for each cell of a plane, with the cell of another grid that holds its centre.
void for_each_over(Plane<float>& plane, Size grid, const auto& visit) {
  for (int y = 0; y < plane.height(); ++y) {
    const int row = cell_under(y, plane.height(), grid.height);
    for (int x = 0; x < plane.width(); ++x) visit(plane[y][x], cell_under(x, plane.width(), grid.width), row);
  }
}

/// 0 at both ends of a row or column, rising to 1 over `width` cells.
inline float away_from_ends(int cell, int cells, double width) {
  return static_cast<float>(smoothstep((std::min(cell, cells - 1 - cell) - 0.25) / width));
}

}  // namespace brazier
