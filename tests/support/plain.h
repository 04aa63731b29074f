#pragma once

// The slow, obvious version of each technique. Tests take them as the judge, and benchmarks as the baseline.

#include <cstdint>
#include <span>
#include <vector>

#include "brazier/color.h"
#include "core/kernels/falloff.h"

namespace brazier::plain {

using Bytes = std::vector<std::uint8_t>;

/// Wraps sideways. The bottom row is copied.
inline Bytes four_cell_step(const Bytes& h, int width, int height) {
  Bytes next = h;
  for (int y = 0; y < height - 1; ++y) {
    const std::uint8_t* below = &h[(y + 1) * width];
    for (int x = 0; x < width; ++x) {
      next[y * width + x] =
          (h[y * width + x] + below[(x + width - 1) % width] + below[x] + below[(x + 1) % width]) >> 2;
    }
  }
  return next;
}

/// In place, from the top. The outer columns and the last two rows are left as they are.
inline void five_cell_step(std::uint8_t* h, int width, int height) {
  for (int y = 1; y < height - 1; ++y) {
    for (int x = 1; x < width - 1; ++x) {
      const int at = y * width + x;
      h[at - width] = (h[at - 1] + h[at] + h[at + 1] + h[at - width] + h[at + width]) / 5;
    }
  }
}

inline void look_up(std::span<const std::uint8_t> indices, const Color* palette, Color* pixels) {
  for (const std::uint8_t index : indices) *pixels++ = palette[index];
}

/// Every ball at every cell.
inline void sum_balls(std::span<const kernels::Ball> balls, int width, int height, float* field) {
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      float sum = 0;
      for (const kernels::Ball& ball : balls) {
        const float across = (static_cast<float>(x) - ball.x) / ball.reach_x;
        const float down = (static_cast<float>(y) - ball.y) / ball.reach_y;
        const float inside = 1 - across * across - down * down;
        if (inside > 0) sum += ball.peak * inside * inside;
      }
      *field++ = sum;
    }
  }
}

inline void compare(const float* heat, float level, std::uint64_t* bits, int count) {
  for (int x = 0; x < count; ++x) {
    if (x % 64 == 0) bits[x / 64] = 0;
    bits[x / 64] |= static_cast<std::uint64_t>(heat[x] > level) << (x % 64);
  }
}

}  // namespace brazier::plain
