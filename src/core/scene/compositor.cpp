#include "core/scene/compositor.h"

#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

#include "core/kernels/blend.h"
#include "core/paint/fuel_paint.h"

namespace brazier {

void gather_flames(const Picture& picture, const Frame& frame, Firelight& firelight) {
  firelight.clear();
  for (std::size_t i = 0; i < frame.layers.size(); ++i)
    firelight.add(picture.layers[i].look, frame.layers[i], picture.opacity_of(frame, i));
}

Compositor::Compositor(const Picture& picture)
    : picture_{&picture},
      pixels_{picture.size.width, 1},
      sums_{picture.size.width, picture.adds_light ? 5 : 4},
      layer_sums_{sums_} {
  painters_.reserve(picture.layers.size());
  for (const Picture::Layer& layer : picture.layers) painters_.emplace_back(layer.look);
  if (picture.bends_or_lights()) firelight_.emplace(picture.size, picture.tile);
  if (picture.lights) surfaces_.assign(picture.layers.size() + 1, {picture.size, picture.tile});
  if (!picture.bends) return;
  haze_.emplace(firelight_->flames().size(), picture.size, picture.clock, picture.tile);
  end_of_scenery_ = picture.end_of_scenery();
  haze_reach_ = static_cast<int>(std::ceil(picture.haze.most() * Haze::reach * picture.size.height));
  scenery_.resize(picture.size.width, static_cast<int>(std::bit_ceil(2U * haze_reach_ + 2)));
}

const Plane<float>& Compositor::row(const Frame& frame, int y) {
  assert(frame.layers.size() == painters_.size());
  if (y == 0) begin(frame);
  haze_ ? bend_scenery(frame, y) : lay_backdrop(frame, y);
  lay_layers(frame, end_of_scenery_, painters_.size(), y);
  return sums_;
}

void Compositor::begin(const Frame& frame) {
  if (!firelight_) return;
  gather_flames(*picture_, frame, *firelight_);
  if (haze_)
    haze_->stir(firelight_->flames(), frame.seconds, static_cast<float>(picture_->haze.at(frame.seconds)), false);
  if (!picture_->lights) return;
  ambience_ = frame.backdrop ? Ambience{*frame.backdrop} : Ambience{};
  firelight_->spread(static_cast<float>(picture_->light.at(frame.seconds)) * ambience_.share_of_fire);
  light_y_ = -1;
}

const kernels::LightRow& Compositor::light_at(int y) {
  if (y != light_y_) light_ = firelight_->row(y);
  light_y_ = y;
  return light_;
}

void Compositor::lay_backdrop(const Frame& frame, int y) {
  const int width = picture_->size.width;
  // Unless the picture is composite, its one layer has the background in its colours.
  const Color back = picture_->is_composite ? picture_->background : Color{};
  const float alpha = static_cast<float>(back.a) / 255;
  const std::array<std::uint8_t, 5> channels{back.r, back.g, back.b, 255, 255};
  for (int i = 0; i < sums_.height(); ++i)
    std::fill_n(sums_[i], width + Plane<float>::margin / 2, static_cast<float>(channels[i]) / 255 * alpha);
  if (!frame.backdrop || !picture_->has_backdrop) return;

  const auto read = [&](int row, std::uint32_t* out) {
    std::memcpy(out, &(*frame.backdrop)[sizeof(Color) * area({width, row})], sizeof(Color) * width);
  };
  picture_->lights ? surfaces_.back().light_row(y, read, light_at(y), ambience_.half_bright, pixels_[0])
                   : read(y, pixels_[0]);
  kernels::cover_row(pixels_[0], 1, sums_);
}

void Compositor::bend_scenery(const Frame& frame, int y) {
  const int last_row = picture_->size.height - 1;
  for (int ahead = y == 0 ? 0 : y + haze_reach_; ahead <= std::min(y + haze_reach_, last_row); ++ahead) {
    lay_backdrop(frame, ahead);
    lay_layers(frame, 0, end_of_scenery_, ahead);
    kernels::resolve_row(sums_, scenery_[ahead % scenery_.height()]);
  }
  kernels::bend_row(scenery_, y, last_row, haze_reach_, haze_->row(y), sums_);
}

void Compositor::lay_layers(const Frame& frame, std::size_t begin, std::size_t end, int y) {
  for (std::size_t i = begin; i < end; ++i) {
    const float opacity = picture_->opacity_of(frame, i);
    if (opacity == 0) continue;
    if (picture_->adds_light || (picture_->lights && frame.layers[i].fuel)) {
      lay_in_parts(frame, i, y, opacity);
    } else {
      painters_[i].paint_row(frame.layers[i], y, bytes());
      kernels::blend_row(pixels_[0], opacity, picture_->layers[i].look.blend, sums_);
    }
  }
}

/// Smoke covers, flames may add, and drawn fuel may be lit.
void Compositor::lay_in_parts(const Frame& frame, std::size_t layer, int y, float opacity) {
  const LayerFrame& own = frame.layers[layer];
  const Look& look = picture_->layers[layer].look;
  layer_sums_.fill(0);
  if (look.smoke) {
    painters_[layer].paint_smoke(own, y, bytes());
    kernels::cover_row(pixels_[0], 1, layer_sums_);
  }
  painters_[layer].paint_flames(own, y, bytes());
  kernels::cover_row(pixels_[0], 1 - picture_->layers[layer].additive, layer_sums_);
  if (own.fuel) {
    const auto read = [&](int row, std::uint32_t* out) {
      std::fill_n(out, picture_->size.width, 0);
      paint_fuel(look, own, row, reinterpret_cast<std::uint8_t*>(out));
    };
    // It was drawn in its own colours, and not photographed by the backdrop's light.
    picture_->lights ? surfaces_[layer].light_row(y, read, light_at(y), Ambience{}.half_bright, pixels_[0])
                     : read(y, pixels_[0]);
    kernels::cover_row(pixels_[0], 1, layer_sums_);
  }
  kernels::merge_row(layer_sums_, opacity, look.blend, sums_);
}

}  // namespace brazier
