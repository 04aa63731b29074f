#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/engines/engine.h"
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
  void step(const FlowStep& step) { step_together({this, 1}, step, nullptr); }
  /// They take turns at a few rows, so that the airflow comes from memory only once. Each thread has a band of rows.
  static void step_together(std::span<HeatBuffer> buffers, const FlowStep& step, const Threads* threads);
  static Stepper::Snapshot snapshot_of(std::span<const HeatBuffer> buffers);
  static void restore(std::span<HeatBuffer> buffers, const Stepper::Snapshot& snapshot);
  /// Adds the buffer's light to a plane of the size of the FlameSpace.
  void shine_on(Plane<float>& light, const kernels::Shine& shine, const Airflow& airflow) const;
  /// Joins the motion of a step that it does not take.
  void add_motion(const FlowStep& step, MeanMotion& mean);
  /// Its heat, from 0 to 1. Before and after, `heat` is 0 outside the columns that `filled` has for each row.
  void read(Plane<float>& heat, std::span<Columns> filled) const;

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

  /// One way down some rows.
  struct Sweep {
    CoarseNoise stream;
    CoarseNoise chill;
    std::array<const float*, 3> stream_rows{};
  };

  static constexpr int most_bands = 4;
  using Tops = std::array<int, most_bands + 1>;

  void find_reachable(const FlowStep& step);
  /// Where the air in some columns of a row is taken by a spin, which may be to many rows.
  void reach_by_spin(const Spin& spin, int y, Columns columns);
  /// Where bands of rows with about as much to do begin, and the last one ends.
  [[nodiscard]] Tops even_bands(int count) const;
  void begin_sweep(const FlowStep& step, int top, Sweep& sweep) const;
  /// Ask for each row in turn. It is good in the reachable columns.
  kernels::Air air_of_row(const FlowStep& step, int y, Sweep& sweep) const;
  void step_rows(const FlowStep& step, int top, int bottom, Sweep& sweep);
  void finish_row(kernels::Heat* row) const;

  Size size_;
  bool wraps_;
  std::vector<Sweep> sweeps_;  ///< one for each band
  State now_;
  State next_;
  State remembered_;
  std::vector<Columns> reachable_;
};

}  // namespace brazier
