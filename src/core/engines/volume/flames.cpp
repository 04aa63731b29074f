#include "core/engines/volume/flames.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/engines/volume/source.h"
#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

/// For a cell with `cells` others between it and the edge. The outermost two are emptied, since a pixel on the edge
/// sees both. A margin with no `width` is open.
float spared_at(int cells, double width) {
  if (width <= 0) return 1;
  const double outside = 1 - std::clamp((cells - 1) / width, 0.0, 1.0);
  return static_cast<float>(1 - outside * outside * outside);
}

NoiseTile::Shape shape_of_eddies(const VolumeKeys& keys) {
  return {.spacing = {mix(0.9, 0.6, keys.billow), mix(1.2, 0.6, keys.billow)}, .least_width = 11};
}

}  // namespace

Margins::Margins(const VolumeKeys& keys, const Domain& domain)
    // Smoke that is to spread needs the room.
    : domain_{domain},
      widest_{mix(0.16, 0.07, keys.openness())},
      across_(domain.fine().x),
      down_{domain.fine().y, 1},
      away_(domain.fine().z) {
  const int depth = domain.fine().z;
  for (int z = 0; z < depth; ++z) away_[z] = spared_at(std::min(z, depth - 1 - z), 3.0 * domain.fine_slices());
}

void Margins::fit_to(const Box& fuel) {
  if (!fuel.empty()) last_fuel_ = fuel;
  const Size shown = domain_.shown(domain_.fineness);
  const Size whole = domain_.shown(RoundedFuel::times);
  const auto width_for = [&](int gap) {
    if (domain_.overflow) return 0.0;
    const double widest = widest_ * shown.height;
    return last_fuel_.empty() ? widest
                              : std::min(widest, static_cast<double>(gap) * domain_.fineness / RoundedFuel::times);
  };
  const double left = domain_.tile ? 0 : width_for(last_fuel_.left);
  const double right = domain_.tile ? 0 : width_for(whole.width - last_fuel_.right);
  const double top = width_for(last_fuel_.top);
  const double bottom = width_for(whole.height - last_fuel_.bottom);
  for (int x = 0; x < shown.width; ++x) across_[x] = spared_at(x, left) * spared_at(shown.width - 1 - x, right);
  for (int y = 0; y < down_.width(); ++y) down_[0][y] = spared_at(y, top) * spared_at(shown.height - 1 - y, bottom);
}

/// The air, enlarged and stirred.
class Flames::FineCurrent final : public Current {
 public:
  FineCurrent(const Flames& flames, const AirVelocity& air, const Conditions& now, int z, Scratch& scratch)
      : flames_{&flames},
        air_{&air},
        scratch_{&scratch},
        now_{&now},
        reaches_{&flames.fastest_around_[z / flames.domain_.fine_slices()]},
        z_{z} {
    scale_.fill(now.beats * static_cast<float>(flames.domain_.fineness));
    scale_[z_axis] = now.beats * static_cast<float>(flames.domain_.fine_slices());
  }

  [[nodiscard]] double reach(Axis axis) const override { return reaches_->back()[axis] * scale_[axis]; }
  [[nodiscard]] double reach(Axis axis, int x) const override {
    const auto at = [&](int column) { return (*reaches_)[flames_->magnification_.across[column].middle][axis]; };
    return std::max(at(x), at(x + strip_columns - 1)) * scale_[axis];
  }

  kernels::Drift drift(Axis axis, int x, Blocks blocks) override {
    if (!eddies_) prepare();
    const Columns strip{x, x + strip_columns};
    scratch_->velocity.enlarge(scratch_->air, axis, strip, blocks);
    scratch_->stirring.enlarge(scratch_->air, stirring_slice, strip, blocks);
    std::array<kernels::Stirred, strip_columns> columns;
    for (int i = 0; i < strip_columns; ++i)
      columns[i] = {scratch_->velocity.column(x + i), scratch_->stirring.column(x + i)};
    Plane<float>& drift = scratch_->drift;
    kernels::stir(columns, (*eddies_)[axis].column(x), blocks, drift[0], drift.stride());
    return {drift[0], drift.stride(), scale_[axis], now_->breeze[axis] * scale_[axis]};
  }

  static constexpr int stirring_slice = 3;

 private:
  /// Many slices are empty, and never need this.
  void prepare() {
    const SplineTaps depth{z_, static_cast<double>(flames_->domain_.fine_slices())};
    eddies_.emplace();
    for (int axis = 0; axis < 3; ++axis) {
      blend_slices((*air_)[axis], depth, scratch_->air, axis);
      (*eddies_)[axis] = flames_->eddies_.view(now_->stir_time, z_, axis, 1);
    }
    blend_slices(flames_->stirring_, depth, scratch_->air, stirring_slice);
  }

  const Flames* flames_;
  const AirVelocity* air_;
  Scratch* scratch_;
  const Conditions* now_;
  const std::vector<Speeds>* reaches_;
  int z_;
  std::array<float, 3> scale_{};  ///< from a velocity to fine cells in this step
  std::optional<std::array<NoiseTile::View, 3>> eddies_;
};

Flames::Flames(const VolumeKeys& keys, const Domain& domain, Hash seed)
    : domain_{domain},
      magnification_{domain.air, domain.air.y, {domain.fine().x, domain.fine().y}, domain.tile},
      eddies_{domain, domain.fineness, shape_of_eddies(keys), seed},
      stirring_{domain.air},
      fastest_(domain.air.z, std::vector<Speeds>(domain.air.x)),
      fastest_around_(domain.air.z, std::vector<Speeds>(domain.air.x + 1)),
      now_{SparseVoxels{domain.fine()}, SparseVoxels{domain.fine()}},
      spare_{SparseVoxels{domain.fine()}, SparseVoxels{domain.fine()}} {
  const Extent size = domain.fine();
  const Magnifier magnifier{magnification_, strip_columns};
  for (int job = 0; job < Workers::jobs; ++job) {
    scratch_.push_back({Advector{size, now_.size(), domain.tile}, SparseVoxels{{size.x, size.y, 1}},
                        Voxels{{domain.air.x, domain.air.y, FineCurrent::stirring_slice + 1}}, magnifier, magnifier,
                        Plane<float>{size.y, strip_columns}});
  }
}

void Flames::step(const AirVelocity& air, const Conditions& now, const Source& source, const Margins& margins,
                  const Obstacles& obstacles, const Workers& workers) {
  const int slices = std::min(domain_.air.z, domain_.seen_slices + 1);
  workers.each_slice(slices, [&](int /*job*/, int z) { measure(air, now, z); });
  for (int z = 0; z < domain_.seen_slices; ++z) widen_measure(z);
  const std::array<Advector::Quantity, 2> quantities{
      {{&now_[0], &spare_[0], now.flame_diffusion}, {&now_[1], &spare_[1], now.smoke_diffusion}}};
  workers.each(domain_.fine().z, 2 * domain_.fine_slices(), [&](int job, int z) {
    Scratch& scratch = scratch_[job];
    FineCurrent current{*this, air, now, z, scratch};
    scratch.advector.carry_slice(z, quantities, current);
    source.lay(z, now, scratch.fuel);
    burn_slice(z, now, scratch.fuel, margins, obstacles);
  });
  std::swap(now_, spare_);
}

void Flames::each_current(const AirVelocity& air, const Conditions& now,
                          const std::function<void(int, Current&)>& visit) {
  for (int z = 0; z < domain_.air.z; ++z) measure(air, now, z);
  for (int z = 0; z < domain_.fine().z; ++z) {
    FineCurrent current{*this, air, now, z, scratch_.front()};
    visit(z, current);
  }
}

void Flames::measure(const AirVelocity& air, const Conditions& now, int z) {
  constexpr float most_deviations = 2.5F;
  const auto& [u, v, w] = air;
  kernels::find_speed(stirring_.slice(), {u.column(0, z), v.column(0, z), w.column(0, z)}, now.stir_by_speed,
                      now.stir_at_rest, stirring_.column(0, z));
  const Blocks all = kernels::blocks_up_to(domain_.air.y);
  for (int x = 0; x < domain_.air.x; ++x) {
    const float stirred = most_deviations * kernels::peak(stirring_.column(x, z), all);
    for (int axis = 0; axis < 3; ++axis) {
      fastest_[z][x][axis] = kernels::peak(air[axis].column(x, z), all) + std::abs(now.breeze[axis]) + stirred;
    }
  }
}

void Flames::widen_measure(int z) {
  const Extent size = domain_.air;
  const auto raise = [](Speeds& speeds, const Speeds& other) {
    for (std::size_t axis = 0; axis < speeds.size(); ++axis) speeds[axis] = std::max(speeds[axis], other[axis]);
  };
  std::vector<Speeds>& around = fastest_around_[z];
  std::fill(around.begin(), around.end(), Speeds{});
  for (int x = 0; x < size.x; ++x) {
    for (int away = std::max(0, z - 1); away < std::min(size.z, z + 2); ++away) {
      for (const int across : {x == 0 ? size.x - 1 : x - 1, x, x + 1 == size.x ? 0 : x + 1})
        raise(around[x], fastest_[away][across]);
    }
    raise(around.back(), around[x]);
  }
}

void Flames::burn_slice(int z, const Conditions& now, const SparseVoxels& fuel, const Margins& margins,
                        const Obstacles& obstacles) {
  auto& [flame, smoke] = spare_;
  kernels::Combustion combustion = now.combustion;
  combustion.spared = margins.down();
  for (int x = 0; x < flame.size().x; ++x) {
    const std::array blocks{flame.live(x, z) | fuel.live(x, 0), smoke.live(x, z)};
    if ((blocks[0] | blocks[1]) == 0) continue;
    combustion.spared_here = margins.at(x, z);
    combustion.open = obstacles.openness(x);
    const auto held = kernels::burn(combustion, fuel.column(x, 0), blocks, flame.column(x, z), smoke.column(x, z));
    flame.live(x, z) = held[0];
    smoke.live(x, z) = held[1];
  }
  flame.find_live_columns(z);
  smoke.find_live_columns(z);
}

void Flames::clear() {
  for (SparseVoxels& voxels : now_) voxels.clear();
}

void Flames::save(Snapshot& snapshot) const {
  for (std::size_t i = 0; i < now_.size(); ++i) now_[i].pack(snapshot[i]);
}

void Flames::restore(const Snapshot& snapshot) {
  for (std::size_t i = 0; i < now_.size(); ++i) now_[i].unpack(snapshot[i]);
}

}  // namespace brazier::volume
