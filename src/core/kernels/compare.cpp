#include "core/kernels/compare.h"

#include <array>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/compare.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

HWY_INLINE std::uint64_t compare_word(const float* heat, float level) {
  std::uint64_t word = 0;
  HWY_UNROLL(8)
  for (int bit = 0; bit < 64; bit += lanes()) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(f32, load(heat + bit) > all(level), mask.data());
    word |= static_cast<std::uint64_t>(mask[0] | mask[1] << 8) << bit;
  }
  return word;
}

void compare_row(const float* heat, std::span<const float> levels, std::uint64_t* bits, std::size_t stride, int count) {
  for (; count >= 64; count -= 64, heat += 64, ++bits) {
    // Most runs of a fire are wholly on one side of a level, which their extremes tell for every level at once.
    Floats least = load(heat);
    Floats most = least;
    HWY_UNROLL(8)
    for (int x = lanes(); x < 64; x += lanes()) {
      least = hn::Min(least, load(heat + x));
      most = hn::Max(most, load(heat + x));
    }
    for (std::size_t i = 0; i < levels.size(); ++i) {
      bits[i * stride] = hn::AllFalse(f32, most > all(levels[i]))   ? 0
                         : hn::AllTrue(f32, least > all(levels[i])) ? ~std::uint64_t{0}
                                                                    : compare_word(heat, levels[i]);
    }
  }
  for (std::size_t i = 0; i < levels.size() && count > 0; ++i) {
    bits[i * stride] = compare_word(heat, levels[i]) & ((std::uint64_t{1} << count) - 1);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(compare_row);
void compare_row(const float* heat, std::span<const float> levels, std::uint64_t* bits, std::size_t stride, int count) {
  HWY_DYNAMIC_DISPATCH(compare_row)(heat, levels, bits, stride, count);
}

}  // namespace brazier::kernels
#endif
