#pragma once

// From a flat fuel to what each slice of a grid is given to burn.

#include <array>
#include <optional>
#include <vector>

#include "core/engines/volume/blast.h"
#include "core/engines/volume/conditions.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/noise_tile.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/box.h"
#include "core/grid/plane.h"

namespace brazier::volume {

/// The flat fuel, given a thickness: each run of it across the canvas becomes round, so a disc is a ball and the
/// strokes of a letter are rods.
class RoundedFuel {
 public:
  /// Its cells to each of the air's. Quality does not change it, or a draft would be another fire.
  static constexpr int times = 4;

  /// `depth` is in canvas heights.
  RoundedFuel(const Domain& domain, double depth);

  /// `fuel` has the size Domain::shown(times).
  void set(const Plane<float>& fuel);

  [[nodiscard]] const Plane<float>& amount() const { return amount_; }
  /// On each side of the middle slice, in the air's cells.
  [[nodiscard]] const Plane<float>& thickness() const { return thickness_; }
  /// Around the fuel as it was given. The amount reaches a little further, to bounds().
  [[nodiscard]] const Box& outline() const { return outline_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  /// Means nothing if the outline is empty.
  [[nodiscard]] const Hub& hub() const { return hub_; }

 private:
  void find_hub(const Plane<float>& fuel);
  void grow(const Plane<float>& fuel);
  void round_row(int y);
  void soften(float* cells, std::ptrdiff_t stride, int count) const;

  float thickest_;
  Pair cells_per_height_;
  Hub hub_;
  Plane<float> amount_;
  Plane<float> thickness_;
  Box outline_;
  Box bounds_;
};

/// Rounded fuel on the columns of one grid.
class FuelBed {
 public:
  /// `times` is as in Domain::grid().
  FuelBed(const Domain& domain, int times);

  void set(const RoundedFuel& fuel);
  /// Replaces what `slice`, which is one cell deep, holds.
  void lay(int z, SparseVoxels& slice) const;

 private:
  struct Sample {
    float amount = 0;
    float thickness = 0;
  };

  [[nodiscard]] Sample sample(const RoundedFuel& fuel, int x, int y) const;
  /// The fuel's cells that one of the grid's touches.
  [[nodiscard]] Columns covered_by(int cell) const;

  int times_;
  int slices_;
  Extent size_;
  Plane<float> amount_;  ///< a row for each column
  Plane<float> thickness_;
  std::vector<Blocks> blocks_;
  float thickest_ = 0;
};

/// The fuel that one grid is given in a step: the bed or the blast, in patches that come and go. Each patch feeds one
/// tongue.
class Source {
 public:
  /// `times` is as in Domain::grid(). Sources with the same seed have the same patches.
  Source(const VolumeKeys& keys, const Domain& domain, int times, Hash seed);

  void set(const RoundedFuel& fuel);
  void begin_step(const Conditions& now, const Obstacles& obstacles);
  /// Replaces what `slice`, which is one cell deep, holds.
  void lay(int z, const Conditions& now, SparseVoxels& slice) const;

  /// Null unless the fuel explodes.
  [[nodiscard]] const Blast* blast() const { return blast_ ? &*blast_ : nullptr; }

 private:
  bool is_fine_;
  FuelBed bed_;
  std::optional<Blast> blast_;
  NoiseTile noise_;
};

}  // namespace brazier::volume
