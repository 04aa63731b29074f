#include "core/kernels/march.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/march.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

void march_flame(const Emission& emission, const Between& flame, const Between& warmth, Columns cells,
                 const Rays& rays) {
  const Floats edge = all(emission.edge);
  const Floats width = all(emission.skin_width);
  const Floats tiny = all(1e-6F);
  for (int y = cells.begin; y < cells.end; y += lanes()) {
    const Floats near = load(rays.flame + y);
    const Floats far = load(flame, y);
    store(far, rays.flame + y);
    const Floats a = positive(near - edge);
    const Floats b = positive(far - edge);
    // The mean slope of t^2 from a to b, times the share of the way that lies inside the flame, as one fraction.
    const Floats both = (a + width) * (b + width);
    const Floats rise = (a * (b + width) + b * (a + width)) * width * (hn::Abs(b - a) + tiny);
    const Floats skin = rise / (both * both * (hn::Abs(far - near) + tiny)) * all(emission.skin);
    const Floats heat = load(warmth, y);
    const Floats shine = (skin * heat + all(emission.body) * b * b) * (heat + all(emission.cold));
    const Floats clearness = load(rays.clearness + y);
    store(load(rays.light + y) + clearness * shine, rays.light + y);
    const Floats hidden = clearness * skin * all(emission.opacity) + clearness * b * all(emission.veil);
    store(positive(clearness - hn::IfThenElseZero(clearness > tiny, hidden)), rays.clearness + y);
  }
}

void march_smoke(const Absorption& absorption, const SmokeColumn& column, Columns cells, const Rays& rays) {
  for (int y = cells.begin; y < cells.end; y += lanes()) {
    const Floats depth = positive(load(column.smoke, y) - all(absorption.edge)) * all(absorption.density);
    if (hn::AllTrue(f32, depth == all(0))) continue;
    const Floats alpha = hn::Min(depth / (all(1) + depth * all(0.5F)), all(1));
    const Floats seen = (all(1) - load(rays.alpha + y)) * alpha;
    const Floats clearness = load(rays.clearness + y);
    if (absorption.embers > 0) {
      const Floats heat = load(column.warmth, y);
      store(load(rays.light + y) + clearness * alpha * all(absorption.embers) * heat * heat, rays.light + y);
    }
    store(clearness - hn::IfThenElseZero(clearness > all(1e-6F), clearness * alpha), rays.clearness + y);
    store(load(rays.alpha + y) + seen, rays.alpha + y);
    store(load(rays.daylight + y) + seen * load(column.daylight, y), rays.daylight + y);
  }
}

void develop(const Exposure& exposure, const Between& glow, Columns cells, const Rays& rays) {
  for (int y = cells.begin; y < cells.end; y += lanes()) {
    const Floats firelight = positive(load(rays.alpha + y) - load(rays.daylight + y) * all(0.6F));
    const Floats light = load(rays.light + y) + firelight * load(glow, y) * all(exposure.glow);
    const Floats exposed = light + light * light * all(0.25F);
    store(exposed / (all(1) + exposed), rays.light + y);
    const Floats dimming = (load(rays.alpha + y) + all(1e-6F)) * (all(1) + light * all(exposure.glare));
    store(saturate(load(rays.daylight + y) / dimming), rays.daylight + y);
  }
}

void cast_shadow(const float* smoke, float density, Blocks blocks, float* depth, float* out) {
  for_vectors(blocks, [=](int y) HWY_ATTR {
    const Floats half = load(smoke + y) * all(density / 2);
    const Floats halfway = load(depth + y) + half;
    store(all(1) / (all(1) + halfway), out + y);
    store(halfway + half, depth + y);
  });
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(march_flame);
void march_flame(const Emission& emission, const Between& flame, const Between& warmth, Columns cells,
                 const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(march_flame)(emission, flame, warmth, cells, rays);
}

HWY_EXPORT(march_smoke);
void march_smoke(const Absorption& absorption, const SmokeColumn& column, Columns cells, const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(march_smoke)(absorption, column, cells, rays);
}

HWY_EXPORT(develop);
void develop(const Exposure& exposure, const Between& glow, Columns cells, const Rays& rays) {
  HWY_DYNAMIC_DISPATCH(develop)(exposure, glow, cells, rays);
}

HWY_EXPORT(cast_shadow);
void cast_shadow(const float* smoke, float density, Blocks blocks, float* depth, float* out) {
  HWY_DYNAMIC_DISPATCH(cast_shadow)(smoke, density, blocks, depth, out);
}

}  // namespace brazier::kernels
#endif
