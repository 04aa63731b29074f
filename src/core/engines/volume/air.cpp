#include "core/engines/volume/air.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

constexpr int sweeps_before = 2;
constexpr int sweeps_after = 3;
constexpr int sweeps_at_coarsest = 16;
constexpr int coarsest_side = 5;
/// A correction that is constant over each coarse cell overshoots unless it is damped.
constexpr float correction_share = 0.8F;

kernels::VectorsIn vectors_in(const Air& air, int x, int z) {
  return {air.velocity[0].column(x, z), air.velocity[1].column(x, z), air.velocity[2].column(x, z)};
}

kernels::VectorsOut vectors_out(Air& air, int x, int z) {
  return {air.velocity[0].column(x, z), air.velocity[1].column(x, z), air.velocity[2].column(x, z)};
}

void mark_all_live(SparseVoxels& voxels, int z) {
  for (int x = 0; x < voxels.size().x; ++x) voxels.live(x, z) = kernels::blocks_up_to(voxels.size().y);
  voxels.find_live_columns(z);
}

/// The air carries itself.
class OwnCurrent final : public Current {
 public:
  OwnCurrent(const AirVelocity& velocity, const Conditions& now, int z) : velocity_{&velocity}, now_{&now}, z_{z} {}

  [[nodiscard]] double reach(Axis /*axis*/) const override { return velocity_->front().size().y; }

  [[nodiscard]] double reach(Axis axis, int x) const override {
    const SparseVoxels& velocity = (*velocity_)[axis];
    const Blocks all = kernels::blocks_up_to(strip_columns * static_cast<int>(velocity.stride()));
    return (kernels::peak(velocity.column(x, z_), all) + std::abs(now_->breeze[axis])) * now_->beats;
  }

  kernels::Drift drift(Axis axis, int x, Blocks /*blocks*/) override {
    const SparseVoxels& velocity = (*velocity_)[axis];
    return {velocity.column(x, z_), velocity.stride(), now_->beats, now_->breeze[axis] * now_->beats};
  }

 private:
  const AirVelocity* velocity_;
  const Conditions* now_;
  int z_;
};

}  // namespace

PressureSolver::PressureSolver(Extent size, bool wrap) : wrap_{wrap} {
  for (;; size = {(size.x + 1) / 2, (size.y + 1) / 2, (size.z + 1) / 2}) {
    levels_.push_back({Voxels{size}, Voxels{size}, Voxels{size}});
    if (std::min({size.x, size.y, size.z}) <= coarsest_side) break;
  }
}

const Voxels& PressureSolver::solve(const Workers& workers) {
  cycle(0, workers);
  return levels_.front().pressure;
}

void PressureSolver::cycle(std::size_t depth, const Workers& workers) {
  Level& level = levels_[depth];
  const Extent size = level.source.size();
  // Waking threads costs more than a small grid does.
  constexpr double fewest_cells_to_share = 100'000;
  const Workers alone;
  const Workers& sharing = size.cells() >= fewest_cells_to_share ? workers : alone;
  sharing.each_slice(size.z, [&](int /*job*/, int z) {
    std::fill_n(level.pressure.column(-1, z), (size.x + 2) * level.pressure.stride(), 0.0F);
  });
  if (depth + 1 == levels_.size()) return relax(level, sweeps_at_coarsest, sharing);
  relax(level, sweeps_before, sharing);
  Level& coarse = levels_[depth + 1];
  sharing.each_slice(coarse.source.size().z, [&](int /*job*/, int z) { restrict_residual(level, coarse, z); });
  cycle(depth + 1, workers);
  sharing.each_slice(size.z, [&](int /*job*/, int z) { add_correction(coarse, level, z); });
  relax(level, sweeps_after, sharing);
}

void PressureSolver::relax(Level& level, int sweeps, const Workers& workers) const {
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    workers.each_slice(level.source.size().z, [&](int /*job*/, int z) {
      kernels::relax_pressure(level.source.slice(), level.pressure.column(0, z), level.source.column(0, z),
                              level.spare.column(0, z));
      level.spare.border_with_zero(z, wrap_);
    });
    std::swap(level.pressure, level.spare);
  }
}

void PressureSolver::restrict_residual(Level& fine, Level& coarse, int z) {
  Voxels& residual = fine.spare;
  for (int at = 2 * z; at < std::min(2 * z + 2, residual.size().z); ++at) {
    kernels::find_residual(residual.slice(), fine.pressure.column(0, at), fine.source.column(0, at),
                           residual.column(0, at));
    residual.border_with_zero(at, false);
  }
  // The mean of eight cells, times four since the Laplacian's cells are twice as far apart.
  for (int x = 0; x < coarse.source.size().x; ++x) {
    kernels::halve({residual.column(2 * x, 2 * z), residual.column(2 * x + 1, 2 * z), residual.column(2 * x, 2 * z + 1),
                    residual.column(2 * x + 1, 2 * z + 1)},
                   0.5F, residual.size().y, coarse.source.column(x, z));
  }
}

void PressureSolver::add_correction(const Level& coarse, Level& fine, int z) const {
  const Extent size = fine.pressure.size();
  for (int x = 0; x < size.x; ++x)
    kernels::add_doubled(coarse.pressure.column(x / 2, z / 2), correction_share, size.y, fine.pressure.column(x, z));
  fine.pressure.border_with_zero(z, wrap_);
}

Air::Air(Extent size) : velocity{SparseVoxels{size}, SparseVoxels{size}, SparseVoxels{size}}, heat{size} { clear(); }

void Air::clear() {
  heat.clear();
  for (SparseVoxels& component : velocity) {
    for (int z = 0; z < component.size().z; ++z) {
      std::fill_n(component.column(0, z), component.slice().count, 0.0F);
      mark_all_live(component, z);
    }
  }
}

void Air::copy_from(const Air& other) {
  for (int z = 0; z < heat.size().z; ++z) {
    for (std::size_t axis = 0; axis < velocity.size(); ++axis)
      std::copy_n(other.velocity[axis].column(0, z), heat.slice().count, velocity[axis].column(0, z));
    std::copy_n(other.heat.column(0, z), heat.slice().count, heat.column(0, z));
    for (int x = 0; x < heat.size().x; ++x) heat.live(x, z) = other.heat.live(x, z);
    heat.find_live_columns(z);
  }
}

AirSolver::AirSolver(const Domain& domain, Swirl& swirl, const Obstacles& obstacles, Hash seed)
    : size_{domain.air},
      wrap_{domain.tile},
      swirl_{&swirl},
      obstacles_{&obstacles},
      spare_{size_},
      curl_length_{size_},
      pressure_{size_, wrap_},
      gusts_{domain, 1, {.spacing = {3, 3}}, seed} {
  for (int job = 0; job < Workers::jobs; ++job)
    scratch_.push_back({Advector{size_, 4, wrap_}, SparseVoxels{{size_.x, size_.y, 1}}});
}

void AirSolver::step(Air& air, const Conditions& now, const Source& source, const Workers& workers) {
  const std::array<Advector::Quantity, 4> quantities{{{&air.velocity[0], &spare_.velocity[0]},
                                                      {&air.velocity[1], &spare_.velocity[1]},
                                                      {&air.velocity[2], &spare_.velocity[2]},
                                                      {&air.heat, &spare_.heat}}};
  const AirVelocity& carrier = swirl_->added_to(air.velocity);
  workers.each_slice(size_.z, [&](int job, int z) {
    OwnCurrent current{carrier, now, z};
    scratch_[job].advector.carry_slice(z, quantities, current);
    heat_slice(z, now, source, scratch_[job].fuel);
    roll(now.ring, z, spare_.velocity);
    spare_.heat.find_live_columns(z);
    spare_.heat.border_with_zero(z, false);
    for (SparseVoxels& component : spare_.velocity) {
      mark_all_live(component, z);
      component.border_with_nearest(z, wrap_);
    }
  });
  std::swap(air, spare_);
  confine(air, now, workers);
  project(air, now, workers);
}

void AirSolver::heat_slice(int z, const Conditions& now, const Source& source, SparseVoxels& fuel) {
  source.lay(z, now, fuel);
  const std::array gusts{gusts_.view(now.kick_time, z, 0, now.kick), gusts_.view(now.kick_time, z, 1, now.kick),
                         gusts_.view(now.kick_time, z, 2, now.kick)};
  const Blast* blast = source.blast();
  kernels::Heating heating = now.heating;
  for (int x = 0; x < size_.x; ++x) {
    const Blocks blocks = spare_.heat.live(x, z) | fuel.live(x, 0);
    if (blocks == 0) continue;
    const std::array place{x + 0.5, 0.5, z + 0.5};
    for (std::size_t axis = 0; axis < gusts.size(); ++axis) {
      heating.kick[axis] = gusts[axis].column(x);
      if (blast == nullptr) continue;
      const double outwards = (place[axis] - blast->centre()[axis]) * blast->spreading();
      heating.thrown[axis] = now.heating.thrown[axis] + static_cast<float>(outwards);
      heating.thrown_slope = static_cast<float>(blast->spreading());
    }
    spare_.heat.live(x, z) =
        kernels::heat_air(heating, fuel.column(x, 0), blocks, spare_.heat.column(x, z), vectors_out(spare_, x, z));
  }
}

void AirSolver::confine(Air& air, const Conditions& now, const Workers& workers) {
  // Until the next step, the spare air's velocity is free to hold the curl.
  const kernels::Slice slice = curl_length_.slice();
  workers.each_slice(size_.z, [&](int /*job*/, int z) {
    kernels::find_curl(slice, vectors_in(air, 0, z), vectors_out(spare_, 0, z), curl_length_.column(0, z));
    curl_length_.border_with_nearest(z, wrap_);
  });
  workers.each_slice(size_.z, [&](int /*job*/, int z) {
    kernels::confine(slice, vectors_in(spare_, 0, z), curl_length_.column(0, z), now.confinement,
                     vectors_out(air, 0, z));
    obstacles_->hold(now, *swirl_, z, air.velocity, air.heat);
    for (SparseVoxels& component : air.velocity) component.border_with_nearest(z, wrap_);
  });
}

void AirSolver::project(Air& air, const Conditions& now, const Workers& workers) {
  const kernels::Slice slice = curl_length_.slice();
  workers.each_slice(size_.z, [&](int /*job*/, int z) {
    kernels::find_divergence(slice, vectors_in(air, 0, z), air.heat.column(0, z), now.expansion,
                             pressure_.source().column(0, z));
  });
  const Voxels& pressure = pressure_.solve(workers);
  workers.each_slice(size_.z, [&](int /*job*/, int z) {
    kernels::subtract_gradient(slice, pressure.column(0, z), vectors_out(air, 0, z));
    // The pressure knows nothing of solids, and pushes some air back into them.
    obstacles_->hold(now, *swirl_, z, air.velocity, air.heat);
    for (SparseVoxels& component : air.velocity) component.border_with_zero(z, false);
  });
}

AirLoop::AirLoop(Extent size, double heading, std::int64_t period, std::int64_t handover)
    : heading_{sine_of_turns(heading), -cosine_of_turns(heading)},
      period_{period},
      handover_{handover},
      approach_{size},
      guide_{size},
      saved_guide_{size} {
  assert(handover >= 1 && handover <= period);
}

/// The guide has taken the air's place behind the front, and ahead of it the air is still its own. The front goes the
/// flames' way, so new flames are born in the guide while the old ones burn out in their own air.
void AirLoop::hand_over(Air& air, double progress) const {
  assert(progress > 0 && progress <= 1);
  // Mixing by a share of 1 may round, and the lap must end on the very bits that it began with.
  if (progress == 1) return air.copy_from(guide_);
  // A share of the box. A narrower front would be a shear, which the solver would roll up into a row of eddies.
  constexpr double front_width = 0.3;
  const Extent size = air.heat.size();
  // The box, measured along the heading.
  const double length = std::abs(heading_[0]) * size.x + std::abs(heading_[1]) * size.y;
  std::array<float, kernels::most_column_cells> shares{};
  for (int x = 0; x < size.x; ++x) {
    for (int y = 0; y < size.y; ++y) {
      // From 0 at the corner that the front leaves to 1 at the far one, which its tail passes as progress reaches 1.
      const double along = 0.5 + (heading_[0] * (x - size.x / 2.0) + heading_[1] * (y - size.y / 2.0)) / length;
      shares[y] = static_cast<float>(smoothstep((progress * (1 + front_width) - along) / front_width));
    }
    for (int z = 0; z < size.z; ++z) {
      const auto pull = [&](SparseVoxels& voxels, const SparseVoxels& guide) {
        float* cells = voxels.column(x, z);
        for (int y = 0; y < size.y; ++y) cells[y] = mix(cells[y], guide.column(x, z)[y], shares[y]);
        // A mix holds something wherever either does.
        voxels.live(x, z) |= guide.live(x, z);
      };
      for (std::size_t axis = 0; axis < air.velocity.size(); ++axis) pull(air.velocity[axis], guide_.velocity[axis]);
      pull(air.heat, guide_.heat);
    }
  }
  for (int z = 0; z < size.z; ++z) air.heat.find_live_columns(z);
}

}  // namespace brazier::volume
