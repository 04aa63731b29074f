#include "core/engines/volume/daylight.h"

#include <algorithm>
#include <cmath>

#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

Pair slant_of(const Domain& domain, double from) {
  // The tangent of its angle from the line of sight. Light from the front alone would leave no shadow to see.
  constexpr double obliqueness = 1.5;
  const double cells = obliqueness * domain.fineness / domain.fine_slices();
  return {cells * sine_of_turns(from), -cells * cosine_of_turns(from)};
}

}  // namespace

Daylight::Daylight(const Domain& domain, double from)
    : size_{domain.fine()}, wrap_{domain.tile}, slant_{slant_of(domain, from)} {
  const auto spread = [&](int axis) { return std::max(offset(axis, 0), offset(axis, size_.z)); };
  shadow_ = Voxels{{size_.x + spread(0), size_.y + spread(1) + kernels::block_cells, 1}};
}

int Daylight::offset(int axis, int z) const {
  return static_cast<int>(std::lround(slant_[axis] * (slant_[axis] < 0 ? z - size_.z : z)));
}

void Daylight::shine(const SparseVoxels& smoke, const kernels::Absorption& absorption, SparseVoxels& lit) {
  std::fill_n(shadow_.column(0, 0), shadow_.slice().count, 0.0F);
  for (int z = 0; z < size_.z; ++z) {
    const int across = offset(0, z);
    const int down = offset(1, z);
    const Columns columns = smoke.live_columns(z);
    lit.keep_columns(z, columns);
    for (int x = columns.begin; x < columns.end; ++x) {
      const Blocks blocks = smoke.live(x, z);
      lit.set_live(x, z, blocks);
      if (blocks == 0) continue;
      float* shadow = shadow_.column(wrap_ ? (x + across) % size_.x : x + across, 0) + down;
      kernels::cast_shadow(smoke.column(x, z), absorption, blocks, shadow, lit.column(x, z), 4 * smoke.stride());
    }
  }
}

}  // namespace brazier::volume
