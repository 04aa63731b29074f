#include "core/engines/volume/air.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace brazier::volume {
namespace {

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

}  // namespace brazier::volume
