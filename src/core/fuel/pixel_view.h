#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "brazier/color.h"
#include "core/grid/box.h"

namespace brazier {

/// Someone else's pixels: RGBA with straight alpha, in rows from the top.
struct PixelView {
  const std::uint8_t* bytes = nullptr;
  Size size;
  std::ptrdiff_t stride = 0;  ///< bytes from one row to the next

  [[nodiscard]] const std::uint8_t* row(int y) const { return bytes + y * stride; }

  [[nodiscard]] Color at(int x, int y) const {
    const std::uint8_t* pixel = row(y) + x * sizeof(Color);
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
  }

  [[nodiscard]] PixelView part(const Box& box) const {
    return {row(box.top) + box.left * sizeof(Color), box.size(), stride};
  }

  /// A row is all alike if it equals itself moved by one, and the C library compares fast.
  [[nodiscard]] bool is_flat(int y) const {
    return std::memcmp(row(y), row(y) + sizeof(Color), (size.width - 1) * sizeof(Color)) == 0;
  }
};

inline bool is_clear(const PixelView& picture) {
  return box_where(picture.size, [&](int x, int y) { return picture.at(x, y).a != 0; }).empty();
}

}  // namespace brazier
