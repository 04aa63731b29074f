#include "core/engines/fractal_noise.h"

#include <cmath>
#include <limits>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

/// Of one octave, with each gradient's parts drawn evenly from -1 to 1.
constexpr double standard_deviation = 0.177;
constexpr std::int64_t no_row = std::numeric_limits<std::int64_t>::min();

template <class T>
T fade(T t) {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

/// std::floor is a call on the oldest instruction sets, and this is in every row's way.
std::int64_t floor_of(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return value < static_cast<double>(whole) ? whole - 1 : whole;
}

}  // namespace

FractalNoise::FractalNoise(const Shape& shape, const Layout& columns, const Clock& clock, Hash seed)
    : shape_{shape},
      count_{columns.count},
      columns_in_period_{static_cast<int>(std::lround(columns.period / columns.spacing))},
      clock_{clock},
      seed_{seed},
      octaves_(std::min(shape.octaves, max_octaves)) {
  double size = 1;
  double strength = 1;
  double variance = 0;
  int widest = 0;
  for (Octave& octave : octaves_) {
    octave.strength = strength;
    octave.rows_per_unit = 1 / (shape.feature_height * size);
    lay_out(octave, shape.feature_width * size, columns, hash(seed, &octave - octaves_.data()));
    widest = std::max(widest, octave.lattice_columns);
    variance += strength * strength;
    strength *= shape.gain * (&octave - octaves_.data() == 2 ? shape.fine_boost : 1);
    size /= 2;
  }
  for (Octave& octave : octaves_) octave.strength /= standard_deviation * std::sqrt(variance);
  gradients_.resize(widest, 2);
  unshifted_.resize(count_, 1);
}

void FractalNoise::lay_out(Octave& octave, double feature_width, const Layout& columns, Hash seed) {
  // Features finer than the columns would cost more and show no more.
  double lattice_per_unit = 1 / std::max(feature_width, columns.spacing);
  if (columns.period > 0) {
    octave.period = std::max<std::int64_t>(1, std::llround(columns.period * lattice_per_unit));
    lattice_per_unit = static_cast<double>(octave.period) / columns.period;
  }
  octave.for_a = octave.for_b = {count_, 2};
  for (int x = 0; x < count_; ++x) {
    const double position = (x + 0.5 - count_ / 2.0) * columns.spacing * lattice_per_unit + uniform(seed);
    if (x == 0) octave.first_column = floor_of(position);
    const auto left = static_cast<int>(floor_of(position) - octave.first_column);
    const auto dx = static_cast<float>(position - std::floor(position));
    const float share = fade(dx);
    octave.for_a.set(x, left, std::array{dx * (1 - share), (dx - 1) * share});
    octave.for_b.set(x, left, std::array{1 - share, share});
    octave.lattice_columns = left + 2;
  }
  for (Lattice& lattice : octave.lattices) lattice.terms.resize(count_, 4);
}

void FractalNoise::set_time(double seconds, Columns window, Slide slide) {
  window_ = window;
  double churn = shape_.churn;
  for (Octave& octave : octaves_) {
    const Hash seed = hash(~seed_, &octave - octaves_.data());
    const std::int64_t slices = std::max<std::int64_t>(2, std::llround(churn * clock_.period()));
    // Each octave has a phase of its own, so that they do not all turn a corner in the same frame.
    const double time = seconds * (clock_.loop ? static_cast<double>(slices) / clock_.period() : churn) + uniform(seed);
    // Weights whose squares add up to 1 keep the contrast steady between slices.
    const double turn = (time - std::floor(time)) / 4;
    const std::array weights{cosine_of_turns(turn), sine_of_turns(turn)};
    std::array<Slice, 2> pair{};
    std::array<double, 2> offsets{};
    std::array<int, 2> shifts{};
    for (int i = 0; i < 2; ++i) {
      const std::int64_t slice = floor_of(time) + i;
      const std::int64_t loops = clock_.loop ? slice / slices : 0;
      pair[i] = {hash(seed, slice - loops * slices), static_cast<float>(weights[i] * octave.strength)};
      offsets[i] = shape_.drift * (seconds - static_cast<double>(loops) * clock_.period()) * octave.rows_per_unit +
                   uniform(~seed);
      if (columns_in_period_ == 0) continue;
      const std::int64_t shift = floor_of(slide.by_now - static_cast<double>(loops) * slide.in_a_loop);
      shifts[i] = static_cast<int>(wrapped(shift, columns_in_period_));
    }
    octave.lattices_in_use = offsets[0] == offsets[1] && shifts[0] == shifts[1] ? 1 : 2;
    for (int i = 0; i < octave.lattices_in_use; ++i) {
      Lattice& lattice = octave.lattices[i];
      lattice.slices = octave.lattices_in_use == 1 ? pair : std::array{pair[i], Slice{}};
      lattice.offset = offsets[i];
      lattice.shift = shifts[i];
      lattice.held = {no_row, no_row};
    }
    churn *= 1.5;
  }
}

void FractalNoise::fill_terms(const Octave& octave, Lattice& lattice, std::int64_t lattice_row) {
  const auto parity = static_cast<int>(lattice_row & 1);
  lattice.held[parity] = lattice_row;
  float* across = gradients_[0];
  float* down = gradients_[1];
  const Columns columns = lattice.shift == 0 ? window_ : Columns{0, count_};
  if (columns.empty()) return;
  const Columns corners{octave.for_a.first[0][columns.begin], octave.for_a.first[0][columns.end - 1] + 2};
  std::fill_n(across + corners.begin, corners.count(), 0.0F);
  std::fill_n(down + corners.begin, corners.count(), 0.0F);
  for (const Slice& slice : lattice.slices) {
    if (slice.weight == 0) continue;
    const Hash row_seed = hash(slice.seed, lattice_row);
    const float scale = slice.weight * 0x1p-31F;
    std::int64_t column = octave.first_column + corners.begin;
    if (octave.period > 0) column = wrapped(column, octave.period);
    for (int i = corners.begin; i < corners.end; ++i) {
      const Hash gradient = hash(row_seed, column);
      across[i] += static_cast<float>(static_cast<std::int32_t>(gradient)) * scale;
      down[i] += static_cast<float>(static_cast<std::int32_t>(gradient >> 32)) * scale;
      if (++column == octave.period) column = 0;
    }
  }
  const auto spread = [&](const float* gradients, const kernels::Taps& taps, float* terms) {
    kernels::resample(gradients, taps, columns, lattice.shift == 0 ? terms : unshifted_[0]);
    if (lattice.shift == 0) return;
    const float* end = unshifted_[0] + columns_in_period_;
    std::rotate_copy(end - columns_in_period_, end - lattice.shift, end, terms);
    for (int x = columns_in_period_; x < count_; ++x) terms[x] = terms[x - columns_in_period_];
  };
  spread(across, octave.for_a, lattice.terms[2 * parity]);
  spread(down, octave.for_b, lattice.terms[2 * parity + 1]);
}

bool FractalNoise::holds_terms_for(double y) const {
  for (const Octave& octave : octaves_) {
    for (const Lattice& lattice : std::span{octave.lattices}.first(octave.lattices_in_use)) {
      if (floor_of(y * octave.rows_per_unit + lattice.offset) != std::min(lattice.held[0], lattice.held[1]))
        return false;
    }
  }
  return true;
}

void FractalNoise::prepare(double y, float scale, Sum& sum) {
  auto& [terms, weights, count] = sum;
  count = 0;
  for (Octave& octave : octaves_) {
    for (Lattice& lattice : std::span{octave.lattices}.first(octave.lattices_in_use)) {
      const double position = y * octave.rows_per_unit + lattice.offset;
      const std::int64_t top = floor_of(position);
      const auto dy = static_cast<float>(position - static_cast<double>(top));
      const float eased = fade(dy);
      for (int side = 0; side < 2; ++side) {
        const std::int64_t lattice_row = top + side;
        const float share = scale * (side == 0 ? 1 - eased : eased);
        const auto parity = static_cast<int>(lattice_row & 1);
        if (lattice.held[parity] != lattice_row) fill_terms(octave, lattice, lattice_row);
        terms[count] = lattice.terms[2 * parity];
        weights[count++] = share;
        terms[count] = lattice.terms[2 * parity + 1];
        weights[count++] = share * (dy - static_cast<float>(side));
      }
    }
  }
}

void FractalNoise::Sum::write(float bias, float* out, Columns columns) const {
  kernels::weighted_sum(std::span{terms}.first(count), weights, bias, out, columns);
}

void FractalNoise::row(double y, float scale, float bias, float* out, Columns columns) {
  Sum sum;
  prepare(y, scale, sum);
  sum.write(bias, out, columns);
}

void FractalNoise::rows(int first, double spacing, float scale, float bias, Plane<float>& out) {
  // Rows that share their terms are written a strip at a time, narrow enough for the terms to stay in the first cache.
  constexpr int strip = 256;
  std::array<Sum, 16> sums;
  const auto place = [&](int row) { return (first + row + 0.5) * spacing; };
  for (int top = 0, count = 0; top < out.height(); top += count) {
    prepare(place(top), scale, sums[0]);
    for (count = 1; count < std::ssize(sums) && top + count < out.height() && holds_terms_for(place(top + count));
         ++count) {
      prepare(place(top + count), scale, sums[count]);
    }
    for (int x = 0; x < count_; x += strip) {
      for (int i = 0; i < count; ++i) sums[i].write(bias, out[top + i], {x, std::min(x + strip, count_)});
    }
  }
}

}  // namespace brazier
