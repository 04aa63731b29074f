#pragma once

#include <cstdint>

namespace brazier {

/// An sRGB colour with straight (not premultiplied) alpha, laid out as a pixel is: R, G, B, A.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 0;

  friend bool operator==(Color, Color) = default;
};

}  // namespace brazier
