#pragma once

#include <span>
#include <vector>

#include "core/trace/corridor.h"

namespace brazier {

/// Where one curve ends and the next begins.
struct Knot {
  Point point;
  Point heading;  ///< of length 1 at a smooth join, and 0 at a corner

  [[nodiscard]] bool is_corner() const { return heading == Point{}; }
};

struct Landmark {
  int index = 0;  ///< of a point in the ring
  Knot knot;
};

/// Finds the places on a ring that belong to its shape: tips and other corners, where it meets the canvas's edge, and
/// its crests and troughs. Curves are cut there first, so what moves on one stretch cannot disturb another.
class Landmarks {
 public:
  /// At least two, in the ring's order. Valid until the next call.
  std::span<const Landmark> find(std::span<const Point> ring, const Corridor& corridor);

 private:
  [[nodiscard]] int step(int index, int way) const;
  [[nodiscard]] float gap(int index, int way) const { return lengths_[way > 0 ? index : step(index, way)]; }
  [[nodiscard]] Point walk(int index, int way, float distance) const;
  [[nodiscard]] bool any_within(int index, float distance, const auto& test) const;
  [[nodiscard]] float bend_over(int index, float reach) const;
  [[nodiscard]] bool is_corner(int index) const;
  [[nodiscard]] Point sharpened(int index, const Corridor& corridor) const;
  void measure_bends(Size canvas);
  void add_crests_and_troughs(const Corridor& corridor);

  std::span<const Point> ring_;
  float reach_ = 0;             ///< how far along the ring a corner is judged
  std::vector<float> lengths_;  ///< from each point to the next
  std::vector<float> bends_;    ///< 1 - cos(the turn over the reach on either side)
  std::vector<Landmark> found_;
};

}  // namespace brazier
