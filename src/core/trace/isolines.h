#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "brazier/shapes.h"
#include "core/grid/plane.h"

namespace brazier {

/// Closed polygons, in pixels. No point repeats the one before it, and the first is not repeated at the end.
struct Rings {
  std::vector<Point> points;
  std::vector<std::size_t> ends;

  [[nodiscard]] std::span<const Point> ring(std::size_t index) const {
    const std::size_t begin = index == 0 ? 0 : ends[index - 1];
    return {points.data() + begin, ends[index] - begin};
  }
};

/// Positive for a ring that runs clockwise on the screen.
double signed_area(std::span<const Point> ring);

/// Marching squares that visits only the edges: one vector pass turns the grid into bits, rings' starts are found by
/// counting zeros, and each ring is walked along the cracks between hot and cold cells.
class Isolines {
 public:
  /// For each level, the outlines of all that is above it, on a grid that spans `canvas`. The hot side is on the right,
  /// shapes are closed along the canvas's edge, and a saddle is joined if its mean is above the level. Valid until the
  /// next call.
  std::span<const Rings> trace(const Plane<float>& heat, std::span<const float> levels, Size canvas);

 private:
  // A bit for each cell, level after level.
  std::vector<std::uint64_t> hot_;
  std::vector<std::uint64_t> starts_;
  std::vector<Rings> rings_;
};

}  // namespace brazier
