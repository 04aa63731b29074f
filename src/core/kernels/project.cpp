#include "core/kernels/project.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/project.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

/// One coordinate of a Bézier curve, as a polynomial.
class Cubic {
 public:
  Cubic(float start, float control1, float control2, float end)
      : constant_{start},
        linear_{3 * (control1 - start)},
        square_{3 * (control2 - control1) - linear_},
        cube_{end - start - linear_ - square_} {}

  [[nodiscard]] HWY_INLINE Floats at(Floats t) const {
    return all(constant_) + t * (all(linear_) + t * (all(square_) + t * all(cube_)));
  }
  [[nodiscard]] HWY_INLINE Floats slope(Floats t) const {
    return all(linear_) + t * (all(2 * square_) + t * all(3 * cube_));
  }

 private:
  float constant_;
  float linear_;
  float square_;
  float cube_;
};

void project(Point start, const Segment& segment, Projection& batch) {
  const Cubic across{start.x, segment.control1.x, segment.control2.x, segment.end.x};
  const Cubic down{start.y, segment.control1.y, segment.control2.y, segment.end.y};
  const Floats tiny = all(1e-12F);
  for (int i = 0; i < Projection::size; i += lanes()) {
    const Floats x = load(&batch.x[i]);
    const Floats y = load(&batch.y[i]);
    Floats t = load(&batch.t[i]);
    Floats dx = across.slope(t);
    Floats dy = down.slope(t);
    t = saturate(t + ((x - across.at(t)) * dx + (y - down.at(t)) * dy) / (dx * dx + dy * dy + tiny));

    dx = across.slope(t);
    dy = down.slope(t);
    const Floats scale = all(1) / hn::Sqrt(dx * dx + dy * dy + tiny);
    const Floats miss_x = x - across.at(t);
    const Floats miss_y = y - down.at(t);
    store(t, &batch.t[i]);
    store(hn::Neg(dy) * scale, &batch.normal_x[i]);
    store(dx * scale, &batch.normal_y[i]);
    store((dx * miss_y - dy * miss_x) * scale, &batch.offset[i]);
    store(miss_x * miss_x + miss_y * miss_y, &batch.squared_distance[i]);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(project);
void project(Point start, const Segment& segment, Projection& batch) {
  HWY_DYNAMIC_DISPATCH(project)(start, segment, batch);
}

}  // namespace brazier::kernels
#endif
