#pragma once

#include "core/engines/engine.h"
#include "core/engines/flow/airflow.h"
#include "core/engines/flow/spin.h"
#include "core/kernels/relax.h"

namespace brazier {

/// What must be added to the steady air for it to go round the solids, and to be pushed aside by those that move: a
/// potential flow, found on a coarse grid. It depends on the moment alone, so a loop still closes.
class Detour {
 public:
  /// `space` must outlive it.
  Detour(FlameSpace& space, double step_seconds);

  /// The planes are of the size of the space's canvas.
  void set_solids(const Solids& solids);
  /// Brings the rows up to date, if the solids or any of this have changed.
  void refresh(const Airflow& airflow, bool is_airflow_new, float wind, const Spin& swirl);

  [[nodiscard]] kernels::DetourRow row(int y) const {
    return {right_[y / rows_alike_], up_[y / rows_alike_], open_[is_covered_[y] ? y : open_.height() - 1]};
  }

 private:
  [[nodiscard]] const Plane<float>& in_space(const Plane<float>& plane, Plane<float>& room) const;
  void shrink(const Plane<float>& cover, const Plane<float>* velocity_x, const Plane<float>* velocity_y);
  void find_push(const Airflow& airflow);
  void couple();
  void find_pressure();
  void add_pressure();

  FlameSpace* space_;
  double step_seconds_;
  bool is_stale_ = true;
  float wind_ = 0;
  Spin swirl_;
  std::array<Plane<float>, 3> turned_;
  Plane<float> sums_;

  // The coarse planes have a row of open air above the space, and one below it.
  int cell_;  ///< in cells of the space
  Size coarse_;
  Plane<float> cover_;
  Plane<Point> motion_;  ///< of the solids, in cells of the space a step
  Plane<float> push_right_;
  Plane<float> push_up_;
  kernels::Couplings couplings_;
  std::array<Plane<float>, 2> pressures_;

  int rows_alike_;  ///< the detour is so smooth that this many rows share one
  Plane<float> right_;
  Plane<float> up_;
  Enlarger enlarger_;
  std::vector<bool> is_covered_;
  Plane<float> open_;  ///< a last, open row stands for those that no solid covers
};

}  // namespace brazier
