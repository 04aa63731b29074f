#include "core/kernels/carry.h"

#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/carry.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Where cells came from, in cells along the axis.
HWY_INLINE Floats origin_of(const Drift& drift, int y) {
  const auto reach = static_cast<float>(drift.reach);
  return clamp(load(drift.velocity + y) * all(-drift.scale) - all(drift.bias), all(-reach), all(reach));
}

/// The four samples around each cell's origin.
struct Samples {
  Floats before;
  Floats left;
  Floats right;
  Floats after;
};

/// The lowest and the highest whole part of the origins in a vector.
struct Bounds {
  std::int16_t lowest;
  std::int16_t highest;
};

HWY_INLINE Bounds bounds_of(Floats whole) {
  return {static_cast<std::int16_t>(hn::GetLane(truncated(hn::MinOfLanes(f32, whole)))),
          static_cast<std::int16_t>(hn::GetLane(truncated(hn::MaxOfLanes(f32, whole))))};
}

HWY_INLINE Samples select_samples(const Cargo& cargo, int y, Floats whole, Bounds bounds) {
  const auto column = [&](int k) HWY_ATTR {
    const float* cells = cargo.from[k] + cargo.offset + y;
    hwy::Prefetch(cells + cargo.next);
    return load(cells);
  };
  Samples s{column(bounds.lowest - 1), column(bounds.lowest), column(bounds.lowest + 1), column(bounds.lowest + 2)};
  for (int k = bounds.lowest; k < bounds.highest; ++k) {
    // Cells that came from further on slide their four samples along by one.
    const auto slides = whole > all(static_cast<float>(k));
    s = {hn::IfThenElse(slides, s.left, s.before), hn::IfThenElse(slides, s.right, s.left),
         hn::IfThenElse(slides, s.after, s.right), hn::IfThenElse(slides, column(k + 3), s.after)};
  }
  return s;
}

#if HWY_MAX_BYTES == 16 && HWY_TARGET != HWY_SCALAR

constexpr bool column_needs_bounds = false;

/// Along a column, one cell's four samples are one load. With four cells to a vector, four loads are then transposed.
HWY_INLINE Samples samples_down_column(const Cargo& cargo, int y, Floats whole, const Bounds& /*bounds*/) {
  const Ints places = truncated(whole);
  const float* cells = cargo.from[-1] + cargo.offset + y;
  const auto of_cell = [&](int i) HWY_ATTR { return load(cells + i + hn::ExtractLane(places, i)); };
  const Floats firsts = hn::InterleaveLower(f32, of_cell(0), of_cell(1));
  const Floats lasts = hn::InterleaveUpper(f32, of_cell(0), of_cell(1));
  const Floats next_firsts = hn::InterleaveLower(f32, of_cell(2), of_cell(3));
  const Floats next_lasts = hn::InterleaveUpper(f32, of_cell(2), of_cell(3));
  return {hn::ConcatLowerLower(f32, next_firsts, firsts), hn::ConcatUpperUpper(f32, next_firsts, firsts),
          hn::ConcatLowerLower(f32, next_lasts, lasts), hn::ConcatUpperUpper(f32, next_lasts, lasts)};
}

#else

constexpr bool column_needs_bounds = true;

/// Along a column, a vector's origins mostly lie within two vectors, so a shuffle picks them with no loop to
/// mispredict.
HWY_INLINE Samples samples_down_column(const Cargo& cargo, int y, Floats whole, const Bounds& bounds) {
  if (bounds.highest - bounds.lowest > lanes()) return select_samples(cargo, y, whole, bounds);
  const Ints places = truncated(whole) + hn::Iota(i32, 0) - hn::Set(i32, bounds.lowest);
  const auto is_in_second = hn::RebindMask(f32, places > hn::Set(i32, lanes() - 1));
  const auto shuffle = shuffle_for(places & hn::Set(i32, lanes() - 1));
  const auto pick = [&](int k) HWY_ATTR {
    const float* cells = cargo.from[0] + cargo.offset + y + bounds.lowest + k;
    return hn::IfThenElse(is_in_second, shuffled(load(cells + lanes()), shuffle), shuffled(load(cells), shuffle));
  };
  return {pick(-1), pick(0), pick(1), pick(2)};
}

#endif

HWY_INLINE Floats spline(const Samples& s, Floats t, float diffusion) {
  const Floats slope = s.right - s.left;
  const Floats curvature = mix(slope - (s.left - s.before), (s.after - s.right) - slope, t);
  const Floats value = s.left + slope * t + curvature * ((t * t - t) * all(0.5F) + all(diffusion));
  return clamp(value, hn::Min(s.left, s.right), hn::Max(s.left, s.right));
}

}  // namespace

void carry(const Drift& given, std::span<Cargo> cargoes) {
  const Drift drift = given;
  Blocks wanted = 0;
  const auto runs_down_column = [](const Cargo& cargo) { return cargo.from[1] == cargo.from[0] + 1; };
  for (const Cargo& cargo : cargoes) wanted |= column_needs_bounds || !runs_down_column(cargo) ? cargo.blocks : 0;
  // The bounds are found first, so that the loops which depend on them do not wait for them.
  std::array<Bounds, most_column_cells> bounds;
  for_vectors(wanted, [&](int y) HWY_ATTR { bounds[y] = bounds_of(hn::Floor(origin_of(drift, y))); });
  for (Cargo& result : cargoes) {
    const Cargo cargo = result;
    const bool is_down_column = runs_down_column(cargo);
    result.blocks = fill_vectors(cargo.blocks, [&](int y) HWY_ATTR {
      const Floats origin = origin_of(drift, y);
      const Floats whole = hn::Floor(origin);
      const Samples samples =
          is_down_column ? samples_down_column(cargo, y, whole, bounds[y]) : select_samples(cargo, y, whole, bounds[y]);
      const Floats value = spline(samples, origin - whole, cargo.diffusion);
      store(value, cargo.to + y);
      return value;
    });
  }
}

void blend(const Between& between, Blocks blocks, float* out) {
  for_vectors(blocks, [=](int y) HWY_ATTR { store(load(between, y), out + y); });
}

void stir(const Between& velocity, const Between& gain, const NoiseColumn& noise, Blocks blocks, float* out) {
  for_vectors(blocks, [=](int y) HWY_ATTR { store(load(velocity, y) + load(gain, y) * load(noise, y), out + y); });
}

float peak(const float* column, Blocks blocks) {
  Floats most = all(0);
  for_vectors(blocks, [&](int y) HWY_ATTR { most = hn::Max(most, hn::Abs(load(column + y))); });
  return hn::GetLane(hn::MaxOfLanes(f32, most));
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(carry);
void carry(const Drift& drift, std::span<Cargo> cargoes) { HWY_DYNAMIC_DISPATCH(carry)(drift, cargoes); }

HWY_EXPORT(blend);
void blend(const Between& between, Blocks blocks, float* out) { HWY_DYNAMIC_DISPATCH(blend)(between, blocks, out); }

HWY_EXPORT(stir);
void stir(const Between& velocity, const Between& gain, const NoiseColumn& noise, Blocks blocks, float* out) {
  HWY_DYNAMIC_DISPATCH(stir)(velocity, gain, noise, blocks, out);
}

HWY_EXPORT(peak);
float peak(const float* column, Blocks blocks) { return HWY_DYNAMIC_DISPATCH(peak)(column, blocks); }

}  // namespace brazier::kernels
#endif
