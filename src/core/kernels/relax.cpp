#include "core/kernels/relax.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/relax.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void relax(const Couplings& couplings, const Plane<float>& now, float stride, Plane<float>& before) {
  const auto [width, height] = now.size();
  const std::ptrdiff_t down = now.stride();
  const float* left = couplings.left[0];
  const float* right = couplings.right[0];
  const float* above = couplings.above[0];
  const float* below = couplings.below[0];
  const float* constant = couplings.constant[0];
  const float* in = now[0];
  float* out = before[0];
  for (int y = 1; y + 1 < height; ++y) {
    for (std::ptrdiff_t at = y * down; at < y * down + width; at += lanes()) {
      const Floats across = load(left + at) * load(in + at - 1) + load(right + at) * load(in + at + 1);
      const Floats along = load(above + at) * load(in + at - down) + load(below + at) * load(in + at + down);
      store(mix(load(out + at), load(constant + at) + across + along, all(stride)), out + at);
    }
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(relax);
void relax(const Couplings& couplings, const Plane<float>& now, float stride, Plane<float>& before) {
  HWY_DYNAMIC_DISPATCH(relax)(couplings, now, stride, before);
}

}  // namespace brazier::kernels
#endif
