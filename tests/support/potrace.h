#pragma once

// libpotrace, the peer that our curves are held against. It is under the GPL, so only tests and benchmarks link it.

#include <potracelib.h>

#include <climits>
#include <memory>
#include <vector>

#include "core/grid/plane.h"

namespace brazier::test {

/// All of a plane that is above a level, as potrace takes it.
class PotraceBitmap {
 public:
  PotraceBitmap(const Plane<float>& heat, float level)
      : size_{heat.size()}, words_a_row_{(size_.width + bits - 1) / bits}, words_(area({words_a_row_, size_.height})) {
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        words_[y * words_a_row_ + x / bits] |= potrace_word{heat[y][x] > level} << (bits - 1 - x % bits);
      }
    }
  }

  struct Traced {
    int segments = 0;  ///< its corner, which is two lines, counts as one
    double area = 0;   ///< inside the pixels' outlines
  };

  [[nodiscard]] Traced trace(double tolerance) {
    const std::unique_ptr<potrace_param_t, decltype(&potrace_param_free)> options{potrace_param_default(),
                                                                                  potrace_param_free};
    options->opttolerance = tolerance;
    const potrace_bitmap_t bitmap{size_.width, size_.height, words_a_row_, words_.data()};
    const std::unique_ptr<potrace_state_t, decltype(&potrace_state_free)> state{potrace_trace(options.get(), &bitmap),
                                                                                potrace_state_free};
    Traced traced;
    for (const potrace_path_t* path = state->plist; path != nullptr; path = path->next) {
      traced.segments += path->curve.n;
      traced.area += path->sign == '+' ? path->area : -path->area;
    }
    return traced;
  }

 private:
  static constexpr int bits = sizeof(potrace_word) * CHAR_BIT;

  Size size_;
  int words_a_row_;
  std::vector<potrace_word> words_;
};

}  // namespace brazier::test
