#pragma once

#include "core/grid/plane.h"

namespace brazier {

/// How things move across the canvas, in canvas heights a second, to the right and down. The two planes have one size,
/// which may be any, and span the canvas. Both are empty where nothing moves.
struct Velocity {
  Plane<float> x;
  Plane<float> y;
};

}  // namespace brazier
