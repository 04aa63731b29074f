#include "core/kernels/combust.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/combust.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

Blocks lay_fuel(const FuelColumn& fuel, Blocks blocks, float* out) {
  return fill_vectors(blocks, [=](int y) HWY_ATTR {
    const Floats inside = saturate((load(fuel.thickness + y) - all(fuel.depth)) * all(fuel.sharpness));
    const Floats laid = load(fuel.amount + y) * inside;
    store(laid, out + y);
    return laid;
  });
}

void roughen(const Patches& patches, const NoiseColumn& noise, Blocks blocks, float* fuel) {
  for_vectors(blocks, [=](int y) HWY_ATTR {
    const Floats amount = load(fuel + y);
    const Floats patch = all(patches.level) + load(noise, y, 4) - all(patches.bite) * (all(1) - amount);
    store(clamp(patch, all(0), all(patches.top)) * hn::Min(all(1), amount + amount), fuel + y);
  });
}

std::array<Blocks, 2> burn(const Combustion& given, const float* fuel, std::array<Blocks, 2> blocks, float* flame,
                           float* smoke) {
  const Combustion rates = given;
  const auto spared_at = [&](int y) HWY_ATTR {
    const Floats spared = load(rates.spared + y) * all(rates.spared_here);
    return rates.open == nullptr ? spared : spared * load(rates.open + y);
  };
  const auto thinned_at = [&](int y) HWY_ATTR {
    const Floats kept = all(rates.smoke_kept) - load(smoke + y) * all(rates.crowding);
    return positive(load(smoke + y) * kept - all(rates.smoke_lost));
  };
  std::array<Blocks, 2> held{};
  for_vectors(blocks[0], [&](int y) HWY_ATTR {
    const Floats spared = spared_at(y);
    const Floats burnt = hn::Min(load(flame + y), all(rates.burnt));
    const Floats left = load(flame + y) - burnt;
    const Floats lack = positive(all(1) - left);
    const Floats gained = all(rates.soot) * burnt * lack * lack + all(rates.fumes) * load(fuel + y);
    const Floats new_flame = (left + positive(load(fuel + y) - left) * all(rates.catching)) * spared;
    const Floats new_smoke = (thinned_at(y) + gained) * spared;
    store(new_flame, flame + y);
    store(new_smoke, smoke + y);
    held[0] |= block_unless_zero(new_flame, y);
    held[1] |= block_unless_zero(new_smoke, y);
  });
  held[1] |= fill_vectors(blocks[1] & ~blocks[0], [&](int y) HWY_ATTR {
    const Floats new_smoke = thinned_at(y) * spared_at(y);
    store(new_smoke, smoke + y);
    return new_smoke;
  });
  return held;
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(lay_fuel);
Blocks lay_fuel(const FuelColumn& fuel, Blocks blocks, float* out) {
  return HWY_DYNAMIC_DISPATCH(lay_fuel)(fuel, blocks, out);
}

HWY_EXPORT(roughen);
void roughen(const Patches& patches, const NoiseColumn& noise, Blocks blocks, float* fuel) {
  HWY_DYNAMIC_DISPATCH(roughen)(patches, noise, blocks, fuel);
}

HWY_EXPORT(burn);
std::array<Blocks, 2> burn(const Combustion& combustion, const float* fuel, std::array<Blocks, 2> blocks, float* flame,
                           float* smoke) {
  return HWY_DYNAMIC_DISPATCH(burn)(combustion, fuel, blocks, flame, smoke);
}

}  // namespace brazier::kernels
#endif
