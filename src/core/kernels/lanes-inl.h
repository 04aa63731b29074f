// What the kernels share. Highway compiles this once for each instruction set, hence the unusual guard. A kernel's
// source names itself to be included again for that, unless the build has joined them all into one.
//
// Every kernel must give the same bits on every instruction set, so none uses MulAdd, which only some fuse, or an
// approximate reciprocal. Unless its header says otherwise, a kernel takes rows of a Plane and may run into their
// slack.

#if defined(BRAZIER_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_KERNELS_LANES_INL_H
#undef BRAZIER_KERNELS_LANES_INL_H
#else
#define BRAZIER_KERNELS_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> f32;
constexpr hn::Rebind<std::int32_t, decltype(f32)> i32;
constexpr hn::Rebind<std::uint32_t, decltype(f32)> u32;
constexpr hn::Rebind<std::uint16_t, decltype(f32)> u16;
constexpr hn::Rebind<std::uint8_t, decltype(f32)> u8;
using Floats = hn::Vec<decltype(f32)>;
using Ints = hn::Vec<decltype(i32)>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(f32)); }
HWY_INLINE Floats all(float value) { return hn::Set(f32, value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(f32, from); }
HWY_INLINE void store(Floats value, float* to) { hn::StoreU(value, f32, to); }
/// first, first + 1, and so on.
HWY_INLINE Floats columns_from(int first) { return all(static_cast<float>(first)) + hn::Iota(f32, 0); }
HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) { return hn::Min(hn::Max(value, low), high); }
HWY_INLINE Floats saturate(Floats value) { return clamp(value, all(0), all(1)); }
HWY_INLINE Floats mix(Floats from, Floats to, Floats share) { return from + (to - from) * share; }

/// Rounds towards 0, which is the one conversion that every instruction set does alike. For magnitudes below 2^22.
#if HWY_TARGET == HWY_WASM
// WebAssembly's own conversion takes x86 seven instructions, to be exact for values that are out of range. Adding this
// number leaves a whole one in the lowest bits.
HWY_INLINE Ints truncated(Floats value) {
  const Floats carrier = all(0x1.8p23F);
  return hn::BitCast(i32, hn::Trunc(value) + carrier) - hn::BitCast(i32, carrier);
}
#else
HWY_INLINE Ints truncated(Floats value) { return hn::ConvertTo(i32, value); }
#endif
/// For values from 0 up.
HWY_INLINE Ints rounded(Floats value) { return truncated(value + all(0.5F)); }

/// Picks each lane of a result from the lane that an index names.
#if HWY_TARGET == HWY_WASM
// Highway 1.0 does this a byte at a time in WebAssembly, though there is an instruction for it.
HWY_INLINE Ints shuffle_for(Ints indices) { return indices * hn::Set(i32, 0x04040404) + hn::Set(i32, 0x03020100); }
HWY_INLINE Floats shuffled(Floats values, Ints shuffle) { return Floats{wasm_i8x16_swizzle(values.raw, shuffle.raw)}; }
#else
HWY_INLINE auto shuffle_for(Ints indices) { return hn::IndicesFromVec(f32, indices); }
HWY_INLINE Floats shuffled(Floats values, decltype(shuffle_for(Ints{})) shuffle) {
  return hn::TableLookupLanes(values, shuffle);
}
#endif

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
