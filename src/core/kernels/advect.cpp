#include "core/kernels/advect.h"

#include <hwy/cache_control.h>

#include <array>
#include <cstring>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/advect.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/shine-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Cells are done this many at a time, in three passes, so that the fetches in the middle one can be plain loads. On
/// many processors a gather is several times slower.
constexpr int batch = 64;

/// Where the air of each cell of a batch came from, and the four cells around that place.
struct Origins {
  std::array<std::int32_t, batch> column;  ///< of the upper left one, from the border
  std::array<std::int32_t, batch> row;
  std::array<float, batch> across;
  std::array<float, batch> down;
  std::array<std::uint32_t, batch> upper;  ///< a cell, and the one to its right
  std::array<std::uint32_t, batch> lower;
};

/// In cells a step.
struct Motion {
  Floats right;
  Floats up;
};

HWY_INLINE Motion motion_at(const Air& air, const StepSettings& settings, int x) {
  const Floats reach = all(settings.reach);
  const Floats swirl = load(air.swirl + x);
  const Floats rise = load(air.rise + x);
  const Floats right = swirl * (load(air.stream_below + x) - load(air.stream_above + x)) + load(air.inflow + x) +
                       all(settings.wind) * rise;
  const Floats up = rise + swirl * (load(air.stream + x + 1) - load(air.stream + x - 1));
  const Motion own{clamp(right, hn::Neg(reach), reach), clamp(up, all(settings.least_rise) * rise, reach)};
  if (!air.detour) return own;
  return {clamp(own.right + load(air.detour->right + x), hn::Neg(reach), reach),
          clamp(own.up + load(air.detour->up + x), all(-settings.fall), reach)};
}

HWY_INLINE Motion with_drift(Motion motion, const Air& air, int x) {
  if (!air.drift) return motion;
  return {motion.right + (all(air.drift->right) + all(air.drift->right_slope) * columns_from(x)),
          motion.up + (all(air.drift->up) + all(air.drift->up_slope) * columns_from(x))};
}

HWY_INLINE void trace_back(const Plane<Heat>& from, int y, const Air& air, const StepSettings& settings,
                           Columns columns, Origins& origins) {
  const Floats width = all(static_cast<float>(from.width()));
  const Floats share = all(settings.share);
  const Floats cold_row = all(static_cast<float>(from.height() - 2));
  const Heat* furthest = from[std::min(y + static_cast<int>(settings.reach), from.height() - 1)];
  for (int x = columns.begin, i = 0; x < columns.end; x += lanes(), i += lanes()) {
    // A flame's part of a row is too short for the processor to see the next one coming.
    for (const float* row : {air.swirl, air.rise, air.inflow, air.cooling, air.unevenness, air.source})
      hwy::Prefetch(row + air.soon + x);
    hwy::Prefetch(furthest + x);
    const Motion own = motion_at(air, settings, x);
    const Motion motion = with_drift({share * own.right, share * own.up}, air, x);
    // Columns are counted from the border, so that none is negative.
    Floats from_x = columns_from(x + 1) - motion.right;
    if (settings.wrap) {
      from_x += hn::IfThenElseZero(from_x < all(1), width) - hn::IfThenElseZero(from_x > width + all(1), width);
    }
    from_x = clamp(from_x, all(0), width + all(1));
    Floats from_y = hn::Min(all(static_cast<float>(y)) + motion.up, cold_row);
    if (air.drift || air.detour) from_y = hn::IfThenElse(from_y < all(0), cold_row, from_y);
    const Ints column = truncated(from_x);
    const Ints row = truncated(from_y);
    hn::StoreU(column, i32, &origins.column[i]);
    hn::StoreU(row, i32, &origins.row[i]);
    store(from_x - hn::ConvertTo(f32, column), &origins.across[i]);
    store(from_y - hn::ConvertTo(f32, row), &origins.down[i]);
  }
}

#if HWY_TARGET <= HWY_AVX3

/// Most often a vector's cells come from a window of four rows and 32 columns, and AVX-512 can pick pairs of cells from
/// two such rows at once. Highway 1.0 has no name for that.
HWY_INLINE bool fetch_from_window(const Plane<Heat>& from, int i, Origins& origins) {
  constexpr int leeway = 7;
  const int left = origins.column[i] - leeway;
  const Ints top = hn::MinOfLanes(i32, hn::LoadU(i32, &origins.row[i]));
  const Ints row = hn::LoadU(i32, &origins.row[i]) - top;
  const Ints column = hn::LoadU(i32, &origins.column[i]) - hn::Set(i32, left);
  const auto is_outside = [](Ints places, unsigned last)
                              HWY_ATTR { return hn::BitCast(u32, places) > hn::Set(u32, last); };
  const int first = hn::GetLane(top);
  if (!hn::AllFalse(u32, hn::Or(is_outside(row, 3), is_outside(column, 30))) || first + 4 >= from.height())
    return false;
  const Ints place = hn::ShiftLeft<5>(row) + column;
  const Ints pair = hn::ShiftLeft<16>(place) + place + hn::Set(i32, 1 << 16);
  const auto is_low = row > hn::Set(i32, 1);
  const auto line = [&](int k) HWY_ATTR { return _mm512_loadu_si512(from[first + k] + left - 1); };
  const auto pick = [&](int k) HWY_ATTR {
    return hn::BitCast(u32, hn::IfThenElse(is_low, Ints{_mm512_permutex2var_epi16(line(k + 2), pair.raw, line(k + 3))},
                                           Ints{_mm512_permutex2var_epi16(line(k), pair.raw, line(k + 1))}));
  };
  const auto upper = pick(0);
  const auto lower = pick(1);
  hn::StoreU(upper, u32, &origins.upper[i]);
  hn::StoreU(lower, u32, &origins.lower[i]);
  return true;
}

#else

HWY_INLINE bool fetch_from_window(const Plane<Heat>& /*from*/, int /*i*/, Origins& /*origins*/) { return false; }

#endif

HWY_INLINE void fetch(const Plane<Heat>& from, int count, Origins& origins) {
  const Heat* upper = from[0] - 1;
  const Heat* lower = from[1] - 1;
  const Ints stride = hn::Set(i32, static_cast<std::int32_t>(from.stride()));
  for (int start = 0; start < count; start += lanes()) {
    if (fetch_from_window(from, start, origins)) continue;
    std::array<std::int32_t, hn::MaxLanes(i32)> offsets;
    hn::StoreU(hn::LoadU(i32, &origins.row[start]) * stride + hn::LoadU(i32, &origins.column[start]), i32,
               offsets.data());
    for (int i = 0; i < lanes(); ++i) {
      std::memcpy(&origins.upper[start + i], upper + offsets[i], 2 * sizeof(Heat));
      std::memcpy(&origins.lower[start + i], lower + offsets[i], 2 * sizeof(Heat));
    }
  }
}

HWY_INLINE Floats between(const std::uint32_t* pairs, Floats share) {
  const auto pair = hn::LoadU(u32, pairs);
  const auto as_floats = [](auto cells) HWY_ATTR { return hn::ConvertTo(f32, hn::BitCast(i32, cells)); };
  return mix(as_floats(pair & hn::Set(u32, 0xFFFF)), as_floats(hn::ShiftRight<16>(pair)), share);
}

HWY_INLINE Floats chill_of(Floats noise, Floats x, const Comb& comb) {
  const Floats phase = (x - all(comb.middle)) * all(comb.teeth) + all(comb.jitter) * noise;
  const Floats off = all(2) * hn::Abs(phase - hn::Round(phase));
  return all(comb.noise) * noise + all(comb.depth) * (off * (all(2) - off) - all(2.0F / 3));
}

HWY_INLINE Floats spared_at(const Air& air, int x) {
  const Floats rise = load(air.rise + x);
  const Floats turned = hn::Abs(load(air.detour->right + x)) + hn::Abs(load(air.detour->up + x));
  return hn::Max(rise / (rise + all(detour_sparing) * turned), all(least_detour_cooling));
}

HWY_INLINE Ints cool_and_heat(Floats carried, const Air& air, const StepSettings& settings, int x) {
  const Floats noise = load(air.noise + x);
  const Floats chill = settings.comb.depth > 0 ? chill_of(noise, columns_from(x), settings.comb) : noise;
  const Floats lost =
      load(air.cooling + x) * hn::Max(all(1) + load(air.unevenness + x) * chill, all(settings.least_cooling));
  const Floats share = air.detour ? all(settings.share) * spared_at(air, x) : all(settings.share);
  const Floats cooled = hn::Max(carried - share * lost, all(0));
  const Floats given = load(air.source + x) * (all(1) - all(settings.flicker) * chill) - all(settings.damp);
  const Floats heated = cooled + all(settings.share * settings.catching) *
                                     hn::Max(hn::Min(given, all(settings.most_given)) - cooled, all(0));
  const Floats kept = hn::Min(heated, all((1 - shoulder_slope) * shoulder_heat) + all(shoulder_slope) * heated);
  return truncated(hn::Min(air.detour ? kept * load(air.detour->open + x) : kept, all(full_heat)));
}

}  // namespace

Columns advect_row(const Plane<Heat>& from, int y, const Air& air, StepSettings settings, Columns columns, Heat* out) {
  Columns hot{from.width(), 0};
  Origins origins;
  for (int start = columns.begin; start < columns.end; start += batch) {
    const Columns some{start, std::min(start + batch, columns.end)};
    trace_back(from, y, air, settings, some, origins);
    fetch(from, some.count(), origins);
    for (int x = some.begin, i = 0; x < some.end; x += lanes(), i += lanes()) {
      hwy::Prefetch(out + (air.soon > 0 ? 2 * from.stride() : 0) + x);
      const Floats across = load(&origins.across[i]);
      const Floats carried =
          mix(between(&origins.upper[i], across), between(&origins.lower[i], across), load(&origins.down[i]));
      const Ints heat = cool_and_heat(carried, air, settings, x);
      hn::StoreU(hn::DemoteTo(u16, heat), u16, out + x);
      if (!hn::AllTrue(i32, heat == hn::Zero(i32))) hot = {std::min(hot.begin, x), std::min(x + lanes(), columns.end)};
    }
  }
  return hot.empty() ? Columns{} : hot;
}

void motion_of_row(Air air, StepSettings settings, Columns columns, float* right, float* up) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Motion motion = with_drift(motion_at(air, settings, x), air, x);
    store(motion.right, right + x);
    store(motion.up, up + x);
  }
}

void add_shine(const Heat* heat, const Shine& shine, const float* brightness, float* out, Columns columns) {
  for (int x = columns.begin; x < columns.end; x += lanes()) {
    const Floats h = hn::ConvertTo(f32, hn::PromoteTo(i32, hn::LoadU(u16, heat + x))) * all(1 / full_heat);
    store(load(out + x) + shine_of(h, shine) * load(brightness + x), out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(advect_row);
Columns advect_row(const Plane<Heat>& from, int y, const Air& air, const StepSettings& settings, Columns columns,
                   Heat* out) {
  return HWY_DYNAMIC_DISPATCH(advect_row)(from, y, air, settings, columns, out);
}

HWY_EXPORT(motion_of_row);
void motion_of_row(const Air& air, const StepSettings& settings, Columns columns, float* right, float* up) {
  HWY_DYNAMIC_DISPATCH(motion_of_row)(air, settings, columns, right, up);
}

HWY_EXPORT(add_shine);
void add_shine(const Heat* heat, const Shine& shine, const float* brightness, float* out, Columns columns) {
  HWY_DYNAMIC_DISPATCH(add_shine)(heat, shine, brightness, out, columns);
}

}  // namespace brazier::kernels
#endif
