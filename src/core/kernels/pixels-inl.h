// Pixels of four bytes, for the kernels that work on them. See lanes-inl.h for the guard.

#if defined(BRAZIER_KERNELS_PIXELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_KERNELS_PIXELS_INL_H
#undef BRAZIER_KERNELS_PIXELS_INL_H
#else
#define BRAZIER_KERNELS_PIXELS_INL_H
#endif

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

using Pixels = hn::Vec<decltype(u32)>;

/// From 0 to 1. Red is the lowest byte on every processor that Highway serves.
template <int shift>
HWY_INLINE Floats channel_of(Pixels pixels) {
  return hn::ConvertTo(f32, hn::BitCast(i32, hn::ShiftRight<shift>(pixels) & hn::Set(u32, 0xFF))) * all(1.0F / 255);
}

/// Each is from 0 to 255.
HWY_INLINE Pixels packed(Floats red, Floats green, Floats blue) {
  return hn::BitCast(u32, rounded(red) | hn::ShiftLeft<8>(rounded(green)) | hn::ShiftLeft<16>(rounded(blue)));
}
HWY_INLINE Pixels packed(Floats red, Floats green, Floats blue, Floats alpha) {
  return packed(red, green, blue) | hn::ShiftLeft<24>(hn::BitCast(u32, rounded(alpha)));
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
