#include "core/trace/tracer.h"

#include <utility>

#include "core/fuel/fuel_mask.h"
#include "core/paint/overlay.h"

namespace brazier {
namespace {

/// A coarse field is first enlarged as paint enlarges it, so that its outlines are as smooth as the painted ones.
Size fine_grid(const Stage& stage) {
  constexpr double pixels_a_sample = 2;
  constexpr double most_samples_a_cell = 8;
  const auto factor = static_cast<int>(std::min(std::ceil(stage.cell / pixels_a_sample), most_samples_a_cell));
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
  const std::size_t flames = look_->levels.size();
  shapes.bands.resize(flames + (frame.overlay != nullptr ? 1 : 0));
  for (std::size_t i = 0; i < flames; ++i) {
    shapes.bands[i].color = look_->band_colors[i];
    outline(heat_, look_->levels[i], shapes.bands[i]);
  }
  if (frame.overlay == nullptr) return;
  fuel_.resize(look_->stage.canvas.width, look_->stage.canvas.height);
  sample_fuel(frame.overlay->picture(), fuel_);
  shapes.bands.back().color = look_->fuel_color;
  // A band has one colour for the whole clip, so fuel that fades is either there or not.
  outline(fuel_, frame.overlay_opacity < 0.5F ? 1 : 0.5F, shapes.bands.back());
}

void Tracer::outline(const Plane<float>& heat, float level, Band& band) {
  isolines_.trace(heat, level, look_->stage.canvas, rings_);
  band.segments.clear();
  band.ring_ends = rings_.ends;
  for (std::size_t i = 0; i < rings_.ends.size(); ++i) {
    Point last = rings_.ring(i).back();
    for (const Point point : rings_.ring(i)) band.segments.push_back({std::exchange(last, point), point, point});
  }
}

}  // namespace brazier
