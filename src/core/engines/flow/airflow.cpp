#include "core/engines/flow/airflow.h"

#include <utility>

#include "core/fuel/fuel_mask.h"
#include "core/grid/portable_math.h"
#include "core/kernels/advect.h"

namespace brazier {
namespace {

constexpr double coarse_rows = 48;

// Shares of flow.speed. Speeding up is what stretches a tongue until it necks.
constexpr float rise_at_fuel = 0.5F;
constexpr float rise_at_tip = 1.5F;
constexpr double swirl_strength = 0.14;
constexpr double pull_strength = 2;
/// Blazes nearer to each other than about this many flame heights lean together.
constexpr double pull_reach = 0.9;
// Cooling that quickens with height keeps the base solid, and lets no lick last for long.
constexpr float cooling_at_fuel = 0.4F;
constexpr float cooling_at_tip = 2;
/// A skin shines almost evenly at any heat, so it is dimmed with height, or its tongues would be flat.
constexpr float brightness_at_tip = 0.62F;

/// The dark zone takes account of fuel about this many canvas heights away.
constexpr double dark_zone_memory = 0.3;
/// There is no light until the share of the fuel that is ahead has fallen to one over this.
constexpr float dark_length = 1.15F;
/// What the thick of the fuel takes of the light that is left.
constexpr float dark_thickness = 0.75F;

/// Flames burn out in this last share of the canvas, so that none is ever cut off by its edge.
constexpr float fence_width = 0.12F;
/// At the very edge, full heat would be gone within this many canvas heights.
constexpr double fence_depth = 0.04;
/// What heat is left is faded out over the outermost of this many parts of the fence.
constexpr float fence_parts = 4;

Size coarse_grid(const FlameSpace& space) {
  const double shrink = std::min(1.0, coarse_rows / space.cells_per_height());
  return {static_cast<int>(std::ceil(space.size().width * shrink)),
          static_cast<int>(std::ceil(space.size().height * shrink))};
}

float peak_of(const float* row, int begin, int end) { return *std::max_element(row + begin, row + end); }

}  // namespace

Airflow::Airflow(const FlowKeys& keys, FlameSpace& space, double step_seconds, const Stage& stage)
    : swirl{space.size()},
      cooling{space.size()},
      unevenness{space.size()},
      brightness{space.size()},
      fuelled(space.size().height),
      keys_{keys},
      space_{&space},
      step_seconds_{step_seconds},
      tile_{stage.tile},
      overflow_{stage.overflow},
      wrap_{space.wraps()},
      soften_{space.size(), keys.softness * space.cells_per_height(), wrap_},
      fence_{space.canvas()},
      coarse_{coarse_grid(space)},
      coarse_per_height_{space.cells_per_height() * coarse_.height / space.size().height},
      pull_radius_{std::max(2.0, pull_reach * keys.height * coarse_per_height_)},
      widen_{coarse_, pull_radius_, wrap_},
      enlarger_{coarse_, space.size(), wrap_},
      nearness_{coarse_},
      plume_{coarse_},
      pull_{coarse_} {}

void Airflow::set_fuel(const Plane<float>& fuel) {
  space_->from_canvas(fuel, fuel_);
  fence_in(fuel_bounds(fuel));
  soften_fuel();
  is_stale_ = true;
}

void Airflow::set_keys(const FlowKeys& keys) {
  is_stale_ =
      is_stale_ || keys.height != keys_.height || keys.speed != keys_.speed || keys.turbulence != keys_.turbulence;
  keys_.height = keys.height;
  keys_.speed = keys.speed;
  keys_.turbulence = keys.turbulence;
}

bool Airflow::refresh() {
  if (!std::exchange(is_stale_, false)) return false;
  raise_plume();
  spread_nearness();
  pull_inward();
  set_air();
  if (keys_.dark_zone > 0) darken_fuel();
  return true;
}

double Airflow::fuel_depth() const {
  const auto rows = std::count_if(fuelled.begin(), fuelled.end(), [](Columns columns) { return !columns.empty(); });
  return std::max(
      0.0, std::min(static_cast<double>(rows), space_->longest_way()) / space_->cells_per_height() - keys_.softness);
}

void Airflow::fence_in(const Box& bounds) {
  const int width = fence_.width();
  const int height = fence_.height();
  const bool any = !bounds.empty();
  std::array open{tile_ || (any && bounds.left == 0), tile_ || (any && bounds.right == width), any && bounds.top == 0,
                  any && bounds.bottom == height};
  if (overflow_) open.fill(true);
  if (std::exchange(open_edges_, open) != open) {
    build_fence(open);
    has_room_ = false;
  }
  if (!std::exchange(has_room_, true)) space_->from_canvas(fence_, room_);
}

void Airflow::build_fence(const std::array<bool, 4>& open) {
  const auto [width, height] = fence_.size();
  const float cells = fence_width * static_cast<float>(std::min(width, height));
  const auto inside = [&](int cells_in, bool is_open) {
    return is_open ? 1 : std::clamp(static_cast<float>(cells_in - space_->fineness()) / cells, 0.0F, 1.0F);
  };
  for (int y = 0; y < height; ++y) {
    // Fuel sits near the bottom, so the fence is thinner there.
    const float down = inside(y, open[2]) * std::min(1.0F, 2 * inside(height - 1 - y, open[3]));
    for (int x = 0; x < width; ++x) fence_[y][x] = down * inside(x, open[0]) * inside(width - 1 - x, open[1]);
  }
}

/// Softening would leave thin fuel too cool to burn, so the hottest place gets its heat back.
void Airflow::soften_fuel() {
  soften_.apply(fuel_, source);
  float peak = 0;
  float soft_peak = 1e-9F;
  Box bounds;
  for (int y = 0; y < source.height(); ++y) {
    const Columns columns = fuelled[y] = columns_above_zero(source[y], source.width());
    if (columns.empty()) continue;
    bounds = bounds.joined({columns.begin, y, columns.end, y + 1});
    peak = std::max(peak, peak_of(fuel_[y], columns.begin, columns.end));
    soft_peak = std::max(soft_peak, peak_of(source[y], columns.begin, columns.end));
  }
  if (!bounds.empty()) middle_ = {(bounds.left + bounds.right - 1) / 2.0, (bounds.top + bounds.bottom - 1) / 2.0};
  hottest_ = kernels::full_heat * peak;
  const float scale = hottest_ / soft_peak;
  for (int y = 0; y < source.height(); ++y) {
    for (int x = fuelled[y].begin; x < fuelled[y].end; ++x) source[y][x] *= scale;
  }
}

void Airflow::raise_plume() {
  const auto [width, height] = coarse_;
  const auto fade = static_cast<float>(1 / (keys_.height * coarse_per_height_));
  for (int y = height - 1; y >= 0; --y) {
    const Cover rows{y, height, fuel_.height()};
    for (int x = 0; x < width; ++x) {
      const Cover columns{x, width, fuel_.width()};
      float here = 0;
      for (int row = rows.begin; row < rows.end; ++row) {
        if (!fuelled[row].empty()) here = std::max(here, peak_of(fuel_[row], columns.begin, columns.end));
      }
      plume_[y][x] = std::max(here, y + 1 < height ? 0.99F * plume_[y + 1][x] : 0);
      nearness_[y][x] = std::max(here, y + 1 < height ? nearness_[y + 1][x] - fade : 0);
    }
  }
}

/// Air beside and below the fuel moves almost as that on it does. A sudden change would shear the flames' edges.
void Airflow::spread_nearness() {
  const auto [width, height] = coarse_;
  const auto fade = static_cast<float>(0.5 / (keys_.height * coarse_per_height_));
  // Softening makes the fuel larger, and all of it is as calm.
  for (int grown = 0; grown < static_cast<int>(0.6 * keys_.softness * coarse_per_height_); ++grown) {
    for (int y = height - 1; y > 0; --y) {
      float* above = nearness_[y - 1];
      extend_row(above, width, 1, wrap_);
      for (int x = 0; x < width; ++x)
        nearness_[y][x] = std::max({nearness_[y][x], above[x - 1], above[x], above[x + 1]});
    }
  }
  const int last = (wrap_ ? 2 : 1) * width - 1;
  for (int y = 0; y < height; ++y) {
    float* row = nearness_[y];
    for (int x = 1; x <= last; ++x) row[x % width] = std::max(row[x % width], row[(x - 1) % width] - fade);
    for (int x = last; x > 0; --x) row[(x - 1) % width] = std::max(row[(x - 1) % width], row[x % width] - fade);
  }
  for (int y = 1; y < height; ++y) {
    for (int x = 0; x < width; ++x) nearness_[y][x] = std::max(nearness_[y][x], nearness_[y - 1][x] - fade);
  }
}

/// The way to the middle of the plume nearby, in canvas heights. This is the mean shift (Fukunaga and Hostetler,
/// 1975): the slope of the blurred plume over its value, times the blur's variance.
void Airflow::pull_inward() {
  widen_.apply(plume_, plume_);
  const auto variance = static_cast<float>(pull_radius_ * pull_radius_ / 9 / coarse_per_height_);
  for (int y = 0; y < coarse_.height; ++y) {
    float* row = plume_[y];
    extend_row(row, coarse_.width, 1, wrap_);
    for (int x = 0; x < coarse_.width; ++x) pull_[y][x] = variance * (row[x + 1] - row[x - 1]) / (2 * row[x] + 0.04F);
  }
}

void Airflow::set_air() {
  enlarger_.all(pull_, inflow);
  enlarger_.all(nearness_, rise);
  const double heights_a_step = keys_.speed * step_seconds_;
  const double cells = space_->cells_per_height();
  const auto pace = static_cast<float>(heights_a_step * cells);
  const auto pull = static_cast<float>(pull_strength * keys_.taper / keys_.height);
  const auto stir = static_cast<float>(swirl_strength * keys_.turbulence * keys_.tongues * cells * pace);
  const auto split = static_cast<float>(2 * keys_.breakup);
  const auto unrest = static_cast<float>(std::min(1.0, 1.5 * keys_.flicker));
  const float at_tip = mix(1.0F, brightness_at_tip, keys_.buffers > 1 ? 1 : static_cast<float>(keys_.skin.value_or(0)));
  const auto in_the_open = static_cast<float>(kernels::full_heat * heights_a_step / keys_.height);
  const auto at_the_edge = static_cast<float>(kernels::full_heat * heights_a_step / fence_depth);
  for (int y = 0; y < rise.height(); ++y) {
    for (int x = 0; x < rise.width(); ++x) {
      const float away = 1 - std::clamp(rise[y][x], 0.0F, 1.0F);
      const float fenced = 1 - room_[y][x];
      rise[y][x] = pace * mix(rise_at_fuel, rise_at_tip, away);
      swirl[y][x] = stir * mix(unrest, 1.0F, smoothstep(1.6F * away));
      unevenness[y][x] = split * mix(unrest * std::min(1.0F, 2 * unrest), 1.0F, smoothstep(8 * away));
      inflow[y][x] *= pull * rise[y][x] * std::min(1.0F, 0.15F + 3 * away);
      cooling[y][x] = in_the_open * mix(cooling_at_fuel, cooling_at_tip, away) + at_the_edge * fenced * fenced;
      brightness[y][x] = std::min(1.0F, fence_parts * room_[y][x]) * mix(1.0F, at_tip, away);
    }
  }
}

/// Vapour shines only once it has burnt: not in the thick of the fuel, and not while most of the fuel is still ahead of
/// it. So the dark zone is an arch, and the light reaches furthest down at its sides.
void Airflow::darken_fuel() {
  const auto [width, height] = source.size();
  const auto kept = static_cast<float>(1 - 1 / (dark_zone_memory * space_->cells_per_height() + 1));
  const auto darkness = static_cast<float>(keys_.dark_zone);
  const float scale = 1 / (hottest_ + 1);
  Columns columns;
  for (const Columns row : fuelled) columns = columns | row;
  // Each cell has the fuel that lies above it, and the last row gathers what lies below.
  fuel_ahead_.resize(width, height + 1);
  fuel_ahead_.fill(0);
  for (int y = 1; y < height; ++y) {
    for (int x = columns.begin; x < columns.end; ++x)
      fuel_ahead_[y][x] = kept * fuel_ahead_[y - 1][x] + scale * source[y - 1][x];
  }
  float* behind = fuel_ahead_[height];
  for (int y = height - 1; y >= 0; --y) {
    for (int x = columns.begin; x < columns.end; ++x) {
      const float thick = std::min(scale * source[y][x], 1.0F);
      behind[x] = kept * behind[x] + thick;
      const float ahead = fuel_ahead_[y][x] / (fuel_ahead_[y][x] + behind[x] + 1e-6F);
      const float burnt = 1 - std::min(1.0F, dark_length * ahead);
      brightness[y][x] *= mix(1.0F, burnt * burnt * (1 - dark_thickness * thick), darkness);
    }
  }
}

}  // namespace brazier
