#include "core/kernels/arithmetic.h"

#include <cfloat>
#include <cmath>

#include "core/grid/portable_math.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/arithmetic.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

HWY_INLINE Floats apply(Operation operation, Floats a, Floats b, Floats c) {
  switch (operation) {
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::abs: return hn::Abs(a);
    case Operation::min: return hn::Min(a, b);
    case Operation::max: return hn::Max(a, b);
    case Operation::sqrt: return hn::Sqrt(hn::Max(a, all(0)));
    case Operation::clamp: return clamp(a, b, c);
    case Operation::mix: return mix(a, b, c);
    default: break;
  }
  // Between equal edges, 0 / 0 would be NaN, which instruction sets clamp differently.
  const Floats ratio = (c - a) / (b - a);
  const Floats share = saturate(hn::IfThenZeroElse(hn::IsNaN(ratio), ratio));
  return share * share * (all(3) - all(2) * share);
}

HWY_INLINE double apply_slowly(Operation operation, double a, double b) {
  if (operation == Operation::power) return power(a, b);
  return operation == Operation::sin ? sine_of_turns(a / (2 * pi)) : cosine_of_turns(a / (2 * pi));
}

}  // namespace

void calculate(Operation operation, const std::array<const float*, 3>& operands, float* out, int count) {
  const float* a = operands[0];
  const float* b = operands[1];
  const float* c = operands[2];
  if (operation == Operation::power || operation == Operation::sin || operation == Operation::cos) {
    for (int x = 0; x < count; ++x) {
      const bool as_before = x > 0 && a[x] == a[x - 1] && b[x] == b[x - 1];
      const double result = as_before ? out[x - 1] : apply_slowly(operation, a[x], b[x]);
      out[x] = std::abs(result) <= FLT_MAX ? static_cast<float>(result) + 0.0F : 0;
    }
    return;
  }
  for (int x = 0; x < count; x += lanes()) {
    const Floats result = apply(operation, load(a + x), load(b + x), load(c + x));
    // Adding 0 turns -0 into 0, on which Min and Max differ between instruction sets.
    store(hn::IfThenElseZero(hn::Abs(result) <= all(FLT_MAX), result + all(0)), out + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(calculate);
void calculate(Operation operation, const std::array<const float*, 3>& operands, float* out, int count) {
  HWY_DYNAMIC_DISPATCH(calculate)(operation, operands, out, count);
}

}  // namespace brazier::kernels
#endif
