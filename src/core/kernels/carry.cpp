#include "core/kernels/carry.h"

#include <hwy/cache_control.h>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/carry.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// The lowest and the highest whole part of the origins in one vector of each column.
struct Bounds {
  std::int16_t lowest;
  std::int16_t highest;
};

/// Where the cells of a strip came from, in cells along the axis.
struct Departures {
  [[nodiscard]] HWY_INLINE Floats at(int column, int y) const { return load(&cells[index(column, y)]); }
  static HWY_INLINE int index(int column, int y) { return strip_columns * y + column * lanes(); }

  alignas(64) std::array<float, strip_columns * most_column_cells> cells;
  std::array<Bounds, most_column_cells> bounds;
};

HWY_INLINE void depart(const Drift& drift, int y, Departures& departures) {
  const Floats reach = all(static_cast<float>(drift.reach));
  Floats lowest = reach;
  Floats highest = hn::Neg(reach);
  HWY_UNROLL(4)
  for (int i = 0; i < strip_columns; ++i) {
    const Floats velocity = load(drift.velocity + i * drift.stride + y);
    const Floats origin = clamp(velocity * all(-drift.scale) - all(drift.bias), hn::Neg(reach), reach);
    store(origin, &departures.cells[Departures::index(i, y)]);
    lowest = hn::Min(lowest, origin);
    highest = hn::Max(highest, origin);
  }
  const auto whole = [](Floats value)
                         HWY_ATTR { return static_cast<std::int16_t>(hn::GetLane(truncated(hn::Floor(value)))); };
  departures.bounds[y] = {whole(hn::MinOfLanes(f32, lowest)), whole(hn::MaxOfLanes(f32, highest))};
}

/// The four samples around each cell's origin.
struct Samples {
  Floats before;
  Floats left;
  Floats right;
  Floats after;
};

// Down a column, the samples are shuffled into place with no loop, if the origins lie within `widest_shuffle` cells.
#if HWY_MAX_BYTES == 16 && HWY_TARGET != HWY_SCALAR

constexpr int widest_shuffle = 1000;

/// One cell's four samples are one load, and four of those are transposed.
HWY_INLINE Samples shuffle_samples(const float* column, Floats whole, Bounds /*bounds*/) {
  const Ints places = truncated(whole);
  const auto of_cell = [&](int i) HWY_ATTR { return load(column - 1 + i + hn::ExtractLane(places, i)); };
  const Floats firsts = hn::InterleaveLower(f32, of_cell(0), of_cell(1));
  const Floats lasts = hn::InterleaveUpper(f32, of_cell(0), of_cell(1));
  const Floats next_firsts = hn::InterleaveLower(f32, of_cell(2), of_cell(3));
  const Floats next_lasts = hn::InterleaveUpper(f32, of_cell(2), of_cell(3));
  return {hn::ConcatLowerLower(f32, next_firsts, firsts), hn::ConcatUpperUpper(f32, next_firsts, firsts),
          hn::ConcatLowerLower(f32, next_lasts, lasts), hn::ConcatUpperUpper(f32, next_lasts, lasts)};
}

#elif HWY_TARGET <= HWY_AVX3

constexpr int widest_shuffle = 13;

/// AVX-512 picks from two vectors at once. Highway 1.0 has no name for that.
HWY_INLINE Samples shuffle_samples(const float* column, Floats whole, Bounds bounds) {
  const Ints places = truncated(whole) + (hn::Iota(i32, 0) - hn::Set(i32, bounds.lowest));
  const Floats first = load(column + bounds.lowest - 1);
  const Floats second = load(column + bounds.lowest - 1 + lanes());
  const auto pick = [&](int k) HWY_ATTR {
    return Floats{_mm512_permutex2var_ps(first.raw, (places + hn::Set(i32, k)).raw, second.raw)};
  };
  return {pick(0), pick(1), pick(2), pick(3)};
}

#else

constexpr int widest_shuffle = static_cast<int>(hn::MaxLanes(f32));

HWY_INLINE Samples shuffle_samples(const float* column, Floats whole, Bounds bounds) {
  const Ints places = truncated(whole) + hn::Iota(i32, 0) - hn::Set(i32, bounds.lowest);
  const auto is_in_second = hn::RebindMask(f32, places > hn::Set(i32, lanes() - 1));
  const auto shuffle = shuffle_for(places & hn::Set(i32, lanes() - 1));
  const auto pick = [&](int k) HWY_ATTR {
    const float* cells = column + bounds.lowest + k;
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

/// Cells that came from further on than `k` slide their four samples along by one.
HWY_INLINE void slide(Samples& samples, Floats whole, Floats k, const float* next) {
  const auto slides = whole > k;
  samples.before = hn::IfThenElse(slides, samples.left, samples.before);
  samples.left = hn::IfThenElse(slides, samples.right, samples.left);
  samples.right = hn::IfThenElse(slides, samples.after, samples.right);
  samples.after = hn::IfThenElse(slides, load(next), samples.after);
}

/// Returns what it has stored.
HWY_INLINE Floats deliver(const Cargo& cargo, const Samples& samples, Floats share, float* to) {
  const Floats value = spline(samples, share, cargo.diffusion);
  hwy::Prefetch(to + strip_columns * cargo.to_stride);
  store(value, to);
  return value;
}

/// One vector of each column. Returns all their bits.
HWY_INLINE Floats carry_vectors(const Cargo& cargo, bool runs_down, const Departures& departures, int y) {
  const Bounds bounds = departures.bounds[y];
  Floats any = all(0);
  std::ptrdiff_t place = cargo.offset + y;
  float* to = cargo.to + y;
  if (runs_down && bounds.highest - bounds.lowest <= widest_shuffle) {
    for (int i = 0; i < strip_columns; ++i, place += cargo.from_stride, to += cargo.to_stride) {
      const Floats origin = departures.at(i, y);
      const Floats whole = hn::Floor(origin);
      any = hn::Or(any, deliver(cargo, shuffle_samples(cargo.from[0] + place, whole, bounds), origin - whole, to));
    }
    return any;
  }
  const float* const* first = cargo.from + bounds.lowest;
  const float* const* last = cargo.from + bounds.highest;
  const std::ptrdiff_t next = strip_columns * cargo.from_stride;
  for (int i = 0; i < strip_columns; ++i, place += cargo.from_stride, to += cargo.to_stride) {
    const Floats origin = departures.at(i, y);
    const Floats whole = hn::Floor(origin);
    // The furthest slices have not been read yet.
    hwy::Prefetch(last[1] + place + next);
    hwy::Prefetch(last[2] + place + next);
    Samples samples{load(first[-1] + place), load(first[0] + place), load(first[1] + place), load(first[2] + place)};
    Floats k = all(bounds.lowest);
    for (const float* const* from = first; from != last; ++from, k += all(1)) slide(samples, whole, k, from[3] + place);
    any = hn::Or(any, deliver(cargo, samples, origin - whole, to));
  }
  return any;
}

}  // namespace

void carry(const Drift& given, std::span<Cargo> cargoes) {
  const Drift drift = given;
  Blocks wanted = 0;
  for (const Cargo& cargo : cargoes) wanted |= cargo.blocks;
  // The bounds are found first, so that the loops which depend on them do not wait for them. They also show that many
  // blocks, though near something, get nothing from it.
  Departures departures;
  for_vectors(wanted, [&](int y) HWY_ATTR { depart(drift, y, departures); });
  for (Cargo& result : cargoes) {
    const Cargo cargo = result;
    Blocks fed = 0;
    for_vectors(cargo.blocks, [&](int y) HWY_ATTR {
      const auto [lowest, highest] = departures.bounds[y];
      fed |= (cargo.within[lowest >> cargo.shift] | cargo.within[(highest >> cargo.shift) + 1]) & block_of(y);
    });
    const bool runs_down = cargo.from[1] == cargo.from[0] + 1;
    result.blocks = fill_vectors(fed, [&](int y) HWY_ATTR { return carry_vectors(cargo, runs_down, departures, y); });
  }
}

void blend(const Between& between, Blocks blocks, float* out) {
  for_vectors(blocks, [=](int y) HWY_ATTR { store(load(between, y), out + y); });
}

void stir(std::span<const Stirred> columns, const NoiseColumn& given, Blocks blocks, float* out,
          std::ptrdiff_t stride) {
  NoiseColumn noise = given;
  for (const Stirred& stirred : columns) {
    const Stirred column = stirred;
    for_vectors(blocks, [&](int y) HWY_ATTR {
      store(load(column.velocity, y) + load(column.gain, y) * load(noise, y), out + y);
    });
    out += stride;
    for (const float*& view : noise.columns) view += noise.stride;
  }
}

void enlarge_down(std::span<const float* const> columns, std::ptrdiff_t next, const Taps& taps, int top, Blocks blocks,
                  Plane<float>& out) {
  const std::int32_t* first = taps.first[0] + top;
  const std::array weights{taps.weights[0] + top, taps.weights[1] + top, taps.weights[2] + top};
  float* const corner = out[0];
  const std::ptrdiff_t stride = out.stride();
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const std::int32_t start = first[y];
    const auto shuffle = shuffle_for(hn::LoadU(i32, first + y) - hn::Set(i32, start));
    const Floats above = load(weights[0] + y);
    const Floats middle = load(weights[1] + y);
    const Floats below = load(weights[2] + y);
    float* to = corner + y;
    for (const float* column : columns) {
      hwy::Prefetch(column + next + start + lanes() / 2);
      const auto tap = [&](int k) HWY_ATTR { return shuffled(load(column + start + k), shuffle); };
      store(above * tap(0) + middle * tap(1) + below * tap(2), to);
      to += stride;
    }
  });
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
void stir(std::span<const Stirred> columns, const NoiseColumn& noise, Blocks blocks, float* out,
          std::ptrdiff_t stride) {
  HWY_DYNAMIC_DISPATCH(stir)(columns, noise, blocks, out, stride);
}

HWY_EXPORT(enlarge_down);
void enlarge_down(std::span<const float* const> columns, std::ptrdiff_t next, const Taps& taps, int top, Blocks blocks,
                  Plane<float>& out) {
  HWY_DYNAMIC_DISPATCH(enlarge_down)(columns, next, taps, top, blocks, out);
}

HWY_EXPORT(peak);
float peak(const float* column, Blocks blocks) { return HWY_DYNAMIC_DISPATCH(peak)(column, blocks); }

}  // namespace brazier::kernels
#endif
