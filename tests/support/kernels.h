#pragma once

#include <algorithm>
#include <random>

#include "core/grid/plane.h"
#include "support/fires.h"

namespace brazier::kernels {

/// Tries a kernel on every instruction set, and at widths around those of the vectors.
class Kernels : public testing::Test {
 protected:
  static void at_every_width(const auto& check) {
    test::on_every_target([&] {
      for (const int width : {1, 2, 7, 16, 31, 33, 64, 65, 150}) {
        SCOPED_TRACE(width);
        check(width);
      }
    });
  }

  int whole(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }
  float real(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }

  /// With a little of the slack filled too.
  template <class T>
  Plane<T> noise(int width, int height, float low, float high) {
    Plane<T> plane{width, height};
    for (int y = 0; y < height; ++y)
      std::generate(plane[y] - 3, plane[y] + width + 3, [&] { return static_cast<T>(real(low, high)); });
    return plane;
  }

  Plane<std::uint32_t> random_pixels(int width, int height) {
    Plane<std::uint32_t> plane{width, height};
    for (int y = 0; y < height; ++y)
      std::generate(plane[y] - 3, plane[y] + width + 3, [&] { return static_cast<std::uint32_t>(random_()); });
    return plane;
  }

  template <class T>
  static void expect_row(const T* row, int width, const auto& wanted) {
    for (int x = 0; x < width; ++x) ASSERT_EQ(row[x], wanted(x)) << "column " << x;
  }

 private:
  std::mt19937 random_{1};
};

}  // namespace brazier::kernels
