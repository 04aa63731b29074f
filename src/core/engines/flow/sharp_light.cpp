#include "core/engines/flow/sharp_light.h"

#include <algorithm>
#include <cmath>

namespace brazier {
namespace {

/// The spline that enlarges a level rings a little, outside a flame too. This much is cut off.
constexpr float ringing = 0.01F;

/// Between them the smoothing, the blur and the spline carry a cell this many rows.
constexpr int smear = 5;

/// A fainter tongue within each, which begins at this heat and soon fades. It gives the inside of a large flame edges
/// as crisp as its outside has.
constexpr float inner_heat = 0.22F;
constexpr kernels::Shine inner_shine{0.26F, 40, 1.7F};
/// The outer tongue gives up this share of its light for it.
constexpr float inner_cost = 0.15F;

/// From 0 to 1. A small canvas has no room for fine lines, so they come in as it grows.
double room_on(const Stage& stage) { return std::clamp((stage.grid.height - 360.0) / 720, 0.0, 1.0); }

/// A sheet that is seen edge on is brighter, which draws its folds and streaks as fine lines.
kernels::EdgeRelief relief_for(const FlowKeys& keys, const FlameSpace& space, double room, double lines) {
  constexpr double half_slope_in_tongues = 3.5;
  return {.inset = static_cast<float>(0.8 * room),
          .flat_gain = static_cast<float>(1 - 0.22 * lines),
          .steep_gain = static_cast<float>(1 + 0.75 * lines),
          .half_slope = static_cast<float>(half_slope_in_tongues / (keys.tongues * space.cells_per_height())),
          .bend = 6};
}

/// Heat falls in stairs, one for each step that it has risen. Only a smooth flame shows them, and a triangle that is
/// about two stairs wide evens them out.
std::vector<float> stair_weights(const FlowKeys& keys, const FlameSpace& space, double step_seconds) {
  constexpr double rise_near_fuel = 0.8;
  if (keys.settled_skin() == 0) return {};
  const auto stair = static_cast<int>(std::ceil(rise_near_fuel * keys.speed * step_seconds * space.cells_per_height()));
  std::vector<float> weights;
  for (int row = 1 - stair; row < stair; ++row)
    weights.push_back(static_cast<float>(stair - std::abs(row)) / static_cast<float>(stair * stair));
  return weights;
}

}  // namespace

SharpLight::SharpLight(FlameSpace& space, const FlowKeys& keys, const Stage& stage, double step_seconds)
    : space_{&space},
      tile_{stage.tile},
      lines_{static_cast<float>(keys.buffers > 1 ? room_on(stage) * std::min(1.0, 0.4 + keys.detail) : 0)},
      relief_{relief_for(keys, space, room_on(stage), lines_)},
      stair_weights_{stair_weights(keys, space, step_seconds)},
      stair_rows_(stair_weights_.size()),
      stairs_{space.size()},
      in_stairs_(space.size().height),
      heat_{space.canvas()},
      level_{space.canvas()},
      gain_{space.canvas()},
      hot_(space.canvas().height),
      near_{hot_},
      level_enlarger_{space.canvas(), stage.grid, stage.tile},
      gain_enlarger_{level_enlarger_},
      rows_{stage.grid.width, 2} {}

void SharpLight::set_brightness(const Plane<float>& brightness) {
  in_space_ = brightness;
  space_->to_canvas(in_space_, brightness_);
}

void SharpLight::read_heat(const HeatBuffer& buffer) {
  if (stair_weights_.empty() && space_->is_upright()) return buffer.read(heat_, hot_);
  buffer.read(stairs_, in_stairs_);
  const auto [width, height] = stairs_.size();
  const auto count = static_cast<int>(stair_rows_.size());
  if (count == 0) in_space_ = stairs_;
  in_space_.resize(width, height);
  for (int y = 0; y < height && count > 0; ++y) {
    for (int i = 0; i < count; ++i) stair_rows_[i] = stairs_[std::clamp(y + i - count / 2, 0, height - 1)];
    kernels::weighted_sum(stair_rows_, stair_weights_, 0, in_space_[y], {0, width});
  }
  space_->to_canvas(in_space_, heat_);
  for (int y = 0; y < heat_.height(); ++y) hot_[y] = kernels::columns_not_zero(heat_[y], heat_.width());
}

void SharpLight::find_levels(const HeatBuffer& buffer) {
  read_heat(buffer);
  const auto [width, height] = heat_.size();
  for (int y = 0; y < height; ++y) extend_row(heat_[y], width, 1, tile_);
  for (int y = 0; y < height; ++y) {
    Columns& near = near_[y];
    for (float* row : {level_[y], gain_[y]}) std::fill_n(row + near.begin, near.count(), 0.0F);
    near = {};
    for (int row = std::max(0, y - smear); row < std::min(height, y + smear + 1); ++row) near = near | hot_[row];
    if (near.empty()) continue;
    near = tile_ ? Columns{0, width} : Columns{std::max(0, near.begin - 16), std::min(width, near.end + 16)};
    kernels::find_relief(heat_[std::max(y - 1, 0)], heat_[y], heat_[std::min(y + 1, height - 1)], brightness_[y],
                         relief_, level_[y], gain_[y], near);
    extend_row(gain_[y], width, 1, tile_);
  }
}

/// The gain comes from slopes, which show the cells that they are taken between.
Columns SharpLight::read_soft_gain(int y, float* row) const {
  constexpr float side = 0.128F;
  constexpr float middle = 1 - 2 * side;
  constexpr std::array weights{side * side,   side * middle, side * side,   middle * side, middle * middle,
                               middle * side, side * side,   side * middle, side * side};
  std::array<const float*, weights.size()> cells{};
  for (int i = 0; i < std::ssize(cells); ++i)
    cells[i] = gain_[std::clamp(y + i / 3 - 1, 0, gain_.height() - 1)] + i % 3 - 1;
  kernels::weighted_sum(cells, weights, 0, row, near_[y]);
  return near_[y];
}

void SharpLight::add(const HeatBuffer& buffer, const kernels::Shine& shine, HeatMap& field) {
  find_levels(buffer);
  const auto levels = [this](int y, float* row) {
    std::copy_n(level_[y] + near_[y].begin, near_[y].count(), row + near_[y].begin);
    return near_[y];
  };
  const auto gains = [this](int y, float* row) { return read_soft_gain(y, row); };
  const kernels::Shine outer{shine.weight * (1 - inner_cost * lines_), shine.rim, shine.hollow};
  const kernels::Shine inner{shine.weight * inner_shine.weight * lines_, inner_shine.rim, inner_shine.hollow};
  level_enlarger_.restart();
  gain_enlarger_.restart();
  for (int y = 0; y < field.values.height(); ++y) {
    const Columns hot = level_enlarger_.sparse_row(y, levels, rows_[0]);
    if (hot.empty()) continue;
    const Columns bright = gain_enlarger_.sparse_row(y, gains, rows_[1]);
    const Columns lit{std::max(hot.begin, bright.begin), std::min(hot.end, bright.end)};
    if (lit.empty()) continue;
    field.hot[y] = field.hot[y] | lit;
    kernels::add_cut_shine(rows_[0], ringing, outer, rows_[1], field.values[y], lit);
    if (lines_ > 0) kernels::add_cut_shine(rows_[0], inner_heat, inner, rows_[1], field.values[y], lit);
  }
}

/// Folds and inner tongues add light, and so need a longer shoulder.
void SharpLight::finish(float knee, HeatMap& field) const {
  constexpr float knee_with_lines = 0.62F;
  knee = mix(knee, knee_with_lines, std::sqrt(lines_));
  for (int y = 0; y < field.values.height(); ++y)
    kernels::roll_off(knee, field.values[y] + field.hot[y].begin, field.hot[y].count());
}

}  // namespace brazier
