#pragma once

#include "core/grid/plane.h"

namespace brazier::kernels {

/// In cells, where (0, 0) is the centre of the first.
struct Ball {
  float x;
  float y;
  float reach_x;
  float reach_y;
  float peak;
};

/// Adds peak * (1 - d^2)^2 to the cells where d, the distance from the centre in reaches, is below 1. Visits no others.
void add_ball(const Ball& ball, Plane<float>& field);

}  // namespace brazier::kernels
