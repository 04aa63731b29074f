#pragma once

#include <array>
#include <cstdint>

#include "brazier/color.h"

namespace brazier::kernels {

/// 256 colours, held both whole and channel by channel: byte permutes want the second.
class ColorTable {
 public:
  void set(int index, Color color) {
    colors[index] = color;
    channels[0][index] = color.r;
    channels[1][index] = color.g;
    channels[2][index] = color.b;
    channels[3][index] = color.a;
  }

  std::array<Color, 256> colors{};
  std::array<std::array<std::uint8_t, 256>, 4> channels{};
};

/// Pixel x of `rgba` = table[indices[x]]. Touches exactly `count` of each, so any buffer will do.
void look_up(const std::uint8_t* indices, const ColorTable& table, std::uint8_t* rgba, int count);

/// Pixel x of `rgba` = table[256 * rows[x] + columns[x]]. Touches exactly `count` of each.
void look_up_pairs(const std::uint8_t* rows, const std::uint8_t* columns, const Color* table, std::uint8_t* rgba,
                   int count);

}  // namespace brazier::kernels
