#pragma once

#include <array>

#include "brazier/shapes.h"

namespace brazier::kernels {

/// A batch of points, each paired with a place on a curve.
struct Projection {
  static constexpr int size = 16;
  using Column = std::array<float, size>;

  Column x;
  Column y;
  Column t;  ///< the curve's parameter, from 0 to 1

  // What project() finds there.
  Column normal_x;  ///< of length 1, to the curve's right
  Column normal_y;
  Column offset;  ///< from the curve to the point, along the normal
  Column squared_distance;
};

/// Takes each t one Gauss-Newton step toward the nearest place on the cubic Bézier curve, and measures from there.
void project(Point start, const Segment& segment, Projection& batch);

}  // namespace brazier::kernels
