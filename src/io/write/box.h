#pragma once

#include <algorithm>
#include <span>

#include "brazier/recipe.h"

namespace brazier {

/// A rectangle of pixels. `right` and `bottom` are one past it.
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] bool empty() const { return right <= left; }
  [[nodiscard]] Size size() const { return {right - left, bottom - top}; }
  [[nodiscard]] bool holds(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }

  [[nodiscard]] Box joined(const Box& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
};

/// The box around the pixels that are not `blank`.
template <class Pixel>
Box box_around(std::span<const Pixel> pixels, int width, Pixel blank) {
  const auto shows = [blank](Pixel pixel) { return pixel != blank; };
  Box box;
  for (int y = 0; !pixels.empty(); ++y, pixels = pixels.subspan(width)) {
    const std::span<const Pixel> row = pixels.first(width);
    const auto left = static_cast<int>(std::find_if(row.begin(), row.end(), shows) - row.begin());
    if (left == width) continue;
    box = box.joined({left, y, static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), shows)), y + 1});
  }
  return box;
}

}  // namespace brazier
