#include "core/scene/emission.h"

#include "core/light/radiance.h"
#include "core/paint/fuel_paint.h"

namespace brazier {

Emission::Emission(const Picture& picture)
    : picture_{&picture}, pixels_{picture.size.width, 1}, heat_{picture.size.width, 1} {
  for (const Picture::Layer& layer : picture.layers) {
    painters_.emplace_back(layer.look);
    enlargers_.emplace_back(layer.look.stage.grid, picture.size, layer.look.stage.tile);
  }
}

void Emission::paint(const Frame& frame, std::span<float> rgba, Part part) {
  const auto [width, height] = picture_->size;
  auto* bytes = reinterpret_cast<std::uint8_t*>(pixels_[0]);
  for (int y = 0; y < height; ++y) {
    float* row = &rgba[4 * area({width, y})];
    std::fill_n(row, 4 * width, 0.0F);
    for (std::size_t i = 0; i < painters_.size(); ++i) {
      const float opacity = picture_->opacity_of(frame, i);
      if (opacity == 0) continue;
      const Look& look = picture_->layers[i].look;
      if (i > 0 && look.smoke && look.blend == Blend::normal) {
        painters_[i].paint_smoke(frame.layers[i], y, bytes);
        hide(opacity, row);
      }
      add_flames(frame, i, y, part, row);
      if (!frame.layers[i].fuel) continue;
      std::fill_n(pixels_[0], width, Color{});
      paint_fuel(look, frame.layers[i], y, bytes);
      hide(opacity, row);
    }
  }
}

/// Unlike the painter's, it goes on past 1. Null where the shades say all that there is.
const float* Emission::heat_row(const LayerFrame& frame, std::size_t layer, int y) {
  if (frame.field.is_whole() || picture_->layers[layer].look.style != Style::smooth) return nullptr;
  if (y == 0) enlargers_[layer].restart();
  enlargers_[layer].row(y, rows_of(frame.field.values), heat_[0]);
  return heat_[0];
}

void Emission::add_flames(const Frame& frame, std::size_t layer, int y, Part part, float* rgba) {
  const LayerFrame& own = frame.layers[layer];
  const Look& look = picture_->layers[layer].look;
  const std::uint8_t* shades = painters_[layer].paint_flames(own, y, reinterpret_cast<std::uint8_t*>(pixels_[0]));
  const float* heat = heat_row(own, layer, y);
  const Look::Exposure exposure = look.exposure_at(own.seconds);
  const float per_shade = 1 / static_cast<float>(look.last_shade);
  const float opacity = picture_->opacity_of(frame, layer);
  const float cover = look.blend == Blend::normal ? 1 - picture_->layers[layer].additive : 0;
  const float of_paint = part == Part::all ? 1 : 0;
  const Srgb& srgb = Srgb::curve();
  for (int x = 0; x < picture_->size.width; ++x, rgba += 4) {
    const Color color = pixels_[0][x];
    if (color.a == 0) continue;
    // A spark has a shade, but no heat.
    float shade = shades[x];
    if (heat != nullptr) shade = std::max(shade - 0.5F, (heat[x] - exposure.low) * exposure.shades_per_heat);
    const LinearRgb painted = light_of(color, srgb);
    const LinearRgb beyond = light_beyond(painted, shade * per_shade);
    const float alpha = opacity * alpha_in_light(static_cast<float>(color.a) / 255);
    for (int i = 0; i < 3; ++i) rgba[i] = rgba[i] * (1 - alpha * cover) + opacity * (of_paint * painted[i] + beyond[i]);
    rgba[3] += alpha * (1 - rgba[3]);
  }
}

void Emission::hide(float opacity, float* rgba) {
  for (int x = 0; x < picture_->size.width; ++x, rgba += 4) {
    const float seen = 1 - opacity * static_cast<float>(pixels_[0][x].a) / 255;
    for (int i = 0; i < 4; ++i) rgba[i] *= seen;
  }
}

}  // namespace brazier
