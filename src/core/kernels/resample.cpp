#include "core/kernels/resample.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/resample.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

template <class... Vectors>
HWY_INLINE void sum_at(std::span<const float* const> rows, const float* weights, int x, float* out, Vectors... sums) {
  for (const float* row : rows) {
    const Floats weight = all(*weights++);
    row += x;
    ((sums += weight * load(row), row += lanes()), ...);
  }
  ((store(sums, out + x), x += lanes()), ...);
}

template <class... Vectors>
HWY_INLINE void sum_side_by_side(std::span<const float* const> rows, std::span<const float> weights, float* out,
                                 Columns columns, Vectors... biases) {
  const int step = static_cast<int>(sizeof...(biases)) * lanes();
  for (int x = columns.begin; x < columns.end; x += step) sum_at(rows, weights.data(), x, out, biases...);
}

HWY_INLINE void resample_by_gather(const float* in, const Taps& taps, Columns columns, float* out) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Ints starts = hn::LoadU(i32, taps.first[0] + x);
    Floats sum = all(0);
    for (int tap = 0; tap < taps.weights.height(); ++tap)
      sum += load(taps.weights[tap] + x) * hn::GatherIndex(f32, in + tap, starts);
    store(sum, out + x);
  }
}

/// The sources of one vector lie within one vector, so a shuffle stands in for the much slower gather.
HWY_INLINE void resample_by_shuffle(const float* in, const Taps& taps, int tap_count, Columns columns, float* out) {
  const std::int32_t* first = taps.first[0];
  const float* weights = taps.weights[0];
  const std::ptrdiff_t stride = taps.weights.stride();
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const auto shuffle = shuffle_for(hn::LoadU(i32, first + x) - hn::Set(i32, first[x]));
    const float* sources = in + first[x];
    Floats sum = all(0);
    HWY_UNROLL(4)
    for (int tap = 0; tap < tap_count; ++tap)
      sum += load(weights + tap * stride + x) * shuffled(load(sources + tap), shuffle);
    store(sum, out + x);
  }
}

}  // namespace

void resample(const float* in, const Taps& taps, Columns columns, float* out) {
  if (taps.skips) return resample_by_gather(in, taps, columns, out);
  // With a constant count, the loop over the taps is unrolled.
  switch (taps.weights.height()) {
    case 2: return resample_by_shuffle(in, taps, 2, columns, out);
    case 3: return resample_by_shuffle(in, taps, 3, columns, out);
    case 4: return resample_by_shuffle(in, taps, 4, columns, out);
    default: return resample_by_shuffle(in, taps, taps.weights.height(), columns, out);
  }
}

Columns columns_not_zero(const float* row, int count) {
  constexpr int run = 16;
  const auto is_zero = [&](int start) HWY_ATTR {
    if (start + run > count) return std::all_of(row + start, row + count, [](float value) { return value == 0; });
    Floats any = all(0);
    for (int x = start; x < start + run; x += lanes()) any = hn::Or(any, load(row + x));
    return hn::AllTrue(f32, any == all(0));
  };
  Columns columns{0, (count + run - 1) / run * run};
  while (!columns.empty() && is_zero(columns.begin)) columns.begin += run;
  while (!columns.empty() && is_zero(columns.end - run)) columns.end -= run;
  return columns.empty() ? Columns{} : Columns{columns.begin, std::min(columns.end, count)};
}

void weighted_sum(std::span<const float* const> rows, std::span<const float> weights, float bias, float* out,
                  Columns columns) {
  // Many vectors at a time, so that the additions do not wait for each other, but never more than a Plane's block.
  const Floats b = all(bias);
  if (lanes() > 8) return sum_side_by_side(rows, weights, out, columns, b, b, b, b);
  sum_side_by_side(rows, weights, out, columns, b, b, b, b, b, b, b, b);
}

void displace(const float* in, int last, const float* offsets, float scale, float shift, float* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    const Floats wanted = columns_from(x) + all(shift) + all(scale) * load(offsets + x);
    const Floats position = clamp(wanted, all(0), all(static_cast<float>(last)));
    const Ints left = truncated(position);
    const Floats share = position - hn::ConvertTo(f32, left);
    store(mix(hn::GatherIndex(f32, in, left), hn::GatherIndex(f32, in + 1, left), share), out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(resample);
void resample(const float* in, const Taps& taps, Columns columns, float* out) {
  HWY_DYNAMIC_DISPATCH(resample)(in, taps, columns, out);
}

HWY_EXPORT(columns_not_zero);
Columns columns_not_zero(const float* row, int count) { return HWY_DYNAMIC_DISPATCH(columns_not_zero)(row, count); }

HWY_EXPORT(weighted_sum);
void weighted_sum(std::span<const float* const> rows, std::span<const float> weights, float bias, float* out,
                  Columns columns) {
  HWY_DYNAMIC_DISPATCH(weighted_sum)(rows, weights, bias, out, columns);
}

HWY_EXPORT(displace);
void displace(const float* in, int last, const float* offsets, float scale, float shift, float* out, int count) {
  HWY_DYNAMIC_DISPATCH(displace)(in, last, offsets, scale, shift, out, count);
}

}  // namespace brazier::kernels
#endif
