#pragma once

#include <memory>
#include <optional>

#include "core/fuel/route.h"
#include "core/grid/plane.h"

namespace brazier {

/// `all` is everywhere at once, in patches.
enum class FrontWay { all, rightward, leftward, downward, upward, outward, inward, along };

/// A ragged line that crosses the fuel, as the edge of burning paper does. Places are fractions of the canvas, and
/// lengths are in canvas heights.
class BurnFront {
 public:
  /// `origin` is where an outward front starts and an inward one ends; by default, the fuel's centre.
  BurnFront(FrontWay way, std::optional<Pair> origin, const Stage& stage, Hash seed);

  void fit_to(const Plane<float>& fuel);
  /// In place of fit_to(), for a front that goes along the fuel, and takes this long over it.
  void follow(std::shared_ptr<const Route> route, double seconds);
  [[nodiscard]] bool goes_along() const { return way_ == FrontWay::along; }
  /// If it does: a random place on the fuel whose arrival is between these.
  [[nodiscard]] std::optional<Pair> pick(float from, float to, Hash random) const {
    return route_->pick(from * scale_, to * scale_, random);
  }

  /// How far the front goes from the first of the fuel to get to a place, in units of scale().
  [[nodiscard]] float arrival(Pair place) const;
  /// How far it has gone. As `progress` goes from 0 to 1, it goes from `lead` before the fuel to `tail` past it.
  [[nodiscard]] float reach(double progress, float lead, float tail) const;
  /// A fine noise around 0, for an uneven scorch and an edge that glows in patches.
  [[nodiscard]] float grain(Pair place) const;
  /// Small fuel gets a narrow scorch, and a front that races along a line a long one.
  [[nodiscard]] float scale() const { return scale_; }

 private:
  [[nodiscard]] float distance_to(Pair place) const;

  FrontWay way_;
  std::optional<Pair> origin_;
  double aspect_;
  Plane<float> noise_;
  std::shared_ptr<const Route> route_;
  Pair centre_{};
  float scale_ = 1;
  float first_ = 0;  ///< the least distance_to() on the fuel
  float span_ = 1;
};

}  // namespace brazier
