#pragma once

#include <vector>

#include "core/engines/flow/airflow.h"
#include "core/engines/flow/coarse_noise.h"
#include "core/engines/flow/detour.h"
#include "core/kernels/advect.h"

namespace brazier {

/// All that a step depends on, besides the heat.
struct FlowStep {
  double seconds;  ///< on the noises' clock
  FractalNoise::Slide slide;
  kernels::StepSettings settings;
  Spin spin;
  const Airflow* airflow;
  const Detour* detour;  ///< null with no solids
};

/// The motion of several sheets of flame, in cells a step. In each cell the hottest counts for most.
struct MeanMotion {
  void clear(Size size);

  Plane<float> right;
  Plane<float> down;
  Plane<float> weight;
  Plane<float> rows;  ///< room for one sheet's row
};

/// One sheet of flame: a buffer of heat, and the two noises that stir and cool it. Only the cells that heat could
/// reach are worked on, which changes nothing but the time taken.
class HeatBuffer {
 public:
  HeatBuffer(const FlowKeys& keys, const FlameSpace& space, const Stage& stage, Hash seed);

  void go_cold();
  void step(const FlowStep& step);
  /// Adds the buffer's light to a plane of the size of the FlameSpace.
  void shine_on(Plane<float>& light, const kernels::Shine& shine, const Airflow& airflow) const;
  /// Joins the motion of a step that it does not take.
  void add_motion(const FlowStep& step, MeanMotion& mean);
  /// Its heat, from 0 to 1.
  void read(Plane<float>& heat) const;

  /// For looking ahead: go_back() undoes the steps that were taken since remember().
  void remember() { remembered_ = now_; }
  void go_back() { std::swap(now_, remembered_); }

  /// What its noises cost in a step, in about nanoseconds. It matters only where tongues are a few cells wide.
  static double noise_work(const FlowKeys& keys, const FlameSpace& space);

  [[nodiscard]] Hash fingerprint(Hash state) const { return hash_plane(state, now_.heat); }

 private:
  struct State {
    Plane<kernels::Heat> heat;
    std::vector<Columns> hot;  ///< for each row; all else is 0
  };

  void find_reachable(const FlowStep& step);
  /// Where the air in some columns of a row is taken by a spin, which may be to many rows.
  void reach_by_spin(const Spin& spin, int y, Columns columns);
  /// Calls `visit(y, air)` for each row from the top. The air is good in the reachable columns.
  void for_each_row(const FlowStep& step, const auto& visit);

  Size size_;
  CoarseNoise stream_;
  CoarseNoise chill_;
  State now_;
  State next_;
  State remembered_;
  std::vector<Columns> reachable_;
};

}  // namespace brazier
