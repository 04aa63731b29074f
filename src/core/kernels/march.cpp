#include "core/kernels/march.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/march.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

HWY_INLINE Floats optical_depth(const Absorption& absorption, Floats smoke) {
  const Floats thin = hn::Min(smoke, all(absorption.edge));
  return (smoke - thin) * all(absorption.density) + thin * all(absorption.haze);
}

}  // namespace

// These take copies, so that the compiler knows that no store changes them.

void march_flame(Emission emission, Between flame, Between warmth, Blocks blocks, Rays rays) {
  const Floats edge = all(emission.edge);
  const Floats width = all(emission.skin_width);
  const Floats tiny = all(1e-6F);
  const Floats lag = all(emission.smoothing / 2);
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const Floats here = load(flame, y);
    const std::array last{load(rays.flame[0] + y), load(rays.flame[1] + y), load(rays.flame[2] + y),
                          load(rays.flame[3] + y)};
    store(here, rays.flame[0] + y);
    const Floats near = mix(last[2], last[1], lag);
    const Floats far = mix(last[3], last[2], lag);
    if (hn::AllTrue(f32, hn::Max(hn::Max(near, far), here) <= edge)) return;
    const Floats inwards = hn::Max(here, last[0]) - last[2];
    const Floats slope = hn::Max(hn::Abs(far - near), inwards * lag * all(0.75F));
    const Floats a = positive(near - edge);
    const Floats b = positive(far - edge);
    // The mean slope of t^2 from a to b, times the share of the way that lies inside the flame, as one fraction.
    const Floats both = (a + width) * (b + width);
    const Floats rise = (a * (b + width) + b * (a + width)) * width * (hn::Abs(b - a) + tiny);
    const Floats skin = rise / (both * both * (slope + tiny)) * all(emission.skin);
    const Floats body = positive(here - edge);
    const Floats heat = load(warmth, y);
    const Floats shine = (skin * heat + all(emission.body) * body * body) * (heat + all(emission.cold));
    const Floats clearness = load(rays.clearness + y);
    store(load(rays.light + y) + clearness * shine, rays.light + y);
    const Floats opacity = hn::Min(skin * all(emission.opacity) + body * all(emission.veil), all(1));
    const Floats hidden = hn::IfThenElseZero(clearness > tiny, clearness * opacity);
    store(clearness - hidden, rays.clearness + y);
    if (rays.depth != nullptr) store(load(rays.depth + y) + hidden * all(rays.here), rays.depth + y);
  });
}

void march_smoke(Absorption absorption, SmokeColumn column, Blocks blocks, Rays rays) {
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const Floats smoke = load(column.smoke, y);
    const Floats depth = optical_depth(absorption, smoke);
    if (hn::AllTrue(f32, depth == all(0))) return;
    const Floats alpha = hn::Min(depth / (all(1) + depth * all(0.5F)), all(1));
    const Floats seen = (all(1) - load(rays.alpha + y)) * alpha;
    const Floats clearness = load(rays.clearness + y);
    if (absorption.embers > 0) {
      const Floats heat = load(column.warmth, y);
      store(
          load(rays.light + y) + clearness * alpha * (all(absorption.embers) * heat * heat + all(absorption.afterglow)),
          rays.light + y);
    }
    const Floats hidden = hn::IfThenElseZero(clearness > all(1e-6F), clearness * alpha);
    store(clearness - hidden, rays.clearness + y);
    if (rays.depth != nullptr) store(load(rays.depth + y) + hidden * all(rays.here), rays.depth + y);
    store(load(rays.alpha + y) + seen, rays.alpha + y);
    store(load(rays.daylight + y) + seen * load(column.sunlit, y) / (smoke + all(1e-12F)), rays.daylight + y);
  });
}

Blocks unfinished(const float* values, float end, float tolerance, Blocks blocks) {
  return fill_vectors(blocks,
                      [=](int y) HWY_ATTR { return positive(hn::Abs(load(values + y) - all(end)) - all(tolerance)); });
}

void emboss(const Relief& relief, const Between& mean_depth, Blocks blocks, const Rays& rays) {
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const Floats cover = all(1) - load(rays.clearness + y);
    const Floats proud = (load(mean_depth, y) * cover - load(rays.depth + y)) * all(relief.scale);
    const Floats eased = proud / (all(1) + hn::Abs(proud));
    store(load(rays.light + y) * (all(1) + eased * all(relief.flame)), rays.light + y);
    store(load(rays.daylight + y) * (all(1) + eased * all(relief.smoke)), rays.daylight + y);
  });
}

void develop(const Exposure& exposure, const Between& glow, Blocks blocks, const Rays& rays) {
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const Floats firelight = positive(load(rays.alpha + y) - load(rays.daylight + y) * all(0.6F));
    const Floats shone = load(rays.light + y);
    const Floats squared = shone * shone;
    // Faint flame would lie on a sky like a red film. This narrows the band in which it is half seen.
    const Floats toe = all(exposure.toe);
    const Floats light =
        shone * (squared + all(1e-12F) + shone * toe * all(0.5F)) / (squared + toe * toe + all(1e-12F)) +
        firelight * load(glow, y) * all(exposure.glow);
    const Floats exposed = light + light * light * all(0.25F);
    store(exposed / (all(1) + exposed), rays.light + y);
    const Floats dimming = (load(rays.alpha + y) + all(1e-6F)) * (all(1) + light * all(exposure.glare));
    store(saturate(load(rays.daylight + y) / dimming), rays.daylight + y);
  });
}

void cast_shadow(const float* smoke, const Absorption& absorption, Blocks blocks, float* depth, float* out,
                 std::ptrdiff_t soon) {
  for_vectors(blocks, [=](int y) HWY_ATTR {
    hwy::Prefetch(smoke + soon + y);
    hwy::Prefetch(out + soon + y);
    const Floats half = optical_depth(absorption, load(smoke + y)) * all(0.5F);
    const Floats halfway = load(depth + y) + half;
    store(load(smoke + y) / (all(1) + halfway), out + y);
    store(halfway + half, depth + y);
  });
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(march_flame);
void march_flame(const Emission& emission, const Between& flame, const Between& warmth, Blocks blocks,
                 const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(march_flame)(emission, flame, warmth, blocks, rays);
}

HWY_EXPORT(march_smoke);
void march_smoke(const Absorption& absorption, const SmokeColumn& column, Blocks blocks, const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(march_smoke)(absorption, column, blocks, rays);
}

HWY_EXPORT(unfinished);
Blocks unfinished(const float* values, float end, float tolerance, Blocks blocks) {
  return HWY_DYNAMIC_DISPATCH(unfinished)(values, end, tolerance, blocks);
}

HWY_EXPORT(emboss);
void emboss(const Relief& relief, const Between& mean_depth, Blocks blocks, const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(emboss)(relief, mean_depth, blocks, rays);
}

HWY_EXPORT(develop);
void develop(const Exposure& exposure, const Between& glow, Blocks blocks, const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(develop)(exposure, glow, blocks, rays);
}

HWY_EXPORT(cast_shadow);
void cast_shadow(const float* smoke, const Absorption& absorption, Blocks blocks, float* depth, float* out,
                 std::ptrdiff_t soon) {
  HWY_DYNAMIC_DISPATCH(cast_shadow)(smoke, absorption, blocks, depth, out, soon);
}

}  // namespace brazier::kernels
#endif
