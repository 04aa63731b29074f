#include "core/kernels/shade.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/shade.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void to_unit(const std::uint8_t* in, int top, float* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    store(hn::ConvertTo(f32, hn::PromoteTo(i32, hn::LoadU(u8, in + x))) / all(static_cast<float>(top)), out + x);
  }
}

void clamp_to_unit(const float* in, float* out, int count) {
  for (int x = 0; x < count; x += lanes()) store(saturate(load(in + x)), out + x);
}

void add_clamped(const float* in, float scale, float bias, float* sums, int count) {
  for (int x = 0; x < count; x += lanes())
    store(load(sums + x) + saturate(load(in + x) * all(scale) + all(bias)), sums + x);
}

void shade_gradient(const float* heat, float low, float scale, int last, std::uint8_t* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    const Floats shade = clamp((load(heat + x) - all(low)) * all(scale), all(0), all(static_cast<float>(last)));
    hn::StoreU(hn::U8FromU32(hn::BitCast(u32, rounded(shade))), u8, out + x);
  }
}

void shade_bands(Neighbourhood heat, std::span<const float> levels, int steps, std::uint8_t* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    const Floats here = load(heat.here + x);
    const Floats across = load(heat.here + x + 1) - load(heat.here + x - 1);
    const Floats down = load(heat.below + x) - load(heat.above + x);
    // Heat over its slope is the distance to the isoline, in pixels.
    const Floats pixels_per_heat = all(2) / hn::Sqrt(across * across + down * down + all(1e-14F));
    Floats covered = all(0);
    for (const float level : levels) covered += saturate((here - all(level)) * pixels_per_heat + all(0.5F));
    hn::StoreU(hn::DemoteTo(u8, rounded(covered * all(static_cast<float>(steps)))), u8, out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(to_unit);
void to_unit(const std::uint8_t* in, int top, float* out, int count) {
  HWY_DYNAMIC_DISPATCH(to_unit)(in, top, out, count);
}

HWY_EXPORT(clamp_to_unit);
void clamp_to_unit(const float* in, float* out, int count) { HWY_DYNAMIC_DISPATCH(clamp_to_unit)(in, out, count); }

HWY_EXPORT(add_clamped);
void add_clamped(const float* in, float scale, float bias, float* sums, int count) {
  HWY_DYNAMIC_DISPATCH(add_clamped)(in, scale, bias, sums, count);
}

HWY_EXPORT(shade_gradient);
void shade_gradient(const float* heat, float low, float scale, int last, std::uint8_t* out, int count) {
  HWY_DYNAMIC_DISPATCH(shade_gradient)(heat, low, scale, last, out, count);
}

HWY_EXPORT(shade_bands);
void shade_bands(Neighbourhood heat, std::span<const float> levels, int steps, std::uint8_t* out, int count) {
  HWY_DYNAMIC_DISPATCH(shade_bands)(heat, levels, steps, out, count);
}

}  // namespace brazier::kernels
#endif
