#include "core/scene/passes.h"

#include <cassert>

#include "core/light/radiance.h"

namespace brazier {
namespace {

std::uint8_t unit_to_byte(float value) {
  return static_cast<std::uint8_t>((static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 510) + 1) / 2);
}

/// Reinhard's curve on the strongest channel, which keeps the hue. It reaches white at 12.
LinearRgb rolled_off(LinearRgb light) {
  const float strongest = std::max({light[0], light[1], light[2]});
  if (strongest == 0) return light;
  const float shown = strongest * (1 + strongest / 144) / (1 + strongest);
  for (float& channel : light) channel *= shown / strongest;
  return light;
}

}  // namespace

PassPainter::PassPainter(const Picture& picture)
    : bare_{picture.recipe, Picture::Behind::nothing_at_all},
      is_sprite_{!picture.has_backdrop && !picture.layers.front().look.stage.overflow} {}

void PassPainter::paint(const Frame& frame, Pass pass, std::span<float> rgba) {
  assert(rgba.size() == 4 * area(bare_.size));
  switch (pass) {
    case Pass::emission: return emission().paint(frame, rgba);
    case Pass::light: return paint_light(frame, rgba);
    case Pass::haze: return paint_haze(frame, rgba);
    case Pass::motion: return (motion_ ? *motion_ : motion_.emplace(bare_)).paint(frame, rgba);
    case Pass::normal: return paint_normals(frame, rgba);
  }
}

Emission& PassPainter::emission() { return emission_ ? *emission_ : emission_.emplace(bare_); }

Firelight& PassPainter::firelight(const Frame& frame) {
  Firelight& firelight = firelight_ ? *firelight_ : firelight_.emplace(bare_.size, bare_.tile);
  gather_flames(bare_, frame, firelight);
  return firelight;
}

void PassPainter::paint_linear(const Frame& frame, Compositor& colors, std::span<float> rgba) {
  emission().paint(frame, rgba, Emission::Part::beyond_paint);
  const Srgb& srgb = Srgb::curve();
  float* pixel = rgba.data();
  for (int y = 0; y < bare_.size.height; ++y) {
    const Plane<float>& sums = colors.row(frame, y);
    for (int x = 0; x < bare_.size.width; ++x, pixel += 4) {
      const float alpha = sums[3][x];
      pixel[3] = 0;
      if (alpha < 1e-6F) continue;
      const float kept = alpha_in_light(alpha);
      for (int i = 0; i < 3; ++i) pixel[i] += srgb.linear(sums[i][x] / alpha) * kept;
      pixel[3] = sums[sums.height() - 1][x] / alpha * kept;
    }
  }
}

void PassPainter::paint_light(const Frame& frame, std::span<float> rgba) {
  Firelight& light = firelight(frame);
  light.spread(static_cast<float>(bare_.light.at(frame.seconds)));
  if (is_sprite_) light.fade_to_edges();
  float* pixel = rgba.data();
  for (int y = 0; y < bare_.size.height; ++y) {
    const kernels::LightRow row = light.row(y);
    for (int x = 0; x < bare_.size.width; ++x, pixel += 4) {
      for (int i = 0; i < 3; ++i) pixel[i] = std::max(row.rgb[i][x], 0.0F);
      pixel[3] = 1;
    }
  }
}

void PassPainter::paint_haze(const Frame& frame, std::span<float> rgba) {
  const Plane<float>& flames = firelight(frame).flames();
  Haze& haze = haze_ ? *haze_ : haze_.emplace(flames.size(), bare_.size, bare_.clock, bare_.tile);
  haze.stir(flames, frame.seconds, static_cast<float>(bare_.haze.at(frame.seconds)), is_sprite_);
  float* pixel = rgba.data();
  for (int y = 0; y < bare_.size.height; ++y) {
    const kernels::HazeRow row = haze.row(y);
    const float* heat = haze.heat_row(y);
    for (int x = 0; x < bare_.size.width; ++x, pixel += 4) {
      pixel[0] = row.across[x];
      pixel[1] = 0 - row.down[x];
      pixel[2] = std::clamp(heat[x], 0.0F, 1.0F);
      pixel[3] = 1;
    }
  }
}

void PassPainter::paint_normals(const Frame& frame, std::span<float> rgba) {
  Compositor& colors = compositor_ ? *compositor_ : compositor_.emplace(bare_);
  Relief& relief = relief_ ? *relief_ : relief_.emplace(bare_.size, bare_.tile);
  for (int y = 0; y < bare_.size.height; ++y) relief.take_row(y, colors.row(frame, y));
  relief.paint_normals(rgba);
}

void encode_pass(Pass pass, std::span<const float> values, float scale, std::span<std::uint8_t> rgba) {
  assert(values.size() == rgba.size());
  const Srgb& srgb = Srgb::curve();
  const float half = pass == Pass::normal ? 0.5F : scale > 0 ? 0.5F / scale : 0;
  for (std::size_t at = 0; at < values.size(); at += 4) {
    const LinearRgb given{values[at], values[at + 1], values[at + 2]};
    std::uint8_t* pixel = &rgba[at];
    pixel[3] = unit_to_byte(values[at + 3]);
    if (pass == Pass::emission || pass == Pass::light) {
      const LinearRgb light = pass == Pass::emission ? rolled_off(given) : given;
      for (int i = 0; i < 3; ++i) pixel[i] = srgb.byte(light[i]);
      pixel[3] = 255;
    } else {
      for (int i = 0; i < 2; ++i) pixel[i] = unit_to_byte(0.5F + half * given[i]);
      pixel[2] = unit_to_byte(pass == Pass::normal ? 0.5F + half * given[2] : given[2]);
    }
  }
}

}  // namespace brazier
