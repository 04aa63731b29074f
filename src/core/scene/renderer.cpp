#include "core/scene/renderer.h"

#include <cassert>
#include <cstring>

#include "core/grid/sampling.h"
#include "core/kernels/blend.h"
#include "core/scene/passes.h"

namespace brazier {

Renderer::Renderer(const Picture& picture) : picture_{&picture} {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Compositor& Renderer::compositor() { return compositor_ ? *compositor_ : compositor_.emplace(*picture_); }

PassPainter& Renderer::pass_painter() {
  if (!pass_painter_) pass_painter_ = std::make_unique<PassPainter>(*picture_);
  return *pass_painter_;
}

void Renderer::paint_rgba(const Frame& frame, std::span<std::uint8_t> rgba) {
  const auto [width, height] = picture_->size;
  assert(rgba.size() == sizeof(Color) * area(picture_->size));
  if (picture_->is_composite) return resolve(frame, kernels::resolve_row, rgba);
  Painter& only = compositor().painter(0);
  for (int y = 0; y < height; ++y) only.paint_row(frame.layers.front(), y, &rgba[sizeof(Color) * area({width, y})]);
}

void Renderer::paint_premultiplied(const Frame& frame, std::span<std::uint8_t> rgba) {
  resolve(frame, kernels::resolve_premultiplied_row, rgba);
}

void Renderer::paint_linear(const Frame& frame, std::span<float> rgba) {
  pass_painter().paint_linear(frame, compositor(), rgba);
}

void Renderer::paint_pass(const Frame& frame, Pass pass, std::span<float> rgba) {
  pass_painter().paint(frame, pass, rgba);
}

void Renderer::resolve(const Frame& frame, void (*resolve_row)(const Plane<float>&, std::uint32_t*),
                       std::span<std::uint8_t> rgba) {
  const auto [width, height] = picture_->size;
  pixels_.resize(width, 1);
  for (int y = 0; y < height; ++y) {
    resolve_row(compositor().row(frame, y), pixels_[0]);
    std::memcpy(&rgba[sizeof(Color) * area({width, y})], pixels_[0], width * sizeof(Color));
  }
}

void Renderer::paint_shades(const Frame& frame, std::span<std::uint8_t> shades) {
  const auto [width, height] = picture_->size;
  for (int y = 0; y < height; ++y) {
    std::uint8_t* row = &shades[area({width, y})];
    std::copy_n(compositor().painter(0).shade_row(frame.layers.front(), y), width, row);
    for (std::size_t i = 1; i < frame.layers.size(); ++i)
      std::transform(row, row + width, compositor().painter(i).shade_row(frame.layers[i], y), row,
                     [](auto a, auto b) { return std::max(a, b); });
  }
}

void Renderer::trace(const Frame& frame, Shapes& shapes, const RingObserver& observe) {
  shapes.bands.resize(picture_->bands.size());
  shapes.layers.resize(picture_->layers.size());
  for (std::size_t i = 0; i < shapes.bands.size(); ++i) shapes.bands[i].color = picture_->bands[i].color;
  for (std::size_t i = 0; i < shapes.layers.size(); ++i) {
    const Picture::Layer& layer = picture_->layers[i];
    if (i == tracers_.size()) tracers_.emplace_back(layer.recipe, layer.look);
    // Before its start a layer has no rings, and so needs no change of opacity.
    shapes.layers[i] = {layer.end_band, static_cast<float>(layer.look.opacity.at(frame.layers[i].seconds)),
                        layer.look.blend};
    tracers_[i].trace(frame.layers[i],
                      std::span{shapes.bands}.subspan(layer.first_band, layer.end_band - layer.first_band), observe);
  }
}

const HeatMap& Renderer::field(const Frame& frame) {
  if (frame.layers.size() == 1) return frame.layers.front().field;
  const auto is_coarser = [](const LayerFrame& a, const LayerFrame& b) {
    return area(a.field.size()) < area(b.field.size());
  };
  const Size finest = std::max_element(frame.layers.begin(), frame.layers.end(), is_coarser)->field.size();
  hottest_.values.resize(finest.width, finest.height);
  hottest_.values.fill(0);
  for (const LayerFrame& layer : frame.layers)
    for_each_over(hottest_.values, layer.field.size(),
                  [&](float& most, int x, int y) { most = std::max(most, layer.field.at(x, y)); });
  return hottest_;
}

}  // namespace brazier
