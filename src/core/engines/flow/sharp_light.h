#pragma once

#include "core/engines/flow/flame_space.h"
#include "core/engines/flow/heat_buffer.h"
#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/kernels/flame_edge.h"

namespace brazier {

/// Shines heat buffers on a field that is finer than they are. Light that is enlarged is blurred, and shows its cells
/// as steps. So each buffer is enlarged first, as a smooth level that passes through 0 at the flame's edge, and is cut
/// there and lit pixel by pixel: as type is drawn from a distance field (Green, 2007).
class SharpLight {
 public:
  /// `space` must outlive it.
  SharpLight(FlameSpace& space, const FlowKeys& keys, const Stage& stage, double step_seconds);

  /// Call before add(), if the airflow has changed.
  void set_brightness(const Plane<float>& brightness);
  void add(const HeatBuffer& buffer, const kernels::Shine& shine, Plane<float>& field);
  /// Call when all have been added. It rolls the light off from `knee`, or lower.
  void finish(float knee, Plane<float>& field);

 private:
  void read_heat(const HeatBuffer& buffer);
  void find_levels(const HeatBuffer& buffer);

  FlameSpace* space_;
  bool tile_;
  float lines_;  ///< from 0 to 1: how strongly folds and inner tongues are drawn
  kernels::EdgeRelief relief_;
  Plane<float> in_space_;
  std::vector<float> stair_weights_;  ///< empty unless the flame has a skin
  std::vector<const float*> stair_rows_;
  Plane<float> stairs_;
  // These five are of the size of the space's canvas.
  Plane<float> brightness_;
  Plane<float> heat_;
  Plane<float> level_;
  Plane<float> gain_;
  Plane<float> soft_gain_;
  std::vector<Columns> hot_;
  std::vector<Columns> near_;  ///< of each row of the level and the gain; all else is 0
  std::vector<Columns> lit_;   ///< of each row of the field
  Blur soften_;
  Enlarger level_enlarger_;
  Enlarger gain_enlarger_;
  Plane<float> rows_;
};

}  // namespace brazier
