// What the kernels that light a sheet of flame share. See lanes-inl.h.

#if defined(BRAZIER_KERNELS_SHINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BRAZIER_KERNELS_SHINE_INL_H
#undef BRAZIER_KERNELS_SHINE_INL_H
#else
#define BRAZIER_KERNELS_SHINE_INL_H
#endif

#include "core/kernels/advect.h"
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

/// With its weight.
HWY_INLINE Floats shine_of(Floats heat, const Shine& shine) {
  return all(shine.weight) * (heat * all(1 + shine.rim) / (all(1) + all(shine.rim) * heat) - all(shine.hollow) * heat);
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
