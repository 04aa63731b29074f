#pragma once

#include "core/engines/volume/camera.h"
#include "core/engines/volume/flames.h"
#include "core/grid/velocity.h"

namespace brazier::volume {

/// Finds how the picture moves: the current along each line of sight, weighted by how much of each cell is seen.
class Tracker {
 public:
  /// `emission` and `absorption` are the camera's, and must outlive the tracker.
  Tracker(const Domain& domain, const kernels::Emission& emission, const kernels::Absorption& absorption);
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;

  /// `now` are the conditions of the step that left the flames and the air as they are.
  void track(Flames& flames, const Air& air, const Conditions& now, Velocity& velocity);

 private:
  void start_with_air(const Air& air, const Conditions& now);
  void add_column(const Flames& flames, int x, int z, Current& current);

  Domain domain_;
  const kernels::Emission* emission_;
  const kernels::Absorption* absorption_;
  Magnification magnification_;
  Voxels mean_air_;  ///< a slice for each way
  /// These have a row for each column of the fine grid.
  Plane<float> clearness_;
  Plane<float> weight_;
  std::array<Plane<float>, 2> drift_;  ///< in cells a step, times the weight
  std::vector<Blocks> hidden_;
  Magnifier magnifier_;
};

}  // namespace brazier::volume
