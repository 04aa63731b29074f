#pragma once

// Points as vectors, and cubic Bézier curves.

#include <algorithm>
#include <cmath>

#include "brazier/recipe.h"
#include "brazier/shapes.h"

namespace brazier {

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator-(Point a) { return {-a.x, -a.y}; }
constexpr Point operator*(float scale, Point a) { return {scale * a.x, scale * a.y}; }

constexpr float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the right of `a`, as seen on the screen.
constexpr float cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
constexpr Point to_the_right(Point heading) { return {-heading.y, heading.x}; }
constexpr Point between(Point from, Point to, float share) { return from + share * (to - from); }

inline float length(Point a) { return std::sqrt(dot(a, a)); }
/// Of length 1, or 0 for no vector at all.
inline Point direction(Point a) { return (1 / (length(a) + 1e-20F)) * a; }

inline Point within(Size canvas, Point a) {
  return {std::clamp(a.x, 0.0F, static_cast<float>(canvas.width)),
          std::clamp(a.y, 0.0F, static_cast<float>(canvas.height))};
}

/// A segment as a polynomial in t, which runs from 0 to 1.
class Cubic {
 public:
  Cubic(Point start, const Segment& segment)
      : constant_{start},
        linear_{3 * (segment.control1 - start)},
        square_{3 * (segment.control2 - segment.control1) - linear_},
        cube_{segment.end - start - linear_ - square_} {}

  [[nodiscard]] Point at(float t) const { return constant_ + t * (linear_ + t * (square_ + t * cube_)); }
  [[nodiscard]] Point velocity(float t) const { return linear_ + t * (2 * square_ + 3 * t * cube_); }

 private:
  Point constant_;
  Point linear_;
  Point square_;
  Point cube_;
};

}  // namespace brazier
