#pragma once

#include "core/engines/flow/flame_space.h"
#include "core/engines/flow/heat_buffer.h"
#include "core/grid/enlarger.h"
#include "core/grid/heat_map.h"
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
  /// `field` must have gone cold before the first.
  void add(const HeatBuffer& buffer, const kernels::Shine& shine, HeatMap& field);
  /// Call when all have been added. It rolls the light off from `knee`, or lower.
  void finish(float knee, HeatMap& field) const;

 private:
  void read_heat(const HeatBuffer& buffer);
  void find_levels(const HeatBuffer& buffer);
  Columns read_soft_gain(int y, float* row) const;

  FlameSpace* space_;
  bool tile_;
  float lines_;  ///< from 0 to 1: how strongly folds and inner tongues are drawn
  kernels::EdgeRelief relief_;
  Plane<float> in_space_;
  std::vector<float> stair_weights_;  ///< empty unless the flame has a skin
  std::vector<const float*> stair_rows_;
  Plane<float> stairs_;
  std::vector<Columns> in_stairs_;
  // These four are of the size of the space's canvas.
  Plane<float> brightness_;
  Plane<float> heat_;
  Plane<float> level_;
  Plane<float> gain_;
  std::vector<Columns> hot_;
  std::vector<Columns> near_;  ///< of each row of the level and the gain; all else is 0
  Enlarger level_enlarger_;
  Enlarger gain_enlarger_;
  Plane<float> rows_;
};

}  // namespace brazier
