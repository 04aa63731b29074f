#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <vector>

#include "brazier/recipe.h"

namespace brazier {

/// Keeps whole vectors within one cache line.
template <class T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  CacheLineAllocator() = default;
  template <class U>
  explicit CacheLineAllocator(const CacheLineAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
  friend bool operator==(CacheLineAllocator, CacheLineAllocator) = default;
};

/// A grid of numbers, zero at first, with slack around each row so that kernels need no tail loops: a kernel may read
/// and write from `margin` elements before a row to `margin` elements past its width rounded up to a multiple of
/// `block`. What the slack holds means nothing unless its owner has just filled it.
template <class T>
class Plane {
 public:
  static constexpr int block = 64;
  static constexpr int margin = block / 2;

  Plane() = default;
  Plane(int width, int height) { resize(width, height); }
  explicit Plane(Size size) : Plane{size.width, size.height} {}

  /// Keeps the contents if the size is the same, and the memory if it is no larger.
  void resize(int width, int height) {
    if (width == width_ && height == height_) return;
    width_ = width;
    height_ = height;
    stride_ = (width + block - 1) / block * block + block;
    elements_.assign(static_cast<std::size_t>(stride_ * height + block), T{});
  }

  void fill(T value) { std::fill(elements_.begin(), elements_.end(), value); }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Size size() const { return {width_, height_}; }
  /// Elements from one row to the next.
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }

  T* operator[](int y) { return elements_.data() + block + y * stride_; }
  const T* operator[](int y) const { return elements_.data() + block + y * stride_; }

 private:
  int width_ = 0;
  int height_ = 0;
  std::ptrdiff_t stride_ = 0;
  std::vector<T, CacheLineAllocator<T>> elements_;
};

/// From 0 up to `count`, for an index below 0 too.
template <std::signed_integral Index>
constexpr Index wrapped(Index index, std::type_identity_t<Index> count) {
  return (index % count + count) % count;
}

/// Fills `reach` elements of slack on each side of a row: with the other end when `wrap`, or else with its own ends.
template <class T>
void extend_row(T* row, int width, int reach, bool wrap) {
  for (int i = 1; i <= reach; ++i) {
    row[-i] = row[wrap ? wrapped(-i, width) : 0];
    row[width - 1 + i] = row[wrap ? wrapped(i - 1, width) : width - 1];
  }
}

constexpr std::size_t area(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

}  // namespace brazier
