#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace brazier {

/// Pixels as a GIF's image data: the size of a code, and then blocks of LZW (Welch, 1984). Each is below 2^`bits`.
/// Most of a fire's are 0, and runs of those take next to no time; giflib spends longer on them than the fire takes.
std::string gif_lzw(std::span<const std::uint8_t> pixels, int bits);

}  // namespace brazier
