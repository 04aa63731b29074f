#include "core/engines/volume/tracker.h"

#include <algorithm>

namespace brazier::volume {
namespace {

/// What the empty air counts for, beside 1 for opaque smoke.
constexpr float weight_of_air = 0.01F;
/// Behind this, nothing more is added up.
constexpr float least_clearness = 0.02F;

}  // namespace

Tracker::Tracker(const Domain& domain, const kernels::Emission& emission, const kernels::Absorption& absorption)
    : domain_{domain},
      emission_{&emission},
      absorption_{&absorption},
      magnification_{domain.air, domain.air.y, {domain.fine().x, domain.fine().y}, domain.tile},
      mean_air_{{domain.air.x, domain.air.y, 2}},
      clearness_{domain.fine().y, domain.fine().x},
      weight_{clearness_},
      drift_{clearness_, clearness_},
      hidden_(domain.fine().x),
      magnifier_{magnification_} {}

void Tracker::track(Flames& flames, const Air& air, const Conditions& now, Velocity& velocity) {
  start_with_air(air, now);
  const auto add_slice = [&](int z, Current& current) {
    const Columns live = flames.flame().live_columns(z) | flames.smoke().live_columns(z);
    for (int x = live.begin; x < live.end; ++x) add_column(flames, x, z, current);
  };
  flames.each_current(air, now, std::cref(add_slice));
  const Size shown = domain_.shown(domain_.fineness);
  const std::array cells_per_height{shown.width / domain_.aspect, static_cast<double>(shown.height)};
  for (const Axis axis : {x_axis, y_axis}) {
    Plane<float>& plane = axis == x_axis ? velocity.x : velocity.y;
    plane.resize(shown.width, shown.height);
    const auto scale = static_cast<float>(1 / (cells_per_height[axis] * now.seconds));
    for (int y = 0; y < shown.height; ++y) {
      for (int x = 0; x < shown.width; ++x) plane[y][x] = scale * drift_[axis][x][y] / weight_[x][y];
    }
  }
}

void Tracker::start_with_air(const Air& air, const Conditions& now) {
  const Extent size = domain_.air;
  const Blocks all = kernels::blocks_up_to(domain_.fine().y);
  const float scale = weight_of_air * now.beats * static_cast<float>(domain_.fineness);
  for (const Axis axis : {x_axis, y_axis}) {
    for (int x = 0; x < size.x; ++x) {
      float* mean = mean_air_.column(x, axis);
      std::fill_n(mean, size.y, scale * now.breeze[axis]);
      for (int z = 0; z < size.z; ++z) {
        const float* cells = air.velocity[axis].column(x, z);
        for (int y = 0; y < size.y; ++y) mean[y] += cells[y] * (scale / static_cast<float>(size.z));
      }
    }
    magnifier_.look_at(mean_air_, axis);
    for (int x = 0; x < domain_.fine().x; ++x)
      kernels::blend(magnifier_.column(x, kernels::cells_of(all)), all, drift_[axis][x]);
  }
  clearness_.fill(1);
  weight_.fill(weight_of_air);
  std::fill(hidden_.begin(), hidden_.end(), 0);
}

void Tracker::add_column(const Flames& flames, int x, int z, Current& current) {
  const Blocks blocks = (flames.flame().live(x, z) | flames.smoke().live(x, z)) & ~hidden_[x];
  if (blocks == 0) return;
  const float* flame = flames.flame().column(x, z);
  const float* smoke = flames.smoke().column(x, z);
  const kernels::Emission emission = *emission_;
  const kernels::Absorption absorption = *absorption_;
  std::array<float, kernels::most_column_cells> seen;
  for (Blocks left = blocks; left != 0; left &= left - 1) {
    const int first = kernels::first_cell(left);
    float clearest = 0;
    for (int y = first; y < first + kernels::block_cells; ++y) {
      const float burning = std::max(0.0F, flame[y] - emission.edge);
      // A rough copy of the camera's optics: a skin shines most where the flame is thin.
      const float skin = emission.skin * 4 * burning / (1 + 64 * burning * burning);
      const float light = skin + emission.body * burning * burning;
      const float depth = absorption.density * std::max(0.0F, smoke[y] - absorption.edge) + emission.veil * burning +
                          emission.opacity * skin;
      const float alpha = std::min(1.0F, depth);
      seen[y] = clearness_[x][y] * (alpha + light);
      weight_[x][y] += seen[y];
      clearness_[x][y] *= clearness_[x][y] > least_clearness ? 1 - alpha : 0;
      clearest = std::max(clearest, clearness_[x][y]);
    }
    if (clearest == 0) hidden_[x] |= kernels::blocks_over({first, first + 1});
  }
  for (const Axis axis : {x_axis, y_axis}) {
    const kernels::Drift drift = current.drift(axis, x, blocks);
    float* sum = drift_[axis][x];
    for (Blocks left = blocks; left != 0; left &= left - 1) {
      const int first = kernels::first_cell(left);
      for (int y = first; y < first + kernels::block_cells; ++y)
        sum[y] += seen[y] * (drift.velocity[y] * drift.scale + drift.bias);
    }
  }
}

}  // namespace brazier::volume
