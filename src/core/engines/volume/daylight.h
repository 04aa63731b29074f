#pragma once

#include "core/engines/volume/domain.h"
#include "core/engines/volume/voxels.h"
#include "core/kernels/march.h"

namespace brazier::volume {

/// A distant light, from the front and to one side. It is swept through the smoke a slice at a time.
class Daylight {
 public:
  /// `from` is in turns clockwise from up.
  Daylight(const Domain& domain, double from);

  /// Writes the smoke, times the share of the light that reaches it.
  void shine(const SparseVoxels& smoke, const kernels::Absorption& absorption, SparseVoxels& lit);

 private:
  /// Where slice `z` lies on the shadow map.
  [[nodiscard]] int offset(int axis, int z) const;

  Extent size_;
  bool wrap_;
  Pair slant_;     ///< cells across and down for each slice
  Voxels shadow_;  ///< the optical depth so far, as the light sees it
};

}  // namespace brazier::volume
