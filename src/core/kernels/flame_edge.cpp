#include "core/kernels/flame_edge.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/flame_edge.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/shine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

HWY_INLINE Floats spline_mean(Floats before, Floats at, Floats after) {
  return (before + after) * all(1.0F / 6) + at * all(2.0F / 3);
}

}  // namespace

void find_relief(const float* above, const float* heat, const float* below, const float* brightness, EdgeRelief relief,
                 float* level, float* gain, Columns columns) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const auto down_column = [&](int at)
                                 HWY_ATTR { return spline_mean(load(above + at), load(heat + at), load(below + at)); };
    const auto step_down = [&](int at) HWY_ATTR { return load(below + at) - load(above + at); };
    const Floats left = down_column(x - 1);
    const Floats right = down_column(x + 1);
    const Floats across = right - left;
    const Floats down = spline_mean(step_down(x - 1), step_down(x), step_down(x + 1));
    const Floats squared_slope = all(0.25F) * (across * across + down * down);
    const Floats mean = spline_mean(left, down_column(x), right);
    const Floats bend = all(relief.bend) * (load(heat + x) - mean);
    const Floats energy = squared_slope + bend * bend;
    store(mean - all(relief.inset) * hn::Sqrt(squared_slope), level + x);
    const Floats steepness = energy / (energy + all(relief.half_slope * relief.half_slope));
    const Floats skin = mix(all(relief.flat_gain), all(relief.steep_gain), steepness);
    store(load(brightness + x) * mix(skin, all(1), mean), gain + x);
  }
}

void add_cut_shine(const float* level, float cut, Shine shine, const float* gain, float* out, Columns columns) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Floats h = hn::Max(load(level + x) - all(cut), all(0));
    store(load(out + x) + shine_of(h, shine) * load(gain + x), out + x);
  }
}

void roll_off(float knee, float* light, int count) {
  const Floats room = all(1 - knee);
  for (int x = 0; x < count; x += lanes()) {
    const Floats given = load(light + x);
    const Floats excess = hn::Max(given - all(knee), all(0));
    store(hn::Min(given, all(knee)) + excess * room / hn::Sqrt(excess * excess + room * room), light + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(find_relief);
void find_relief(const float* above, const float* heat, const float* below, const float* brightness,
                 const EdgeRelief& relief, float* level, float* gain, Columns columns) {
  HWY_DYNAMIC_DISPATCH(find_relief)(above, heat, below, brightness, relief, level, gain, columns);
}

HWY_EXPORT(add_cut_shine);
void add_cut_shine(const float* level, float cut, const Shine& shine, const float* gain, float* out, Columns columns) {
  HWY_DYNAMIC_DISPATCH(add_cut_shine)(level, cut, shine, gain, out, columns);
}

HWY_EXPORT(roll_off);
void roll_off(float knee, float* light, int count) { HWY_DYNAMIC_DISPATCH(roll_off)(knee, light, count); }

}  // namespace brazier::kernels
#endif
