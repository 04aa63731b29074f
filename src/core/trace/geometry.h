#pragma once

// Points as vectors.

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

}  // namespace brazier
