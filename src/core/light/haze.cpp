#include "core/light/haze.h"

#include <cmath>

#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"
#include "core/light/firelight.h"

namespace brazier {
namespace {

constexpr int knots_in_height = 44;
constexpr double haze_rise = 0.42;  // canvas heights a second
constexpr double haze_turns = 1.7;  // how often a knot swings to and fro, in a second

Size knot_columns(Size grid) {
  return {std::clamp(grid.width * knots_in_height / grid.height, 1, grid.width), grid.height};
}

/// In a loop, the nearest rate that comes round.
double looped_rate(double rate, const Clock& clock) {
  return clock.loop ? std::max(1.0, std::round(rate * clock.period())) / clock.period() : rate;
}

}  // namespace

Haze::Haze(Size flames, Size canvas, const Clock& clock, bool tile)
    : canvas_{canvas},
      grid_{grid_within(canvas, 3 * knots_in_height, 2048)},
      clock_{clock},
      tile_{tile},
      blur_{flames, 0.13 * flames.height, tile},
      heat_to_grid_{flames, grid_, tile},
      knots_{knot_columns(grid_).width, knots_in_height + 4},
      between_{knot_columns(grid_)},
      knots_to_grid_{between_.size(), grid_, tile},
      rows_{canvas.width, 3} {
  to_canvas_.fill({grid_, canvas, tile});
}

void Haze::stir(const Plane<float>& flames, double seconds, float strength, bool fades) {
  find_hot_air(flames, fades);
  for (std::size_t axis = 0; axis < 2; ++axis)
    ripple(axis, seconds, strength * reach * static_cast<float>(canvas_.height));
  for (Enlarger& enlarger : to_canvas_) enlarger.restart();
}

/// The air is hot around the flames, and stays so for a long way above them.
void Haze::find_hot_air(const Plane<float>& flames, bool fades) {
  blur_.apply(flames, coarse_heat_);
  const auto [width, height] = coarse_heat_.size();
  const float kept = std::max(0.0F, 1 - 4.0F / static_cast<float>(height));
  constexpr float too_faint = 0.01F;
  for (int x = 0; x < width; ++x) {
    float carried = 0;
    for (int y = height - 1; y >= 0; --y) {
      // It takes some way to warm up, so the ground under a fire stays still.
      const float here = coarse_heat_[y][x];
      carried = std::max(carried * kept, mix(carried, here, 0.4F));
      const float heat = std::max(0.0F, carried - too_faint);
      coarse_heat_[y][x] = heat / (heat + 0.15F);
    }
  }
  if (fades) fade_towards_edges(coarse_heat_, 0.15, tile_);
  heat_to_grid_.all(coarse_heat_, heat_);
}

void Haze::ripple(std::size_t axis, double seconds, float pixels) {
  const double knots_a_second = looped_rate(haze_rise * knots_in_height, clock_);
  const auto knots_in_loop = std::llround(knots_a_second * clock_.period());
  const double risen = knots_a_second * seconds;
  const auto first = static_cast<std::int64_t>(std::floor(risen));
  const double phase = looped_rate(haze_turns, clock_) * seconds;
  const double cosine = cosine_of_turns(phase);
  const double sine = sine_of_turns(phase);
  for (int y = 0; y < knots_.height(); ++y) {
    const std::int64_t number = clock_.loop ? (first + y) % knots_in_loop : first + y;
    for (int x = 0; x < knots_.width(); ++x) {
      const Hash knot = hash(axis, number, x);
      knots_[y][x] = static_cast<float>((uniform_signed(knot) * cosine + uniform_signed(knot << 32) * sine) / 1.5);
    }
  }
  for (int y = 0; y < grid_.height; ++y) {
    const double place = (y + 0.5) * knots_in_height / grid_.height + (risen - static_cast<double>(first));
    const auto top = static_cast<int>(place);
    // A quadratic B-spline, which has no creases to show in a straight edge.
    kernels::weighted_sum(std::array<const float*, 3>{knots_[top], knots_[top + 1], knots_[top + 2]},
                          quadratic_weights(static_cast<float>(place - top)), 0, between_[y], {0, between_.width()});
  }
  Plane<float>& offsets = offsets_[axis];
  knots_to_grid_.all(between_, offsets);
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) offsets[y][x] *= pixels * std::max(heat_[y][x], 0.0F);
  }
}

kernels::HazeRow Haze::row(int y) {
  Columns bent;
  for (int axis = 0; axis < 2; ++axis) {
    std::fill_n(rows_[axis], canvas_.width, 0.0F);
    bent = bent | to_canvas_[axis].sparse_row(y, rows_of(offsets_[axis]), rows_[axis]);
  }
  return {rows_[0], rows_[1], bent};
}

const float* Haze::heat_row(int y) {
  to_canvas_[2].row(y, rows_of(heat_), rows_[2]);
  return rows_[2];
}

}  // namespace brazier
