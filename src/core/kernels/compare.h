#pragma once

#include <cstdint>
#include <span>

namespace brazier::kernels {

/// Sets bit x % 64 of bits[i * stride + x / 64] where heat[x] > levels[i], and clears the rest of each last word.
void compare_row(const float* heat, std::span<const float> levels, std::uint64_t* bits, std::size_t stride, int count);

}  // namespace brazier::kernels
