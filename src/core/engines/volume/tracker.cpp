#include "core/engines/volume/tracker.h"

#include <algorithm>
#include <cmath>

#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

/// What the empty air counts for, beside 1 for opaque smoke.
constexpr float weight_of_air = 0.01F;
/// Behind this, nothing more is added up.
constexpr float least_clearness = 0.02F;

}  // namespace

Tracker::Tracker(const Domain& domain)
    : domain_{domain},
      magnification_{domain.air, domain.air.y, {domain.fine().x, domain.fine().y}, domain.tile},
      mean_air_{{domain.air.x, domain.air.y, 2}},
      clearness_{domain.fine().y, domain.fine().x},
      weight_{clearness_},
      drift_{clearness_, clearness_},
      hidden_(domain.fine().x),
      magnifier_{magnification_, 1},
      seen_{domain.shown(domain.fineness)},
      seen_around_{seen_},
      blur_{seen_.size(), (domain.is_solid ? 0.036 : 0.012) * seen_.height(), domain.tile} {}

void Tracker::track(Flames& flames, const AirVelocity& air, const Conditions& now, const Optics& optics,
                    Velocity& velocity) {
  start_with_air(air, now);
  const auto add_slice = [&](int z, Current& current) {
    const Columns live = flames.flame().live_columns(z) | flames.smoke().live_columns(z);
    for (int x = live.begin / strip_columns * strip_columns; x < live.end; x += strip_columns)
      add_strip(flames, optics, x, z, current);
  };
  flames.each_current(air, now, std::cref(add_slice));
  const Size shown = seen_.size();
  for (int y = 0; y < shown.height; ++y) {
    for (int x = 0; x < shown.width; ++x) seen_[y][x] = std::min(1.0F, weight_[x][y]);
  }
  blur_.apply(seen_, seen_around_);
  // Air wells up through a lobe and rolls back over it, so its shape is slower than what it is made of.
  const double share = domain_.is_solid ? 0.78 : 1;
  const std::array cells_per_height{shown.width / domain_.aspect, static_cast<double>(shown.height)};
  for (const Axis axis : {x_axis, y_axis}) {
    Plane<float>& plane = axis == x_axis ? velocity.x : velocity.y;
    plane.resize(shown.width, shown.height);
    for (int y = 0; y < shown.height; ++y) {
      for (int x = 0; x < shown.width; ++x) plane[y][x] = seen_[y][x] * drift_[axis][x][y] / weight_[x][y];
    }
    // The smallest eddies change the picture's grain, but move none of its shapes.
    blur_.apply(plane, plane);
    const auto scale = static_cast<float>(share / (cells_per_height[axis] * now.seconds));
    for (int y = 0; y < shown.height; ++y) {
      for (int x = 0; x < shown.width; ++x) plane[y][x] *= scale / seen_around_[y][x];
    }
  }
}

void Tracker::add_flight(const Conditions& now, const Box& fuel, Velocity& velocity) const {
  const double growth = Blast::growth_at(now.age) * now.beats / now.seconds;
  if (growth == 0 || fuel.empty()) return;
  // A round fuel is as good as a point, and a long one as a line.
  const double inset = std::min(fuel.size().width, fuel.size().height) / 2.0;
  const Size whole = domain_.shown(RoundedFuel::times);
  const double cell = static_cast<double>(RoundedFuel::times) / domain_.fineness;
  const auto each_place = [&](const auto& visit) {
    for (int y = 0; y < seen_.height(); ++y) {
      const double down = (y + 0.5) * cell;
      const double below = (down - std::clamp(down, fuel.top + inset, fuel.bottom - inset)) / whole.height;
      for (int x = 0; x < seen_.width(); ++x) {
        const double across = (x + 0.5) * cell;
        const double right =
            (across - std::clamp(across, fuel.left + inset, fuel.right - inset)) * domain_.aspect / whole.width;
        visit(x, y, right, below, std::sqrt(right * right + below * below) + 1e-9);
      }
    }
  };
  // Nothing is faster than the fireball's edge, or the empty corners would set the scale of a sheet's vectors.
  double edge = 0;
  each_place([&](int x, int y, double /*right*/, double /*below*/, double distance) {
    if (seen_around_[y][x] > 0.5F) edge = std::max(edge, distance);
  });
  each_place([&](int x, int y, double right, double below, double distance) {
    const double speed = growth * std::min(distance, edge);
    const double airs = (velocity.x[y][x] * right + velocity.y[y][x] * below) / distance;
    const double share = std::clamp(3 * (speed - airs) / (speed + 1e-9), 0.0, 1.0) * std::min(1.0, 4 * speed);
    velocity.x[y][x] = static_cast<float>(mix<double>(velocity.x[y][x], speed * right / distance, share));
    velocity.y[y][x] = static_cast<float>(mix<double>(velocity.y[y][x], speed * below / distance, share));
  });
}

void Tracker::start_with_air(const AirVelocity& air, const Conditions& now) {
  const Extent size = domain_.air;
  const Blocks all = kernels::blocks_up_to(domain_.fine().y);
  const float scale = weight_of_air * now.beats * static_cast<float>(domain_.fineness);
  for (const Axis axis : {x_axis, y_axis}) {
    for (int x = 0; x < size.x; ++x) {
      float* mean = mean_air_.column(x, axis);
      std::fill_n(mean, size.y, scale * now.breeze[axis]);
      for (int z = 0; z < size.z; ++z) {
        const float* cells = air[axis].column(x, z);
        for (int y = 0; y < size.y; ++y) mean[y] += cells[y] * (scale / static_cast<float>(size.z));
      }
    }
    for (int x = 0; x < domain_.fine().x; ++x) {
      magnifier_.enlarge(mean_air_, axis, {x, x + 1}, all);
      kernels::blend(magnifier_.column(x), all, drift_[axis][x]);
    }
  }
  clearness_.fill(1);
  weight_.fill(weight_of_air);
  std::fill(hidden_.begin(), hidden_.end(), 0);
}

Blocks Tracker::look_through(const Flames& flames, const Optics& optics, int x, int z, float* seen) {
  const Blocks blocks = (flames.flame().live(x, z) | flames.smoke().live(x, z)) & ~hidden_[x];
  const float* flame = flames.flame().column(x, z);
  const float* smoke = flames.smoke().column(x, z);
  const kernels::Emission emission = optics.emission;
  const kernels::Absorption absorption = optics.absorption;
  for (Blocks left = blocks; left != 0; left &= left - 1) {
    const int first = kernels::first_cell(left);
    float clearest = 0;
    for (int y = first; y < first + kernels::block_cells; ++y) {
      const float burning = std::max(0.0F, flame[y] - emission.edge);
      // A rough copy of the camera's optics: a skin shines most where the flame is thin.
      const float skin = emission.skin * 4 * burning / (1 + 64 * burning * burning);
      const float light = skin + emission.body * burning * burning;
      const float thin = std::min(smoke[y], absorption.edge);
      const float depth = absorption.density * (smoke[y] - thin) + absorption.haze * thin + emission.veil * burning +
                          emission.opacity * skin;
      const float alpha = std::min(1.0F, depth);
      seen[y] = clearness_[x][y] * (alpha + light);
      weight_[x][y] += seen[y];
      clearness_[x][y] *= clearness_[x][y] > least_clearness ? 1 - alpha : 0;
      clearest = std::max(clearest, clearness_[x][y]);
    }
    if (clearest == 0) hidden_[x] |= kernels::block_of(first);
  }
  return blocks;
}

void Tracker::add_strip(const Flames& flames, const Optics& optics, int x, int z, Current& current) {
  std::array<std::array<float, kernels::most_column_cells>, strip_columns> seen;
  std::array<Blocks, strip_columns> blocks{};
  Blocks any = 0;
  for (int i = 0; i < strip_columns; ++i) any |= blocks[i] = look_through(flames, optics, x + i, z, seen[i].data());
  if (any == 0) return;
  for (const Axis axis : {x_axis, y_axis}) {
    const kernels::Drift drift = current.drift(axis, x, any);
    for (int i = 0; i < strip_columns; ++i) {
      const float* velocity = drift.velocity + i * drift.stride;
      float* sum = drift_[axis][x + i];
      for (Blocks left = blocks[i]; left != 0; left &= left - 1) {
        const int first = kernels::first_cell(left);
        for (int y = first; y < first + kernels::block_cells; ++y)
          sum[y] += seen[i][y] * (velocity[y] * drift.scale + drift.bias);
      }
    }
  }
}

}  // namespace brazier::volume
