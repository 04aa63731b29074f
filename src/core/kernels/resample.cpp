#include "core/kernels/resample.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/resample.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void resample(const float* in, const Taps& taps, float* out) {
  const std::int32_t* first = taps.first[0];
  const int count = taps.first.width();
  const int tap_count = taps.weights.height();
  for (int x = 0; x < count; x += lanes()) {
    const Ints starts = hn::LoadU(i32, first + x);
    Floats sum = all(0);
    if (taps.skips) {
      for (int tap = 0; tap < tap_count; ++tap)
        sum += load(taps.weights[tap] + x) * hn::GatherIndex(f32, in + tap, starts);
    } else {
      // The sources of one vector lie within one vector, so a shuffle stands in for the much slower gather.
      const auto shuffle = hn::IndicesFromVec(f32, starts - hn::Set(i32, first[x]));
      for (int tap = 0; tap < tap_count; ++tap) {
        sum += load(taps.weights[tap] + x) * hn::TableLookupLanes(load(in + first[x] + tap), shuffle);
      }
    }
    store(sum, out + x);
  }
}

void weighted_sum(std::span<const float* const> rows, std::span<const float> weights, float bias, float* out,
                  int count) {
  // Four vectors at a time, so that the additions do not wait for each other.
  const int one = lanes();
  const int two = 2 * one;
  const int three = 3 * one;
  for (int x = 0; x < count; x += 4 * one) {
    Floats a = all(bias);
    Floats b = a;
    Floats c = a;
    Floats d = a;
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const float* row = rows[k] + x;
      const Floats weight = all(weights[k]);
      a += weight * load(row);
      b += weight * load(row + one);
      c += weight * load(row + two);
      d += weight * load(row + three);
    }
    store(a, out + x);
    store(b, out + x + one);
    store(c, out + x + two);
    store(d, out + x + three);
  }
}

void displace(const float* in, int last, const float* offsets, float scale, float shift, float* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    const Floats wanted = hn::Iota(f32, static_cast<float>(x)) + all(shift) + all(scale) * load(offsets + x);
    const Floats position = clamp(wanted, all(0), all(static_cast<float>(last)));
    const Ints left = hn::ConvertTo(i32, position);
    const Floats share = position - hn::ConvertTo(f32, left);
    store(mix(hn::GatherIndex(f32, in, left), hn::GatherIndex(f32, in + 1, left), share), out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(resample);
void resample(const float* in, const Taps& taps, float* out) { HWY_DYNAMIC_DISPATCH(resample)(in, taps, out); }

HWY_EXPORT(weighted_sum);
void weighted_sum(std::span<const float* const> rows, std::span<const float> weights, float bias, float* out,
                  int count) {
  HWY_DYNAMIC_DISPATCH(weighted_sum)(rows, weights, bias, out, count);
}

HWY_EXPORT(displace);
void displace(const float* in, int last, const float* offsets, float scale, float shift, float* out, int count) {
  HWY_DYNAMIC_DISPATCH(displace)(in, last, offsets, scale, shift, out, count);
}

}  // namespace brazier::kernels
#endif
