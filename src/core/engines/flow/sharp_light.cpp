#include "core/engines/flow/sharp_light.h"

#include <algorithm>
#include <cmath>

namespace brazier {
namespace {

/// The spline that enlarges a level rings a little, outside a flame too. This much is cut off.
constexpr float ringing = 0.01F;

/// A fainter tongue within each, which begins at this heat and soon fades. It gives the inside of a large flame edges
/// as crisp as its outside has.
constexpr float inner_heat = 0.22F;
constexpr kernels::Shine inner_shine{0.26F, 40, 1.7F};
/// The outer tongue gives up this share of its light for it.
constexpr float inner_cost = 0.15F;

/// From 0 to 1. A small canvas has no room for fine lines, so they come in as it grows.
double room_on(const Stage& stage) { return std::clamp((stage.grid.height - 360.0) / 720, 0.0, 1.0); }

/// A sheet that is seen edge on is brighter, which draws its folds and streaks as fine lines.
kernels::Relief relief_for(const FlowKeys& keys, const FlameSpace& space, double room, double lines) {
  constexpr double half_slope_in_tongues = 3.5;
  return {.inset = static_cast<float>(0.8 * room),
          .flat_gain = static_cast<float>(1 - 0.22 * lines),
          .steep_gain = static_cast<float>(1 + 0.75 * lines),
          .half_slope = static_cast<float>(half_slope_in_tongues / (keys.tongues * space.cells_per_height())),
          .bend = 6};
}

}  // namespace

SharpLight::SharpLight(FlameSpace& space, const FlowKeys& keys, const Stage& stage)
    : space_{&space},
      tile_{stage.tile},
      lines_{static_cast<float>(keys.buffers > 1 ? room_on(stage) * std::min(1.0, 0.4 + keys.detail) : 0)},
      relief_{relief_for(keys, space, room_on(stage), lines_)},
      level_{space.canvas()},
      gain_{space.canvas()},
      soften_{space.canvas(), 1.5, stage.tile},
      level_enlarger_{space.canvas(), stage.grid, stage.tile},
      gain_enlarger_{level_enlarger_},
      rows_{stage.grid.width, 2} {}

void SharpLight::set_brightness(const Plane<float>& brightness) {
  in_space_ = brightness;
  space_->to_canvas(in_space_, brightness_);
}

void SharpLight::add(const HeatBuffer& buffer, const kernels::Shine& shine, Plane<float>& field) {
  buffer.read(in_space_);
  space_->to_canvas(in_space_, heat_);
  const int width = heat_.width();
  const int height = heat_.height();
  for (int y = 0; y < height; ++y) extend_row(heat_[y], width, 1, tile_);
  for (int y = 0; y < height; ++y) {
    kernels::find_relief(heat_[std::max(y - 1, 0)], heat_[y], heat_[std::min(y + 1, height - 1)], brightness_[y],
                         relief_, level_[y], gain_[y], {0, width});
  }
  soften_.apply(gain_, gain_);

  const auto rows_of = [width](const Plane<float>& plane) {
    return [&plane, width](int y, float* row) { std::copy_n(plane[y], width, row); };
  };
  const kernels::Shine outer{shine.weight * (1 - inner_cost * lines_), shine.rim, shine.hollow};
  const kernels::Shine inner{shine.weight * inner_shine.weight * lines_, inner_shine.rim, inner_shine.hollow};
  level_enlarger_.restart();
  gain_enlarger_.restart();
  for (int y = 0; y < field.height(); ++y) {
    const Columns hot = level_enlarger_.sparse_row(y, rows_of(level_), rows_[0]);
    if (hot.empty()) continue;
    gain_enlarger_.row(y, rows_of(gain_), rows_[1]);
    kernels::add_cut_shine(rows_[0], ringing, outer, rows_[1], field[y], hot);
    if (lines_ > 0) kernels::add_cut_shine(rows_[0], inner_heat, inner, rows_[1], field[y], hot);
  }
}

/// Folds and inner tongues add light. Where sheets are many it would pass 1, and all be one flat colour, so it is given
/// a shoulder, as a film has.
void SharpLight::finish(Plane<float>& field) const {
  if (lines_ == 0) return;
  const float knee = 1 - 0.35F * std::sqrt(lines_);
  for (int y = 0; y < field.height(); ++y) {
    const Columns lit = kernels::columns_not_zero(field[y], field.width());
    kernels::roll_off(knee, 1.37F, field[y] + lit.begin, lit.count());
  }
}

}  // namespace brazier
