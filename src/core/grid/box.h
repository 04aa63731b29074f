#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "brazier/recipe.h"

namespace brazier {

/// A place or an extent: x, then y.
using Pair = std::array<double, 2>;

constexpr Pair pair_of(Size size) { return {1.0 * size.width, 1.0 * size.height}; }
constexpr int longer_side(Size size) { return std::max(size.width, size.height); }

/// A rectangle of pixels or cells. `right` and `bottom` are one past it.
struct Box {
  static Box whole(Size size) { return {0, 0, size.width, size.height}; }
  static Box at(int left, int top, Size size) { return {left, top, left + size.width, top + size.height}; }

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

  /// What both hold.
  [[nodiscard]] Box within(const Box& other) const {
    const Box both{std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                   std::min(bottom, other.bottom)};
    return both.right > both.left && both.bottom > both.top ? both : Box{};
  }

  friend bool operator==(const Box&, const Box&) = default;
};

/// The box around the places where `is_set(x, y)`. Rows for which `is_blank(y)` are not searched.
Box box_where(Size size, const auto& is_set, const auto& is_blank) {
  Box box;
  for (int y = 0; y < size.height; ++y) {
    if (is_blank(y)) continue;
    int first = 0;
    while (first < size.width && !is_set(first, y)) ++first;
    if (first == size.width) continue;
    int end = size.width;
    while (end > box.right && !is_set(end - 1, y)) --end;
    box = box.joined({first, y, std::max(end, first + 1), y + 1});
  }
  return box;
}

Box box_where(Size size, const auto& is_set) {
  return box_where(size, is_set, [](int /*y*/) { return false; });
}

/// The box around the pixels that are not `blank`.
template <class Pixel>
Box box_around(std::span<const Pixel> pixels, int width, Pixel blank) {
  const auto row = [&](int y) { return pixels.data() + std::ptrdiff_t{y} * width; };
  // A row is all alike if it equals itself moved by one, and the C library compares fast.
  const auto is_blank = [&](int y) {
    return *row(y) == blank && std::memcmp(row(y), row(y) + 1, (width - 1) * sizeof(Pixel)) == 0;
  };
  return box_where(
      {width, static_cast<int>(pixels.size() / width)}, [&](int x, int y) { return row(y)[x] != blank; }, is_blank);
}

}  // namespace brazier
