#pragma once

#include <span>

#include "brazier/shapes.h"
#include "core/grid/plane.h"

namespace brazier {

/// How far a curve may stray to each side of a line, in pixels.
struct Leeway {
  float left = 0;
  float right = 0;
};

/// The strip around an isoline that its curve must keep to. It is the tolerance wide on each side, but ends halfway to
/// the next band's isoline where that is near, so that bands stay nested.
class Corridor {
 public:
  /// For an outline with no neighbours.
  Corridor(Size canvas, float tolerance) : canvas_{canvas}, tolerance_{tolerance} {}
  /// For one of the rising `levels` of `heat`, which must outlive the corridor.
  Corridor(Size canvas, float tolerance, const Plane<float>& heat, std::span<const float> levels, std::size_t index);

  [[nodiscard]] Size canvas() const { return canvas_; }
  [[nodiscard]] float tolerance() const { return tolerance_; }
  /// At a point of the isoline, going along `heading` with the hot side on the right.
  [[nodiscard]] Leeway leeway(Point point, Point heading) const;

 private:
  [[nodiscard]] float room(Point probe, float step) const;
  [[nodiscard]] float heat_at(Point point) const;

  Size canvas_;
  float tolerance_;
  const Plane<float>* heat_ = nullptr;
  Point cells_a_pixel_;
  float level_ = 0;
  // From the level to halfway to the next, or 0 where there is none.
  float cooler_ = 0;
  float hotter_ = 0;
};

}  // namespace brazier
