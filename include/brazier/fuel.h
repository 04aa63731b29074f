#pragma once

#include <cstdint>
#include <vector>

namespace brazier {

/// What burns, as a picture that is stretched over the whole canvas. It may have any size; the canvas's own is best
/// when the fuel is drawn. Rows run from the top and have no padding.
struct Fuel {
  int width = 0;
  int height = 0;
  /// One byte a pixel: 0 does not burn and 255 burns fully.
  std::vector<std::uint8_t> mask;
  /// Empty, or three bytes a pixel (R, G, B) for `fuel.draw = "image"`. The mask is their alpha.
  std::vector<std::uint8_t> colors;
};

}  // namespace brazier
