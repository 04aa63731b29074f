#pragma once

#include <cstdint>
#include <span>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier::kernels {

/// For each element of a row to be made: where its run of source elements starts, and their weights.
class Taps {
 public:
  Taps() = default;
  Taps(int width, int taps) : first{width, 1}, weights{width, taps} {}

  /// Call for each x in order. `start` must not fall as x grows.
  void set(int x, int start, std::span<const float> run) {
    first[0][x] = start;
    if (x + 1 == first.width()) std::fill_n(first[0] + x, Plane<float>::margin, start);
    if (x > 0 && start > first[0][x - 1] + 1) skips = true;
    for (int tap = 0; tap < weights.height(); ++tap) weights[tap][x] = run[tap];
  }

  Plane<std::int32_t> first;
  Plane<float> weights;
  bool skips = false;  ///< a vector's sources may lie further apart than one vector
};

/// out[x] = the sum over k of taps.weights[k][x] * in[taps.first[x] + k]
void resample(const float* in, const Taps& taps, Columns columns, float* out);

/// Columns that hold every element of a row that is not 0. They begin and end on multiples of 16, or at its end.
Columns columns_not_zero(const float* row, int count);

/// out[x] = bias + the sum over k of weights[k] * rows[k][x], added up in order.
void weighted_sum(std::span<const float* const> rows, std::span<const float> weights, float bias, float* out,
                  Columns columns);

/// out[x] = `in` at x + shift + scale * offsets[x], read linearly between elements and kept within 0 to `last`.
void displace(const float* in, int last, const float* offsets, float scale, float shift, float* out, int count);

}  // namespace brazier::kernels
