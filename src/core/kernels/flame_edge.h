#pragma once

#include "core/grid/columns.h"
#include "core/kernels/advect.h"

namespace brazier::kernels {

/// Readies a sheet of flame for enlarging. Its slope s is in heat a cell.
struct EdgeRelief {
  float inset = 0;       ///< the level is heat - inset * s: it crosses 0 this many cells inside the flame's edge
  float flat_gain = 1;   ///< the gain goes from this, where s is 0,
  float steep_gain = 1;  ///< towards this,
  float half_slope = 1;  ///< and is half way at this s. The hotter a cell, the nearer to 1 it stays.
  /// A ridge has no slope at its top, which would be a dotted line. So the heat less its mean, times this, adds to s
  /// at right angles.
  float bend = 0;
};

/// From three rows of heat, each with a cell more on both sides. Heat and slope are smoothed over 3x3 cells with the
/// weights of a cubic B-spline. `gain` is also scaled by `brightness`.
void find_relief(const float* above, const float* heat, const float* below, const float* brightness,
                 const EdgeRelief& relief, float* level, float* gain, Columns columns);

/// out[x] += shine.weight * the shine of max(level[x] - cut, 0) * gain[x]
void add_cut_shine(const float* level, float cut, const Shine& shine, const float* gain, float* out, Columns columns);

/// Light above `knee` is bent to near 1, and never reaches it: knee + e * r / sqrt(e^2 + r^2), where e is the light
/// above the knee and r is 1 - knee.
void roll_off(float knee, float* light, int count);

}  // namespace brazier::kernels
