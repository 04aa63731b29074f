#include "core/trace/tracer.h"

#include "core/fuel/fuel_mask.h"
#include "core/paint/overlay.h"

namespace brazier {
namespace {

/// A coarse field is first enlarged as paint enlarges it, so that its outlines are as smooth as the painted ones.
Size fine_grid(const Stage& stage) {
  constexpr double pixels_a_sample = 2;
  const auto factor = static_cast<int>(std::ceil(stage.cell / pixels_a_sample));
  return {stage.grid.width * factor, stage.grid.height * factor};
}

}  // namespace

Tracer::Tracer(const Recipe& recipe, const Look& look)
    : look_{&look}, keys_{recipe}, fine_{fine_grid(look.stage)}, enlarger_{look.stage.grid, fine_, look.stage.tile} {}

void Tracer::trace(const Frame& frame, Shapes& shapes) {
  heat_.resize(fine_.width, fine_.height);
  enlarger_.restart();
  for (int y = 0; y < fine_.height; ++y) {
    enlarger_.row(
        y, [&](int source, float* row) { frame.field.read_row(source, row); }, heat_[y]);
  }
  const Size canvas = look_->stage.canvas;
  const std::span<const Rings> rings = isolines_.trace(heat_, look_->levels, canvas);
  const std::size_t flames = look_->levels.size();
  shapes.bands.resize(flames + (frame.overlay != nullptr ? 1 : 0));
  for (std::size_t i = 0; i < flames; ++i) {
    shapes.bands[i].color = look_->band_colors[i];
    fitter_.fit(rings[i], {canvas, static_cast<float>(keys_.tolerance), heat_, look_->levels, i}, shapes.bands[i]);
  }
  if (frame.overlay == nullptr) return;
  fuel_.resize(canvas.width, canvas.height);
  sample_fuel(frame.overlay->picture(), fuel_);
  shapes.bands.back().color = look_->fuel_color;
  // A band has one colour for the whole clip, so fuel that fades is either there or not.
  const std::array level{frame.overlay_opacity < 0.5F ? 1 : 0.5F};
  fitter_.fit(isolines_.trace(fuel_, level, canvas).front(), {canvas, static_cast<float>(keys_.fuel_tolerance())},
              shapes.bands.back());
}

}  // namespace brazier
