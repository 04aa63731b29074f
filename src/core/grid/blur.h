#pragma once

#include <vector>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier {

/// A bell-shaped blur, close to a Gaussian whose sigma is a third of the radius. Its cost grows with the radius, so
/// wide blurs belong on coarse grids.
class Blur {
 public:
  Blur() = default;
  /// `radius` is in cells. Past its edges the grid is 0, or when `wrap`, its left and right join.
  Blur(Size size, double radius, bool wrap);

  /// To any radius up to the one that it was made with.
  void narrow_to(double radius);

  /// `from` and `to` may be the same plane.
  void apply(const Plane<float>& from, Plane<float>& to);

 private:
  int reach_ = 0;
  bool wrap_ = false;
  std::vector<float> weights_;
  std::vector<const float*> rows_;
  Plane<float> padded_row_;
  Plane<float> across_;
  std::vector<Columns> filled_;  ///< of each row of `across_`; all else is 0
};

}  // namespace brazier
