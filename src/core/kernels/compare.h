#pragma once

#include <cstdint>

namespace brazier::kernels {

/// Sets bit x % 64 of word x / 64 where heat[x] > level, and clears the rest of the last word.
void compare_row(const float* heat, float level, std::uint64_t* bits, int count);

}  // namespace brazier::kernels
