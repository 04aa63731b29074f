#pragma once

#include <array>
#include <vector>

#include "core/grid/box.h"
#include "core/grid/plane.h"

namespace brazier {

/// A fuel as a pen sees it: each cell is inked or not. Cells go by their numbers, on a grid that has a blank border so
/// that every inked one has eight neighbours. Lengths are in cells.
class Ink {
 public:
  /// Cells that touch, such as a letter or the dot of an i.
  struct Blot {
    std::vector<int> cells;
    Box bounds;
    float depth = 0;  ///< the most of any cell

    /// Whether it is several times as long as it is wide.
    [[nodiscard]] bool is_thin() const { return static_cast<float>(cells.size()) > 10 * depth * depth; }
  };

  explicit Ink(const Plane<float>& fuel);

  /// Without the border.
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] std::size_t cell_count() const { return depths_.size(); }
  /// From -1 up to the width and the height.
  [[nodiscard]] int cell(int x, int y) const { return (y + 1) * (size_.width + 2) + x + 1; }
  [[nodiscard]] int column(int cell) const { return cell % (size_.width + 2) - 1; }
  [[nodiscard]] int row(int cell) const { return cell / (size_.width + 2) - 1; }
  [[nodiscard]] Pair centre(int cell) const { return {column(cell) + 0.5, row(cell) + 0.5}; }
  /// What to add to a cell for its neighbours, clockwise from the one above. The odd ones are at its corners.
  [[nodiscard]] const std::array<int, 8>& around() const { return around_; }
  static float step_to(std::size_t neighbour) { return neighbour % 2 == 0 ? 1 : 1.41421356F; }

  /// How far it is to the nearest blank cell: 0 for one of those.
  [[nodiscard]] float depth(int cell) const { return depths_[cell]; }
  /// Anywhere, on the grid or off it.
  [[nodiscard]] float depth_at(Pair place) const;
  [[nodiscard]] const std::vector<Blot>& blots() const { return blots_; }

  /// Lowers each cell's distance to a neighbour's and the step from there, and calls `follow(cell, neighbour)` if it
  /// does. Two sweeps take distances everywhere (Rosenfeld and Pfaltz, 1966).
  void spread(std::vector<float>& distances, const auto& follow) const {
    const auto relax = [&](int cell, std::size_t first) {
      for (std::size_t i = first; i < first + 4; ++i) {
        const float distance = distances[cell + around_[i % 8]] + step_to(i);
        if (distance >= distances[cell]) continue;
        distances[cell] = distance;
        follow(cell, cell + around_[i % 8]);
      }
    };
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) relax(cell(x, y), 6);
    }
    for (int y = size_.height - 1; y >= 0; --y) {
      for (int x = size_.width - 1; x >= 0; --x) relax(cell(x, y), 2);
    }
  }

 private:
  void find_blots();

  Size size_;
  std::array<int, 8> around_{};
  std::vector<float> depths_;
  std::vector<Blot> blots_;
};

/// Line by line, and along each line.
std::vector<const Ink::Blot*> in_reading_order(const Ink& ink, bool right_to_left);

}  // namespace brazier
