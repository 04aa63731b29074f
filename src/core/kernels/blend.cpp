#include "core/kernels/blend.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/blend.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

HWY_INLINE void blend_channel(Floats color, Floats alpha, Floats both, Blend blend, float* sum) {
  const Floats top = color * alpha;
  const Floats behind = load(sum);
  const Floats hidden = blend == Blend::normal ? alpha : blend == Blend::screen ? top : all(0);
  store(hn::Min(top + behind * (all(1) - hidden), both), sum);
}

}  // namespace

void blend_row(const std::uint32_t* rgba, float opacity, Blend blend, Plane<float>& sums) {
  for (int x = 0; x < sums.width(); x += lanes()) {
    const auto pixels = hn::LoadU(u32, rgba + x);
    const Floats alpha = hn::Max(channel_of<24>(pixels) * all(opacity), all(faintest));
    const Floats both = alpha + load(sums[3] + x) * (all(1) - alpha);
    blend_channel(channel_of<0>(pixels), alpha, both, blend, sums[0] + x);
    blend_channel(channel_of<8>(pixels), alpha, both, blend, sums[1] + x);
    blend_channel(channel_of<16>(pixels), alpha, both, blend, sums[2] + x);
    store(both, sums[3] + x);
  }
}

void cover_row(const std::uint32_t* rgba, float cover, Plane<float>& sums) {
  for (int x = 0; x < sums.width(); x += lanes()) {
    const Pixels pixels = hn::LoadU(u32, rgba + x);
    const Floats alpha = hn::Max(channel_of<24>(pixels), all(faintest));
    const Floats both = alpha + load(sums[3] + x) * (all(1) - alpha);
    const Floats seen = all(1) - alpha * all(cover);
    const auto lay = [&](Floats color, float* sum) { store(hn::Min(color * alpha + load(sum) * seen, both), sum); };
    lay(channel_of<0>(pixels), sums[0] + x);
    lay(channel_of<8>(pixels), sums[1] + x);
    lay(channel_of<16>(pixels), sums[2] + x);
    if (sums.height() > 4) lay(all(cover), sums[4] + x);
    store(both, sums[3] + x);
  }
}

void merge_row(const Plane<float>& layer, float opacity, Blend blend, Plane<float>& sums) {
  for (int x = 0; x < sums.width(); x += lanes()) {
    const Floats alpha = load(layer[3] + x) * all(opacity);
    const Floats cover = load(layer[layer.height() - 1] + x) * all(opacity);
    const Floats both = alpha + load(sums[3] + x) * (all(1) - alpha);
    for (int i = 0; i < 3; ++i) {
      const Floats top = load(layer[i] + x) * all(opacity);
      const Floats hidden = blend == Blend::normal ? cover : blend == Blend::screen ? top : all(0);
      store(hn::Min(top + load(sums[i] + x) * (all(1) - hidden), both), sums[i] + x);
    }
    if (sums.height() > 4) store(cover + load(sums[4] + x) * (all(1) - cover), sums[4] + x);
    store(both, sums[3] + x);
  }
}

void resolve_row(const Plane<float>& sums, std::uint32_t* rgba) {
  for (int x = 0; x < sums.width(); x += lanes()) {
    const Floats red = load(sums[0] + x);
    const Floats green = load(sums[1] + x);
    const Floats blue = load(sums[2] + x);
    const Floats brightest = hn::Max(hn::Max(red, green), hn::Max(blue, all(faintest)));
    const Floats alpha = hn::Max(load(sums[sums.height() - 1] + x), brightest);
    const Floats scale = all(255) / alpha;
    hn::StoreU(packed(red * scale, green * scale, blue * scale, alpha * all(255)), u32, rgba + x);
  }
}

void resolve_premultiplied_row(const Plane<float>& sums, std::uint32_t* rgba) {
  for (int x = 0; x < sums.width(); x += lanes()) {
    const auto bytes_of = [&](int row) { return load(sums[row] + x) * all(255); };
    hn::StoreU(packed(bytes_of(0), bytes_of(1), bytes_of(2), bytes_of(sums.height() - 1)), u32, rgba + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(blend_row);
void blend_row(const std::uint32_t* rgba, float opacity, Blend blend, Plane<float>& sums) {
  HWY_DYNAMIC_DISPATCH(blend_row)(rgba, opacity, blend, sums);
}

HWY_EXPORT(cover_row);
void cover_row(const std::uint32_t* rgba, float cover, Plane<float>& sums) {
  HWY_DYNAMIC_DISPATCH(cover_row)(rgba, cover, sums);
}

HWY_EXPORT(merge_row);
void merge_row(const Plane<float>& layer, float opacity, Blend blend, Plane<float>& sums) {
  HWY_DYNAMIC_DISPATCH(merge_row)(layer, opacity, blend, sums);
}

HWY_EXPORT(resolve_premultiplied_row);
void resolve_premultiplied_row(const Plane<float>& sums, std::uint32_t* rgba) {
  HWY_DYNAMIC_DISPATCH(resolve_premultiplied_row)(sums, rgba);
}

HWY_EXPORT(resolve_row);
void resolve_row(const Plane<float>& sums, std::uint32_t* rgba) { HWY_DYNAMIC_DISPATCH(resolve_row)(sums, rgba); }

}  // namespace brazier::kernels
#endif
