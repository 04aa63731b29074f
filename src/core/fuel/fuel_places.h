#pragma once

#include <optional>

#include "core/grid/box.h"
#include "core/grid/hash.h"
#include "core/grid/portable_math.h"
#include "core/kernels/resample.h"

namespace brazier {

/// The box around all that burns, in cells.
inline Box fuel_bounds(const Plane<float>& fuel) {
  return box_where(
      fuel.size(), [&](int x, int y) { return fuel[y][x] != 0; },
      [&](int y) { return kernels::columns_not_zero(fuel[y], fuel.width()).empty(); });
}

/// Between the centres of its cells, at a place in fractions of the canvas. Past its edges it goes on as it is there.
inline float value_at(const Plane<float>& plane, Pair place) {
  const double across = std::clamp(place[0] * plane.width() - 0.5, 0.0, plane.width() - 1.0);
  const double down = std::clamp(place[1] * plane.height() - 0.5, 0.0, plane.height() - 1.0);
  const auto left = static_cast<int>(across);
  const auto top = static_cast<int>(down);
  const auto in_row = [&](int y) {
    return mix(plane[y][left], plane[y][std::min(left + 1, plane.width() - 1)], static_cast<float>(across - left));
  };
  return mix(in_row(top), in_row(std::min(top + 1, plane.height() - 1)), static_cast<float>(down - top));
}

/// A random place on the fuel, in fractions of the canvas; rarely, none. The same hash gives the same place on the fuel
/// when the fuel moves.
std::optional<Pair> place_on_fuel(const Plane<float>& fuel, const Box& bounds, Hash random);

}  // namespace brazier
