#pragma once

// What moves the air from outside: solids, a swirl, and the roll of a fireball that climbs.

#include <array>
#include <optional>
#include <vector>

#include "core/engines/volume/conditions.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/blur.h"

namespace brazier::volume {

/// Turns all the air about the fuel's middle: as one body within the fuel, and ever more slowly outside it. Like the
/// breeze, it carries everything but is no part of the air's own state, so it starts and stops at once.
class Swirl {
 public:
  explicit Swirl(const Domain& domain) : domain_{domain} {}

  void begin_step(const Conditions& now);
  /// Valid until the next call. With no swirl it is `own` itself.
  const AirVelocity& added_to(const AirVelocity& own);
  /// In cells a beat, or null with no swirl.
  [[nodiscard]] const float* column(int axis, int x) const { return is_still_ ? nullptr : velocity_[axis][x]; }

 private:
  Domain domain_;
  bool is_still_ = true;
  std::array<Plane<float>, 2> velocity_;  ///< a row for each column
  std::optional<AirVelocity> sum_;
};

/// The solids. Each fills the box from front to back, so that nothing is ever seen in front of one or behind it.
class Obstacles {
 public:
  explicit Obstacles(const Domain& domain) : domain_{domain} {}

  /// `solids` has the size of RoundedFuel.
  void set(const Solids& solids);

  /// Makes the air in them move as they do, and the air beside them slide along them.
  void hold(const Conditions& now, const Swirl& swirl, int z, AirVelocity& velocity, SparseVoxels& heat) const;

  /// The share of each cell of a column of the fine grid that is open, or null if all of it is.
  [[nodiscard]] const float* openness(int x) const {
    return x >= fine_columns_.begin && x < fine_columns_.end ? openness_[x] : nullptr;
  }
  /// The share of a straight way that comes before any solid. Both are in the air's cells.
  [[nodiscard]] double free_share(Pair start, Pair way) const;

 private:
  /// A place on the air's grid that is in a solid or beside one.
  struct Cell {
    int x;
    int y;
    float cover;
    std::array<float, 2> velocity;  ///< in cells a second
    std::array<float, 2> outwards;  ///< of length 1 on the surface, and shorter further from it
  };

  void set_openness(const Plane<float>& cover, const Box& bounds);
  void set_cells(const Solids& solids, const Box& bounds);

  Domain domain_;
  Plane<float> cover_;  ///< on the air's grid
  Plane<float> nearness_;
  Blur blur_;
  std::vector<Cell> cells_;
  Plane<float> openness_;  ///< a row for each column
  Columns fine_columns_;
};

/// Draws one slice of the air towards the flow of a vortex ring.
void roll(const Ring& ring, int z, AirVelocity& velocity);

}  // namespace brazier::volume
