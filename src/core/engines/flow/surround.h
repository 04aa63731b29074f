#pragma once

#include <optional>

#include "core/grid/box.h"

namespace brazier {

/// Coordinates around a box: how far along its outline, clockwise, and how far out from it. They fan out at the
/// corners, so around a box with no size they are polar. Flames that go up in them go outward on the canvas.
class Surround {
 public:
  /// A corner is as long as an arc of `radius`, which is where flames have their proper width.
  Surround(Pair centre, Pair half, double radius) : centre_{centre}, half_{half}, radius_{radius} {}

  /// Makes the way out a spiral, which goes `lean` along for each length that it goes out.
  void twist(double lean) { lean_ = lean; }

  [[nodiscard]] double length() const;
  /// The true length of the way round at some distance out, over length().
  [[nodiscard]] double spread_at(double out) const;
  /// Below 0, `out` goes on inward.
  [[nodiscard]] Pair to_canvas(double along, double out) const;
  /// {along, out}, or none inside the box.
  [[nodiscard]] std::optional<Pair> from_canvas(Pair place) const;

 private:
  [[nodiscard]] double corner() const;
  [[nodiscard]] double within_a_lap(double along) const;

  Pair centre_;
  Pair half_;
  double radius_;
  double lean_ = 0;
};

}  // namespace brazier
