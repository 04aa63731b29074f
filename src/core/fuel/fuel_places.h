#pragma once

#include <optional>

#include "core/grid/box.h"
#include "core/grid/hash.h"
#include "core/kernels/resample.h"

namespace brazier {

/// The box around all that burns, in cells.
inline Box fuel_bounds(const Plane<float>& fuel) {
  return box_where(
      fuel.size(), [&](int x, int y) { return fuel[y][x] != 0; },
      [&](int y) { return kernels::columns_not_zero(fuel[y], fuel.width()).empty(); });
}

/// A random place on the fuel, in fractions of the canvas; rarely, none. The same hash gives the same place on the fuel
/// when the fuel moves.
std::optional<Pair> place_on_fuel(const Plane<float>& fuel, const Box& bounds, Hash random);

}  // namespace brazier
