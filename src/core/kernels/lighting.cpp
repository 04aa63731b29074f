#include "core/kernels/lighting.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/lighting.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/pixels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

HWY_INLINE Floats height_of(const std::uint32_t* pixels) {
  const Pixels here = hn::LoadU(u32, pixels);
  return (channel_of<8>(here) + all(0.06F)) * channel_of<24>(here);
}

/// Above 1 where the surface falls away towards the light.
HWY_INLINE Floats facing(const SurfaceRows& surface, const LightRow& light, int x) {
  const Floats left = height_of(surface.here + x - surface.reach);
  const Floats right = height_of(surface.here + x + surface.reach);
  const Floats above = height_of(surface.above + x);
  const Floats below = height_of(surface.below + x);
  const Floats rise = (right - left) * load(light.across + x) + (below - above) * load(light.down + x);
  return clamp(all(1) - all(3.5F) * rise / (left + right + above + below + all(0.02F)), all(0.3F), all(2.5F));
}

HWY_INLINE void add_weighted(Pixels pixels, Floats weight, Floats& red, Floats& green, Floats& blue, Floats& alpha) {
  const Floats share = channel_of<24>(pixels) * weight;
  red += channel_of<0>(pixels) * share;
  green += channel_of<8>(pixels) * share;
  blue += channel_of<16>(pixels) * share;
  alpha += share;
}

}  // namespace

void light_row(const SurfaceRows& surface, const LightRow& light, float half_bright, std::uint32_t* out, int count) {
  for (int x = 0; x < count; x += lanes()) {
    const Pixels pixels = hn::LoadU(u32, surface.here + x);
    // Squares are near enough to linear light, and their roots give the same bytes back.
    const auto squared = [](Floats value) { return value * value; };
    const Floats red = squared(channel_of<0>(pixels));
    const Floats green = squared(channel_of<8>(pixels));
    const Floats blue = squared(channel_of<16>(pixels));
    const Floats grey = red * all(0.25F) + green * all(0.65F) + blue * all(0.1F);
    // Half of a colour is taken to be the old light's, as the blue of a night is. Even black gives a little back.
    const Floats half = all(0.5F) * facing(surface, light, x) / (grey + all(half_bright));
    const auto reflected = [&](Floats own, const float* lit) {
      return hn::Max(load(lit + x), all(0)) * ((own + grey) * half + all(0.012F));
    };
    const Floats more_red = reflected(red, light.rgb[0]);
    const Floats more_green = reflected(green, light.rgb[1]);
    const Floats more_blue = reflected(blue, light.rgb[2]);
    // What is bright already has no room to gain, and takes the light's colour instead. It loses what the light lacks,
    // or orange on grey would be pink.
    const Floats most = hn::Max(hn::Max(more_red, more_green), hn::Max(more_blue, all(1e-12F)));
    const Floats per_most = all(1) / most;
    const auto shown = [&](Floats own, Floats more) {
      const Floats lack = all(1) - more * per_most;
      return hn::Sqrt((own + more) / (all(1) + most + all(2) * most * lack * lack * lack)) * all(255);
    };
    hn::StoreU(packed(shown(red, more_red), shown(green, more_green), shown(blue, more_blue)) |
                   (pixels & hn::Set(u32, 0xFF000000)),
               u32, out + x);
  }
}

void bend_row(const Plane<std::uint32_t>& ring, int y, int last_row, int reach, const HazeRow& haze,
              Plane<float>& sums) {
  const int in_ring = ring.height() - 1;
  const Floats top = all(static_cast<float>(y > reach ? y - reach : 0));
  const Floats bottom = all(static_cast<float>(y + reach < last_row ? y + reach : last_row));
  const Floats rightmost = all(static_cast<float>(ring.width() - 1));
  const auto start_of = [&](Floats row) {
    return (truncated(row) & hn::Set(i32, in_ring)) * hn::Set(i32, static_cast<int>(ring.stride()));
  };
  for (int x = 0; x < ring.width(); x += lanes()) {
    Floats red = all(0);
    Floats green = all(0);
    Floats blue = all(0);
    Floats alpha = all(0);
    if (x + lanes() <= haze.bent.begin || x >= haze.bent.end) {
      add_weighted(hn::LoadU(u32, ring[y & in_ring] + x), all(1), red, green, blue, alpha);
    } else {
      const Floats across = clamp(columns_from(x) + load(haze.across + x), all(0), rightmost);
      const Floats down = clamp(all(static_cast<float>(y)) + load(haze.down + x), top, bottom);
      const Ints left = truncated(across);
      const Floats right_share = across - hn::ConvertTo(f32, left);
      const Floats lower_share = down - hn::ConvertTo(f32, truncated(down));
      const auto add_row = [&](Floats row, Floats share) {
        const Ints at = start_of(row) + left;
        add_weighted(hn::GatherIndex(u32, ring[0], at), share * (all(1) - right_share), red, green, blue, alpha);
        add_weighted(hn::GatherIndex(u32, ring[0] + 1, at), share * right_share, red, green, blue, alpha);
      };
      add_row(down, all(1) - lower_share);
      add_row(down + all(1), lower_share);
    }
    store(red, sums[0] + x);
    store(green, sums[1] + x);
    store(blue, sums[2] + x);
    for (int row = 3; row < sums.height(); ++row) store(alpha, sums[row] + x);
  }
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(light_row);
void light_row(const SurfaceRows& surface, const LightRow& light, float half_bright, std::uint32_t* out, int count) {
  HWY_DYNAMIC_DISPATCH(light_row)(surface, light, half_bright, out, count);
}

HWY_EXPORT(bend_row);
void bend_row(const Plane<std::uint32_t>& ring, int y, int last_row, int reach, const HazeRow& haze,
              Plane<float>& sums) {
  HWY_DYNAMIC_DISPATCH(bend_row)(ring, y, last_row, reach, haze, sums);
}

}  // namespace brazier::kernels
#endif
