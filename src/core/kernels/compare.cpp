#include "core/kernels/compare.h"

#include <array>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/compare.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void compare_row(const float* heat, float level, std::uint64_t* bits, int count) {
  for (int x = 0; x < count; x += 64) {
    std::uint64_t word = 0;
    HWY_UNROLL(8)
    for (int bit = 0; bit < 64; bit += lanes()) {
      std::array<std::uint8_t, 8> mask{};
      hn::StoreMaskBits(f32, load(heat + x + bit) > all(level), mask.data());
      word |= static_cast<std::uint64_t>(mask[0] | mask[1] << 8) << bit;
    }
    bits[x / 64] = count - x < 64 ? word & ((std::uint64_t{1} << (count - x)) - 1) : word;
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(compare_row);
void compare_row(const float* heat, float level, std::uint64_t* bits, int count) {
  HWY_DYNAMIC_DISPATCH(compare_row)(heat, level, bits, count);
}

}  // namespace brazier::kernels
#endif
