// What the kernels that work on blocks share. See lanes-inl.h.

#if defined(BRAZIER_KERNELS_BLOCKS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_KERNELS_BLOCKS_INL_H
#undef BRAZIER_KERNELS_BLOCKS_INL_H
#else
#define BRAZIER_KERNELS_BLOCKS_INL_H
#endif

#include <hwy/cache_control.h>

#include "core/kernels/blocks.h"
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

/// The block of cell `y`, or none if all the values are 0.
HWY_INLINE Blocks block_unless_zero(Floats values, int y) {
  return static_cast<Blocks>(!hn::AllTrue(f32, values == all(0))) << (static_cast<unsigned>(y) / block_cells);
}

/// Calls `visit(y)` with the first cell of each vector of the blocks.
template <class Visit>
HWY_INLINE void for_vectors(Blocks blocks, const Visit& visit) {
  for (; blocks != 0; blocks &= blocks - 1) {
    for (int i = 0; i < block_cells; i += lanes()) visit(first_cell(blocks) + i);
  }
}

/// The same, and returns the blocks for which `visit` returned anything but 0.
template <class Visit>
HWY_INLINE Blocks fill_vectors(Blocks blocks, const Visit& visit) {
  Blocks held = 0;
  for (; blocks != 0; blocks &= blocks - 1) {
    Floats any = all(0);
    for (int i = 0; i < block_cells; i += lanes()) any = hn::Or(any, visit(first_cell(blocks) + i));
    held |= block_unless_zero(any, first_cell(blocks));
  }
  return held;
}

HWY_INLINE Floats load(const Between& between, int y) {
  return all(between.weights[0]) * load(between.columns[0] + y) +
         all(between.weights[1]) * load(between.columns[1] + y) +
         all(between.weights[2]) * load(between.columns[2] + y);
}

/// With `ahead`, it also fetches the noise of the column that lies that many further on.
HWY_INLINE Floats load(const NoiseColumn& noise, int y, int ahead = 0) {
  const unsigned within = static_cast<unsigned>(y) % block_cells;
  const unsigned block = static_cast<unsigned>(y) - within;
  const float* first = noise.columns[0] + noise.period.wrap(block + noise.starts[0]) + within;
  const float* second = noise.columns[1] + noise.period.wrap(block + noise.starts[1]) + within;
  if (ahead > 0) {
    hwy::Prefetch(first + ahead * noise.stride);
    hwy::Prefetch(second + ahead * noise.stride);
  }
  return all(noise.weights[0]) * load(first) + all(noise.weights[1]) * load(second);
}

HWY_INLINE Floats positive(Floats value) { return hn::Max(value, all(0)); }

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
