#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace brazier::kernels {

struct StencilTap {
  std::ptrdiff_t offset;  ///< from the cell being written
  std::uint16_t weight;
};

struct Stencil {
  std::span<const StencilTap> taps;  ///< the weights add up to at most 256, so that sums fit 16 bits
  int divisor = 1;
  int cooling = 0;
  int top = 255;
};

/// out[x] = clamp(floor(weighted sum of the taps around in[x] / divisor) - cooling, 0, top)
void average_row(const std::uint8_t* in, const Stencil& stencil, std::uint8_t* out, int count);

}  // namespace brazier::kernels
