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
  SharpLight(FlameSpace& space, const FlowKeys& keys, const Stage& stage);

  /// Call before add(), whenever the airflow may have changed.
  void set_brightness(const Plane<float>& brightness);
  void add(const HeatBuffer& buffer, const kernels::Shine& shine, Plane<float>& field);
  /// Call when all have been added.
  void finish(Plane<float>& field) const;

 private:
  FlameSpace* space_;
  bool tile_;
  float lines_;  ///< from 0 to 1: how strongly folds and inner tongues are drawn
  kernels::Relief relief_;
  Plane<float> in_space_;
  // These four are of the size of the space's canvas.
  Plane<float> brightness_;
  Plane<float> heat_;
  Plane<float> level_;
  Plane<float> gain_;
  Blur soften_;
  Enlarger level_enlarger_;
  Enlarger gain_enlarger_;
  Plane<float> rows_;
};

}  // namespace brazier
