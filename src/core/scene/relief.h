#pragma once

#include <span>

#include "core/grid/blur.h"
#include "core/grid/enlarger.h"

namespace brazier {

/// Gives a painted frame a surface, for lights in a game to fall on: its silhouette is blown up like a cushion, and
/// what is bright in it stands out.
class Relief {
 public:
  Relief(Size canvas, bool tile);

  /// For each row of a frame, from 0 down. `sums` is as in kernels/blend.h.
  void take_row(int y, const Plane<float>& sums);
  /// As Pass::normal.
  void paint_normals(std::span<float> rgba);

 private:
  void inflate();

  Size canvas_;
  bool tile_;
  int cell_;  ///< of the cushion's grid, in pixels
  Plane<float> alpha_;
  Plane<float> heights_;  ///< in pixels
  Plane<float> silhouette_;
  Plane<float> blurred_;
  Plane<float> cushion_;
  Blur wide_blur_;
  Blur fine_blur_;
  Enlarger enlarger_;
  Plane<float> row_;
};

}  // namespace brazier
