#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/engines/volume/advector.h"
#include "core/engines/volume/air.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/magnifier.h"
#include "core/grid/box.h"
#include "core/grid/plane.h"

namespace brazier::volume {

/// Flame and smoke die away as they near the walls of the fine grid, so that the canvas never cuts them. Where the fuel
/// itself meets an edge, the fire is meant to run off it.
class Margins {
 public:
  Margins(const VolumeKeys& keys, const Domain& domain);

  /// `fuel` is in the cells of RoundedFuel. Flames that outlive all fuel keep the margins that they had.
  void fit_to(const Box& fuel);
  void forget() { last_fuel_ = {}; }

  /// The share that a step spares is the product of these.
  [[nodiscard]] const float* down() const { return down_[0]; }
  [[nodiscard]] float at(int x, int z) const { return across_[x] * away_[z]; }

 private:
  Domain domain_;
  double widest_;  ///< in canvas heights
  Box last_fuel_;
  std::vector<float> across_;
  Plane<float> down_;
  std::vector<float> away_;
};

/// Flame and smoke on the fine grid. Flame is about 1 where it leaves the fuel and falls steadily to 0, and what burns
/// becomes smoke. The air carries both, with a fine noise for the eddies that its own grid is too coarse to hold, in
/// the spirit of wavelet turbulence (Kim, Thürey, James and Gross, 2008).
class Flames {
 public:
  using Snapshot = std::array<SparseVoxels::Packed, 2>;

  Flames(const VolumeKeys& keys, const Domain& domain, Hash seed);
  Flames(const Flames&) = delete;
  Flames& operator=(const Flames&) = delete;

  /// `source` is on the fine grid, and has begun this step.
  void step(const AirVelocity& air, const Conditions& now, const Source& source, const Margins& margins,
            const Obstacles& obstacles, const Workers& workers);

  /// Calls `visit(z, current)` for each slice from the front, with the current that a step would carry it along.
  void each_current(const AirVelocity& air, const Conditions& now, const std::function<void(int, Current&)>& visit);

  void clear();
  void save(Snapshot& snapshot) const;
  void restore(const Snapshot& snapshot);

  [[nodiscard]] const SparseVoxels& flame() const { return now_[0]; }
  [[nodiscard]] const SparseVoxels& smoke() const { return now_[1]; }
  /// One more grid of the same size, which anyone may use between steps.
  [[nodiscard]] SparseVoxels& spare() { return spare_[1]; }

 private:
  class FineCurrent;
  using Speeds = std::array<float, 3>;

  struct Scratch {
    Advector advector;
    SparseVoxels fuel;
    Voxels air;  ///< at the depth of one fine slice: a slice for each axis of its velocity, and one of its stirring
    Magnifier velocity;
    Magnifier stirring;
    Plane<float> drift;
  };

  void measure(const AirVelocity& air, const Conditions& now, int z);
  void widen_measure(int z);
  void burn_slice(int z, const Conditions& now, const SparseVoxels& fuel, const Margins& margins,
                  const Obstacles& obstacles);

  Domain domain_;
  Magnification magnification_;
  NoiseTile eddies_;
  Voxels stirring_;                           ///< the fine noise's deviation, on the air's grid
  std::vector<std::vector<Speeds>> fastest_;  ///< [z][x] of the air, along each axis, stirring included
  /// The same with each column's neighbours, which bounds the spline through them. A last entry is for the whole slice.
  std::vector<std::vector<Speeds>> fastest_around_;
  std::array<SparseVoxels, 2> now_;
  std::array<SparseVoxels, 2> spare_;
  std::vector<Scratch> scratch_;
};

}  // namespace brazier::volume
