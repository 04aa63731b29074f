#include "core/kernels/falloff.h"

#include <cmath>

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/falloff.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void add_ball(const Ball& ball, Plane<float>& field) {
  const auto within = [](float position, int size) {
    return static_cast<int>(std::clamp(std::ceil(position), 0.0F, static_cast<float>(size)));
  };
  const int left = within(ball.x - ball.reach_x, field.width());
  const int right = within(ball.x + ball.reach_x, field.width());
  const int bottom = within(ball.y + ball.reach_y, field.height());
  for (int y = within(ball.y - ball.reach_y, field.height()); y < bottom; ++y) {
    const float down = (static_cast<float>(y) - ball.y) / ball.reach_y;
    float* row = field[y];
    for (int x = left; x < right; x += lanes()) {
      const Floats column = columns_from(x);
      const Floats across = (column - all(ball.x)) * all(1 / ball.reach_x);
      const Floats inside = hn::Max(all(1 - down * down) - across * across, all(0));
      const Floats added =
          hn::IfThenElseZero(column < all(static_cast<float>(right)), inside * inside * all(ball.peak));
      store(load(row + x) + added, row + x);
    }
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(add_ball);
void add_ball(const Ball& ball, Plane<float>& field) { HWY_DYNAMIC_DISPATCH(add_ball)(ball, field); }

}  // namespace brazier::kernels
#endif
