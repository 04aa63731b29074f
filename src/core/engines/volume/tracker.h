#pragma once

#include "core/engines/volume/flames.h"
#include "core/engines/volume/optics.h"
#include "core/grid/blur.h"
#include "core/grid/velocity.h"

namespace brazier::volume {

/// Finds how the picture moves: the current along each line of sight, weighted by how much of each cell is seen.
class Tracker {
 public:
  explicit Tracker(const Domain& domain);
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;

  /// `now` are the conditions of the step that left the flames and the air as they are.
  void track(Flames& flames, const AirVelocity& air, const Conditions& now, const Optics& optics, Velocity& velocity);
  /// After track(). Lumps outrun the air, so while they fly it is their speed that is seen. They come from `fuel`.
  void add_flight(const Conditions& now, const Box& fuel, Velocity& velocity) const;

 private:
  void start_with_air(const AirVelocity& air, const Conditions& now);
  void add_strip(const Flames& flames, const Optics& optics, int x, int z, Current& current);
  /// Writes how much of each cell is seen, in the blocks that it returns.
  Blocks look_through(const Flames& flames, const Optics& optics, int x, int z, float* seen);

  Domain domain_;
  Magnification magnification_;
  Voxels mean_air_;  ///< a slice for each way
  /// These have a row for each column of the fine grid.
  Plane<float> clearness_;
  Plane<float> weight_;
  std::array<Plane<float>, 2> drift_;  ///< in cells a step, times the weight
  std::vector<Blocks> hidden_;
  Magnifier magnifier_;
  Plane<float> seen_;  ///< the weight, up to 1, as it lies on the canvas
  Plane<float> seen_around_;
  Blur blur_;
};

}  // namespace brazier::volume
