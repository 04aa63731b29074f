#include "core/kernels/stencil.h"

#include <algorithm>
#include <array>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/stencil.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Cells are read two to a 16-bit lane and summed as evens and odds, which spares widening and narrowing them.
constexpr hn::CappedTag<std::uint16_t, 32> pairs;
using Pairs = hn::Vec<decltype(pairs)>;

HWY_INLINE Pairs all_pairs(int value) { return hn::Set(pairs, static_cast<std::uint16_t>(value)); }

HWY_INLINE Pairs load_pairs(const std::uint8_t* from) {
  return hn::LoadU(pairs, reinterpret_cast<const std::uint16_t*>(from));
}

/// A `Plain` stencil has weights of 1 and divides exactly by one multiplication. Its `taps` come as an array of their
/// own, which no store can change, so they stay in registers.
template <bool Plain, class Taps>
HWY_INLINE void average(const std::uint8_t* in, const Taps taps, const Stencil& stencil, std::uint8_t* out, int count) {
  const Pairs divisor = all_pairs(stencil.divisor);
  const Pairs reciprocal = all_pairs(0xFFFF / stencil.divisor + (Plain ? 1 : 0));
  const Pairs cooling = all_pairs(stencil.cooling);
  const Pairs top = all_pairs(stencil.top);
  for (int x = 0; x < count; x += 2 * static_cast<int>(hn::Lanes(pairs))) {
    Pairs whole = hn::Zero(pairs);
    Pairs odd = hn::Zero(pairs);
    for (const StencilTap& tap : taps) {
      const Pairs cells = load_pairs(in + x + tap.offset);
      whole += Plain ? cells : cells * all_pairs(tap.weight);
      odd += Plain ? hn::ShiftRight<8>(cells) : hn::ShiftRight<8>(cells) * all_pairs(tap.weight);
    }
    const Pairs even = whole - hn::ShiftLeft<8>(odd);
    Pairs even_mean = hn::MulHigh(even, reciprocal);
    Pairs odd_mean = hn::MulHigh(odd, reciprocal);
    if constexpr (!Plain) {
      // The reciprocal was rounded down, so the quotient is short by at most 1.
      const Pairs one = all_pairs(1);
      even_mean += hn::Min(hn::SaturatedSub(even - even_mean * divisor, divisor - one), one);
      odd_mean += hn::Min(hn::SaturatedSub(odd - odd_mean * divisor, divisor - one), one);
    }
    even_mean = hn::Min(hn::SaturatedSub(even_mean, cooling), top);
    odd_mean = hn::Min(hn::SaturatedSub(odd_mean, cooling), top);
    hn::StoreU(even_mean | hn::ShiftLeft<8>(odd_mean), pairs, reinterpret_cast<std::uint16_t*>(out + x));
  }
}

}  // namespace

void average_row(const std::uint8_t* in, const Stencil& stencil, std::uint8_t* out, int count) {
  const std::span<const StencilTap> taps = stencil.taps;
  // With sums up to 5 * 255, multiplying by the rounded-up reciprocal of 2 to 51 is exact.
  const bool plain = stencil.divisor >= 2 && stencil.divisor <= 51 &&
                     std::all_of(taps.begin(), taps.end(), [](auto tap) { return tap.weight == 1; });
  if (plain && taps.size() == 4)
    return average<true>(in, std::array{taps[0], taps[1], taps[2], taps[3]}, stencil, out, count);
  if (plain && taps.size() == 5)
    return average<true>(in, std::array{taps[0], taps[1], taps[2], taps[3], taps[4]}, stencil, out, count);
  average<false>(in, taps, stencil, out, count);
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(average_row);
void average_row(const std::uint8_t* in, const Stencil& stencil, std::uint8_t* out, int count) {
  HWY_DYNAMIC_DISPATCH(average_row)(in, stencil, out, count);
}

}  // namespace brazier::kernels
#endif
