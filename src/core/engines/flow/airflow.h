#pragma once

#include <array>
#include <vector>

#include "core/engines/flow/flame_space.h"
#include "core/engines/flow/flow_keys.h"
#include "core/fuel/fuel_places.h"
#include "core/grid/blur.h"
#include "core/grid/columns.h"
#include "core/grid/enlarger.h"

namespace brazier {

/// The steady part of the air around a fuel, for one step of `flow`: slow and calm at the fuel, faster and wilder above
/// it, and drawn in towards the middle of each blaze. The planes are the size of the FlameSpace, and are as in Air.
class Airflow {
 public:
  /// `space` must outlive the airflow.
  Airflow(const FlowKeys& keys, FlameSpace& space, double step_seconds, const Stage& stage);

  /// `fuel` is of the size of the space's canvas.
  void set_fuel(const Plane<float>& fuel);
  /// Takes the keys that can be animated.
  void set_keys(const FlowKeys& keys);
  /// Call when the space has turned, and then set the fuel again.
  void forget_edges() { has_room_ = false; }
  /// Brings the planes up to date, and says whether any of that had changed.
  bool refresh();
  /// The middle of the last fuel that there was, in cells.
  [[nodiscard]] Pair fuel_middle() const { return middle_; }
  /// How far the softened fuel reaches along the flames' way, in canvas heights.
  [[nodiscard]] double fuel_depth() const;

  Plane<float> source;
  Plane<float> rise;
  Plane<float> swirl;
  Plane<float> inflow;
  Plane<float> cooling;
  Plane<float> unevenness;
  Plane<float> brightness;       ///< scales what is shown: 0 at the edges of the canvas that the fuel does not touch
  std::vector<Columns> fuelled;  ///< for each row, where `source` is above 0

 private:
  void fence_in(const Box& bounds);
  void build_fence(const std::array<bool, 4>& open);
  void soften_fuel();
  void raise_plume();
  void spread_nearness();
  void pull_inward();
  void set_air();
  void darken_fuel();

  FlowKeys keys_;
  FlameSpace* space_;
  double step_seconds_;
  bool tile_;
  bool overflow_;
  bool wrap_;
  bool is_stale_ = true;
  Plane<float> fuel_;
  Blur soften_;
  Plane<float> fence_;  ///< 0 at those edges, and 1 well inside
  Plane<float> room_;   ///< the same, turned into the space
  std::optional<std::array<bool, 4>> open_edges_;
  bool has_room_ = false;
  Pair middle_{};
  float hottest_ = 0;  ///< of `source`
  Plane<float> fuel_ahead_;

  // The air has no fine detail, so it is worked out on a coarse grid.
  Size coarse_;
  double coarse_per_height_;
  double pull_radius_;
  Blur widen_;
  Enlarger enlarger_;
  Plane<float> nearness_;  ///< 1 on the fuel, and 0 a flame's height above it
  Plane<float> plume_;
  Plane<float> pull_;
};

}  // namespace brazier
