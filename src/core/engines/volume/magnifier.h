#pragma once

#include <array>
#include <vector>

#include "core/engines/volume/voxels.h"
#include "core/kernels/resample.h"

namespace brazier::volume {

/// Three neighbouring cells and their weights in a quadratic B-spline. It never overshoots, and unlike a linear blend
/// has no creases, which a flame's thin skin would show as a grain.
struct SplineTaps {
  SplineTaps() = default;
  /// For cell `index` of a grid that has `scale` cells to each of the source's.
  SplineTaps(int index, double scale);

  int middle = 0;
  std::array<float, 3> weights{};
};

/// How to enlarge one size of slice to another.
struct Magnification {
  /// `to` covers the top `rows` rows of `from`.
  Magnification(Extent from, int rows, Size to, bool wrap);

  /// The source's columns that some of the result's are made from. They may lie one past each end.
  [[nodiscard]] Columns sources_of(Columns columns) const {
    return {across[columns.begin].middle - 1, across[columns.end - 1].middle + 2};
  }
  /// The column that stands for one of those.
  [[nodiscard]] int inside(int x) const {
    return x < 0 ? (wrap ? from.x - 1 : 0) : x < from.x ? x : wrap ? 0 : from.x - 1;
  }

  Extent from;
  Size to;
  bool wrap;
  std::vector<SplineTaps> across;
  kernels::Taps down;
};

/// Writes what lies between the slices of `from` into slice `z` of `to`, which is as wide and as tall.
void blend_slices(const Voxels& from, const SplineTaps& depth, Voxels& to, int z);

/// Enlarges a slice of voxels, a strip at a time and only where it is asked for. Each thread needs its own.
class Magnifier {
 public:
  /// `magnification` must outlive the magnifier. Strips begin on multiples of `strip_width`.
  Magnifier(const Magnification& magnification, int strip_width);

  /// `blocks` are counted from cell `top` of the result.
  void enlarge(const Voxels& voxels, int z, Columns strip, Blocks blocks, int top = 0);

  /// A column of the last strip, from that top.
  [[nodiscard]] kernels::Between column(int x) const {
    const SplineTaps& taps = magnification_->across[x];
    const int first = taps.middle - 1 - first_source_;
    return {{tall_[first], tall_[first + 1], tall_[first + 2]}, taps.weights};
  }

 private:
  const Magnification* magnification_;
  int first_source_ = 0;
  std::vector<const float*> sources_;
  Plane<float> tall_;  ///< a row for each of those, enlarged down
};

}  // namespace brazier::volume
