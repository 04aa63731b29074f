#pragma once

#include <span>
#include <vector>

#include "core/engines/flow/airflow.h"
#include "core/engines/fractal_noise.h"
#include "core/kernels/advect.h"

namespace brazier {

/// FractalNoise on a grid, worked out for every few rows and blended between them. Flames' noises are tall, so that
/// loses nothing that shows, if the blend is smooth. A straight one has the same slope all the way from one exact row
/// to the next: the curl of that moves in slabs, and gives a flame's edge saw teeth.
class CoarseNoise {
 public:
  /// Rows are as far apart as the columns. `deviation` scales the noise.
  CoarseNoise(const FractalNoise::Shape& shape, const FractalNoise::Layout& layout, float deviation, const Clock& clock,
              Hash seed);

  /// `wanted` gives the columns that will be read in each row, and must last until the last of them is.
  void start(double seconds, std::span<const Columns> wanted);
  /// Ask from -1 down. The row is good in the wanted columns of itself and of the rows beside it, and in two more on
  /// the right. It lasts for two more calls.
  const float* row(int y);

 private:
  [[nodiscard]] Columns wanted_in(int top, int bottom) const;
  const float* exact_row(int index);

  FractalNoise noise_;
  double spacing_;
  float deviation_;
  int stride_;
  std::span<const Columns> wanted_;
  std::array<int, 4> held_{};
  Plane<float> exact_;
  Plane<float> blended_;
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
  void step(double seconds, const Airflow& airflow, const kernels::StepSettings& settings);
  /// Adds the buffer's light to a plane of the size of the FlameSpace.
  void shine_on(Plane<float>& light, const kernels::Shine& shine, const Airflow& airflow) const;
  /// Joins the motion of the step that it would take at `seconds`.
  void add_motion(double seconds, const Airflow& airflow, const kernels::StepSettings& settings, MeanMotion& mean);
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

  void find_reachable(const Airflow& airflow, const kernels::StepSettings& settings);
  /// Calls `visit(y, air)` for each row from the top. The air is good in the reachable columns.
  void for_each_row(double seconds, const Airflow& airflow, const auto& visit);

  Size size_;
  CoarseNoise stream_;
  CoarseNoise chill_;
  State now_;
  State next_;
  State remembered_;
  std::vector<Columns> reachable_;
};

}  // namespace brazier
