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
  /// Replaces `rings` with the outlines of all that is above `level`, on a grid that spans `canvas`. The hot side is
  /// on the right, shapes are closed along the canvas's edge, and a saddle is joined if its mean is above the level.
  void trace(const Plane<float>& heat, float level, Size canvas, Rings& rings);

 private:
  struct Cell {
    int x;
    int y;
  };

  [[nodiscard]] bool is_hot(Cell cell) const;
  [[nodiscard]] bool is_on_grid(Cell cell) const;
  [[nodiscard]] float heat_at(Cell cell) const { return (*heat_)[cell.y][cell.x]; }
  [[nodiscard]] Point crossing(Cell hot, Cell cold) const;
  void walk(Cell start, std::vector<Point>& points);

  const Plane<float>* heat_ = nullptr;
  float level_ = 0;
  Size canvas_;
  std::size_t words_per_row_ = 0;
  std::vector<std::uint64_t> hot_;
  std::vector<std::uint64_t> starts_;  ///< hot cells with a cold one to their left, not yet walked past
};

}  // namespace brazier
