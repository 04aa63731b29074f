#include "core/engines/flow/detour.h"

#include <cassert>
#include <functional>
#include <numeric>
#include <utility>

#include "core/fuel/fuel_mask.h"
#include "core/grid/sampling.h"
#include "core/kernels/shade.h"

namespace brazier {
namespace {

constexpr double detour_rows = 40;
/// A push is felt about half this many coarse cells away, which is as far as flames need warning of a solid.
constexpr int relaxations = 32;
constexpr float relaxation_stride = 1.75F;
/// A solid lets this share of the air through, so that the pressure has a value inside it too.
constexpr float leak = 0.02F;
/// Hot air draws itself together behind a solid faster than a potential flow does, by this share.
constexpr float lee_suction = 0.8F;

/// Of the side between two cells.
float openness(float cover, float other_cover) { return std::max(leak, 1 - (cover + other_cover) / 2); }

}  // namespace

Detour::Detour(FlameSpace& space, double step_seconds)
    : space_{&space},
      step_seconds_{step_seconds},
      sums_{space.size().width, 1},
      cell_{static_cast<int>(std::ceil(space.cells_per_height() / detour_rows))},
      coarse_{(space.size().width + cell_ - 1) / cell_, (space.size().height + cell_ - 1) / cell_},
      cover_{coarse_.width, coarse_.height + 2},
      motion_{cover_.size()},
      push_right_{cover_},
      push_up_{cover_},
      couplings_{cover_, cover_, cover_, cover_, cover_},
      pressures_{cover_, cover_},
      rows_alike_{(cell_ + 2) / 3},
      right_{space.size().width, (space.size().height + rows_alike_ - 1) / rows_alike_},
      up_{right_},
      enlarger_{coarse_, right_.size(), space.wraps()},
      is_covered_(space.size().height),
      open_{space.size().width, space.size().height + 1} {
  open_.fill(1);
}

const Plane<float>& Detour::in_space(const Plane<float>& plane, Plane<float>& room) const {
  assert(plane.size() == space_->canvas());
  if (space_->is_upright()) return plane;
  space_->from_canvas(plane, room);
  return room;
}

void Detour::set_solids(const Solids& solids) {
  const Plane<float>& cover = in_space(solids.cover, turned_[0]);
  const bool moves = solids.velocity.x.height() > 0;
  // Heat is lost at every step, so a cell that is only touched must lose none, or flames could not slide along a wall.
  const int width = cover.width();
  for (int y = 0; y < cover.height(); ++y) {
    is_covered_[y] = !kernels::columns_not_zero(cover[y], width).empty();
    if (!is_covered_[y]) continue;
    kernels::weighted_sum(std::array{cover[y]}, std::array{-4.0F}, 3, open_[y], {0, width});
    kernels::clamp_to_unit(open_[y], open_[y], width);
  }
  shrink(cover, moves ? &in_space(solids.velocity.x, turned_[1]) : nullptr,
         moves ? &in_space(solids.velocity.y, turned_[2]) : nullptr);
  is_stale_ = true;
}

void Detour::shrink(const Plane<float>& cover, const Plane<float>* velocity_x, const Plane<float>* velocity_y) {
  const auto [width, height] = cover.size();
  const auto step_seconds = static_cast<float>(step_seconds_);
  cover_.fill(0);
  for (int y = 0; y < coarse_.height; ++y) {
    const Cover rows{y, coarse_.height, height};
    if (std::none_of(is_covered_.begin() + rows.begin, is_covered_.begin() + rows.end, std::identity{})) continue;
    float* sums = sums_[0];
    std::copy_n(cover[rows.begin], width, sums);
    for (int row = rows.begin + 1; row < rows.end; ++row)
      kernels::weighted_sum(std::array<const float*, 2>{sums, cover[row]}, std::array{1.0F, 1.0F}, 0, sums, {0, width});
    for (int x = 0; x < coarse_.width; ++x) {
      const Cover columns{x, coarse_.width, width};
      const float sum = std::accumulate(sums + columns.begin, sums + columns.end, 0.0F);
      if (sum == 0) continue;
      cover_[y + 1][x] = sum / static_cast<float>((rows.end - rows.begin) * (columns.end - columns.begin));
      motion_[y + 1][x] = {0, 0};
      if (velocity_x == nullptr) continue;
      // A solid moves as one, so any cell of it will do.
      const auto column = static_cast<int>(std::max_element(sums + columns.begin, sums + columns.end) - sums);
      int row = rows.begin;
      for (int other = row + 1; other < rows.end; ++other)
        row = cover[other][column] > cover[row][column] ? other : row;
      motion_[y + 1][x] = space_->in_cells(
          {step_seconds * (*velocity_x)[row][column], step_seconds * (*velocity_y)[row][column]}, column, row);
    }
    extend_row(cover_[y + 1], coarse_.width, 1, space_->wraps());
  }
}

void Detour::refresh(const Airflow& airflow, bool is_airflow_new, float wind, const Spin& swirl) {
  if (!std::exchange(is_stale_, false) && !is_airflow_new && wind == wind_ && swirl == swirl_) return;
  wind_ = wind;
  swirl_ = swirl;
  find_push(airflow);
  couple();
  find_pressure();
  add_pressure();
  const auto enlarge = [&](const Plane<float>& coarse, Plane<float>& fine) {
    const auto read = [&](int y, float* row) { std::copy_n(coarse[y + 1], coarse_.width, row); };
    enlarger_.restart();
    for (int y = 0; y < fine.height(); ++y) enlarger_.row(y, read, fine[y]);
  };
  enlarge(push_right_, right_);
  enlarge(push_up_, up_);
}

/// How each solid moves through the air, where it is.
void Detour::find_push(const Airflow& airflow) {
  const auto [width, height] = space_->size();
  for (int y = 1; y <= coarse_.height; ++y) {
    const int row = cell_under(y - 1, coarse_.height, height);
    const kernels::RowDrift drift = swirl_.drift_into(row);
    for (int x = 0; x < coarse_.width; ++x) {
      push_right_[y][x] = push_up_[y][x] = 0;
      if (cover_[y][x] == 0) continue;
      const int column = cell_under(x, coarse_.width, width);
      const float rise = airflow.rise[row][column];
      const auto across = static_cast<float>(column);
      push_right_[y][x] =
          motion_[y][x].x - (airflow.inflow[row][column] + wind_ * rise + drift.right + drift.right_slope * across);
      push_up_[y][x] = -motion_[y][x].y - (rise + drift.up + drift.up_slope * across);
    }
    extend_row(push_right_[y], coarse_.width, 1, space_->wraps());
  }
}

/// The pressure is what makes as much air leave each cell as the sides of the solids push into it.
void Detour::couple() {
  for (int y = 1; y <= coarse_.height; ++y) {
    for (int x = 0; x < coarse_.width; ++x) {
      const float own = cover_[y][x];
      const std::array beside{cover_[y][x - 1], cover_[y][x + 1], cover_[y - 1][x], cover_[y + 1][x]};
      // Across a side, the push is that of the cell that is more solid.
      const auto pushed_out = [own](float other, float own_push, float other_push) {
        return (other - own) / 2 * (other > own ? other_push : own_push);
      };
      const float outflow = pushed_out(beside[1], push_right_[y][x], push_right_[y][x + 1]) -
                            pushed_out(beside[0], push_right_[y][x], push_right_[y][x - 1]) +
                            pushed_out(beside[2], push_up_[y][x], push_up_[y - 1][x]) -
                            pushed_out(beside[3], push_up_[y][x], push_up_[y + 1][x]);
      const std::array open{openness(own, beside[0]), openness(own, beside[1]), openness(own, beside[2]),
                            openness(own, beside[3])};
      const float share = 1 / (open[0] + open[1] + open[2] + open[3]);
      couplings_.left[y][x] = share * open[0];
      couplings_.right[y][x] = share * open[1];
      couplings_.above[y][x] = share * open[2];
      couplings_.below[y][x] = share * open[3];
      couplings_.constant[y][x] = -share * outflow;
    }
  }
}

void Detour::find_pressure() {
  for (Plane<float>& pressure : pressures_) pressure.fill(0);
  for (int i = 0; i < relaxations; ++i) {
    // Strides that grow towards their limit, as Chebyshev's do, leave no chequered pattern.
    const auto steps = static_cast<float>(i);
    const float stride = mix(1.0F, relaxation_stride, steps / (steps + 1));
    kernels::relax(couplings_, pressures_[0], stride, pressures_[1]);
    std::swap(pressures_[0], pressures_[1]);
    for (int y = 1; y <= coarse_.height && space_->wraps(); ++y) extend_row(pressures_[0][y], coarse_.width, 1, true);
  }
}

void Detour::add_pressure() {
  const Plane<float>& pressure = pressures_[0];
  float lowest = -1e-6F;
  for (int y = 1; y <= coarse_.height; ++y)
    lowest = std::min(lowest, *std::min_element(pressure[y], pressure[y] + coarse_.width));
  for (int y = 1; y <= coarse_.height; ++y) {
    for (int x = 0; x < coarse_.width; ++x) {
      const float own = cover_[y][x];
      const auto flow_to = [&](int column, int row) {
        return openness(own, cover_[row][column]) * (pressure[y][x] - pressure[row][column]);
      };
      const float lee = std::clamp(4 * pressure[y][x] / lowest, 0.0F, 1.0F);
      push_right_[y][x] =
          own * push_right_[y][x] + (1 + lee_suction * lee) * (flow_to(x + 1, y) - flow_to(x - 1, y)) / 2;
      push_up_[y][x] = own * push_up_[y][x] + (flow_to(x, y - 1) - flow_to(x, y + 1)) / 2;
    }
  }
}

}  // namespace brazier
