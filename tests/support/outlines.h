#pragma once

// Slow and obvious geometry, to judge the tracer by.

#include <span>
#include <vector>

#include "core/trace/geometry.h"
#include "core/trace/isolines.h"

namespace brazier::test {

/// `heat(point)` at the centre of each cell.
Plane<float> sampled(Size grid, const auto& heat) {
  Plane<float> plane{grid};
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x)
      plane[y][x] = heat(Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
  }
  return plane;
}

inline Rings isolines_of(const Plane<float>& heat, float level, Size canvas) {
  return Isolines{}.trace(heat, std::array{level}, canvas).front();
}

/// Each curve as `steps` lines, by de Casteljau's construction.
inline Rings flattened(const Band& band, int steps = 16) {
  Rings rings;
  for (std::size_t i = 0; i < band.ring_count(); ++i) {
    Point start = band.ring(i).back().end;
    for (const Segment& segment : band.ring(i)) {
      for (int step = 1; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const Point middle = between(segment.control1, segment.control2, t);
        rings.points.push_back(between(between(between(start, segment.control1, t), middle, t),
                                       between(middle, between(segment.control2, segment.end, t), t), t));
      }
      start = segment.end;
    }
    rings.ends.push_back(rings.points.size());
  }
  return rings;
}

/// How many times the rings run clockwise around a point.
inline int winding(const Rings& rings, Point point) {
  int turns = 0;
  for (std::size_t i = 0; i < rings.ends.size(); ++i) {
    Point from = rings.ring(i).back();
    for (const Point to : rings.ring(i)) {
      if (from.y <= point.y && to.y > point.y && cross(to - from, point - from) > 0) ++turns;
      if (from.y > point.y && to.y <= point.y && cross(to - from, point - from) < 0) --turns;
      from = to;
    }
  }
  return turns;
}

inline float distance_to(std::span<const Point> ring, Point point) {
  float least = INFINITY;
  Point from = ring.back();
  for (const Point to : ring) {
    // Most sides are plainly too far, and tests are not optimised.
    const bool is_far =
        (from.y - point.y > least && to.y - point.y > least) || (point.y - from.y > least && point.y - to.y > least);
    if (!is_far) {
      const float share = dot(point - from, to - from) / (dot(to - from, to - from) + 1e-20F);
      least = std::min(least, length(between(from, to, std::clamp(share, 0.0F, 1.0F)) - point));
    }
    from = to;
  }
  return least;
}

/// The furthest that a point of either ring is from the other.
inline float distance_between(std::span<const Point> a, std::span<const Point> b) {
  float most = 0;
  for (const Point point : a) most = std::max(most, distance_to(b, point));
  for (const Point point : b) most = std::max(most, distance_to(a, point));
  return most;
}

}  // namespace brazier::test
