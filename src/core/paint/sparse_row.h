#pragma once

#include "core/grid/columns.h"
#include "core/grid/plane.h"
#include "core/kernels/shade.h"

namespace brazier {

/// kernels::shade_gradient() into a plane of one row, for values that stand for 0 outside `filled`.
inline void shade_sparse_row(const float* values, Columns filled, float low, float scale, int last,
                             Plane<std::uint8_t>& out) {
  std::fill_n(out[0], filled.begin, 0);
  kernels::shade_gradient(values + filled.begin, low, scale, last, out[0] + filled.begin, filled.count());
  std::fill(out[0] + filled.end, out[0] + out.width(), 0);
}

}  // namespace brazier
