#include "core/kernels/advect.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/advect.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Linearly between the two cells that each lane holds.
HWY_INLINE Floats between(Ints pair, Floats share) {
  const hn::RebindToUnsigned<decltype(i32)> u32;
  const Ints right = hn::BitCast(i32, hn::ShiftRight<16>(hn::BitCast(u32, pair)));
  return mix(hn::ConvertTo(f32, pair & hn::Set(i32, 0xFFFF)), hn::ConvertTo(f32, right), share);
}

/// Bilinearly. Columns are counted from the border, so that none is negative.
HWY_INLINE Floats sample(const Plane<Heat>& from, Floats x, Floats y) {
  const Ints column = hn::ConvertTo(i32, x);
  const Ints row = hn::ConvertTo(i32, y);
  const Ints offset = hn::ShiftLeft<1>(row * hn::Set(i32, static_cast<std::int32_t>(from.stride())) + column);
  const Ints upper = hn::GatherOffset(i32, reinterpret_cast<const std::int32_t*>(from[0] - 1), offset);
  const Ints lower = hn::GatherOffset(i32, reinterpret_cast<const std::int32_t*>(from[1] - 1), offset);
  const Floats across = x - hn::ConvertTo(f32, column);
  return mix(between(upper, across), between(lower, across), y - hn::ConvertTo(f32, row));
}

HWY_INLINE Floats chill_of(Floats noise, Floats x, const Comb& comb) {
  const Floats phase = (x - all(comb.middle)) * all(comb.teeth) + all(comb.jitter) * noise;
  const Floats off = all(2) * hn::Abs(phase - hn::Round(phase));
  return all(comb.noise) * noise + all(comb.depth) * (off * (all(2) - off) - all(2.0F / 3));
}

}  // namespace

Columns advect_row(const Plane<Heat>& from, int y, const Air& air, const Weather& weather, Columns columns, Heat* out) {
  const Floats width = all(static_cast<float>(from.width()));
  const Floats last_row = all(static_cast<float>(from.height() - 2));
  const Floats reach = all(weather.reach);
  Columns hot{from.width(), 0};
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Floats swirl = load(air.swirl + x);
    const Floats rise = load(air.rise + x);
    const Floats right = swirl * (load(air.stream_below + x) - load(air.stream_above + x)) + load(air.inflow + x) +
                         all(weather.wind) * rise;
    const Floats up = rise + swirl * (load(air.stream + x + 1) - load(air.stream + x - 1));

    Floats from_x = hn::Iota(f32, static_cast<float>(x + 1)) - clamp(right, hn::Neg(reach), reach);
    if (weather.wrap) {
      from_x += hn::IfThenElseZero(from_x < all(1), width) - hn::IfThenElseZero(from_x > width + all(1), width);
    }
    const Floats from_y = all(static_cast<float>(y)) + clamp(up, all(weather.least_rise) * rise, reach);
    const Floats carried = sample(from, clamp(from_x, all(0), width + all(1)), hn::Min(from_y, last_row));

    const Floats chill = chill_of(load(air.noise + x), hn::Iota(f32, static_cast<float>(x)), weather.comb);
    const Floats lost =
        load(air.cooling + x) * hn::Max(all(1) + load(air.unevenness + x) * chill, all(weather.least_cooling));
    const Floats cooled = hn::Max(carried - lost, all(0));
    const Floats given = load(air.source + x) * (all(1) - all(weather.flicker) * chill) - all(weather.damp);
    const Floats heated = cooled + all(weather.catching) * hn::Max(given - cooled, all(0));
    const Ints heat = hn::ConvertTo(i32, hn::Min(heated, all(full_heat)));
    hn::StoreU(hn::DemoteTo(u16, heat), u16, out + x);
    if (!hn::AllTrue(i32, heat == hn::Zero(i32))) hot = {std::min(hot.begin, x), std::min(x + lanes(), columns.end)};
  }
  return hot;
}

void add_sheet(const Heat* heat, const Shine& shine, const float* room, float* out, Columns columns) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Floats h = hn::ConvertTo(f32, hn::PromoteTo(i32, hn::LoadU(u16, heat + x))) * all(1 / full_heat);
    const Floats light = h * all(1 + shine.rim) / (all(1) + all(shine.rim) * h) - all(shine.hollow) * h;
    store(load(out + x) + all(shine.weight) * light * hn::Min(load(room + x), all(1)), out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(advect_row);
Columns advect_row(const Plane<Heat>& from, int y, const Air& air, const Weather& weather, Columns columns, Heat* out) {
  return HWY_DYNAMIC_DISPATCH(advect_row)(from, y, air, weather, columns, out);
}

HWY_EXPORT(add_sheet);
void add_sheet(const Heat* heat, const Shine& shine, const float* room, float* out, Columns columns) {
  HWY_DYNAMIC_DISPATCH(add_sheet)(heat, shine, room, out, columns);
}

}  // namespace brazier::kernels
#endif
