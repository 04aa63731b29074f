#pragma once

// The small languages in an SVG's attributes, as SVG 1.1 gives them. Each is read up to its first mistake, as it is
// drawn.

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "brazier/fuel.h"
#include "core/grid/box.h"

namespace brazier {

/// No more points than about this are made of one drawing.
constexpr std::size_t most_svg_points = 400'000;

/// The six numbers of SVG's matrix().
struct Affine {
  std::array<double, 6> m{1, 0, 0, 1, 0, 0};

  [[nodiscard]] Pair operator()(Pair p) const {
    return {m[0] * p[0] + m[2] * p[1] + m[4], m[1] * p[0] + m[3] * p[1] + m[5]};
  }
  /// `inner` is applied first.
  [[nodiscard]] Affine operator*(const Affine& inner) const;

  static Affine scale_and_move(Pair scale, Pair move) { return {{scale[0], 0, 0, scale[1], move[0], move[1]}}; }
};

std::vector<double> svg_numbers(std::string_view text);
Affine svg_transform(std::string_view text);
/// A stroke for each subpath.
std::vector<Stroke> svg_path(std::string_view data);

}  // namespace brazier
