#pragma once

#include "core/grid/plane.h"

namespace brazier::kernels {

/// A linear system on a grid: each cell is to be `constant` plus a weighted sum of the four cells beside it.
struct Couplings {
  Plane<float> left;
  Plane<float> right;
  Plane<float> above;
  Plane<float> below;
  Plane<float> constant;
};

/// One Jacobi step with momentum (Golub and Varga, 1961), for all rows but the first and last: `before` goes `stride`
/// times the way to what the couplings make of `now`. Each row of `now` needs a cell more on both sides.
void relax(const Couplings& couplings, const Plane<float>& now, float stride, Plane<float>& before);

}  // namespace brazier::kernels
