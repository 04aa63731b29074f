#pragma once

// From a flat fuel to what each slice of a grid is given to burn.

#include <array>
#include <optional>
#include <vector>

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

 private:
  void grow(const Plane<float>& fuel);
  void round_row(int y);
  void soften(float* cells, std::ptrdiff_t stride, int count) const;

  float thickest_;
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

/// An explosion's first moments: lumps of burning fuel fly apart, slow down and are spent. The large ones become its
/// lobes, and the small, fast ones its jets.
class Blast {
 public:
  using Point = std::array<double, 3>;

  Blast(const VolumeKeys& keys, const Domain& domain, Hash seed);

  /// The lumps start from places in the fuel.
  void set(const RoundedFuel& fuel);
  /// Moves on to the step that ends `age` beats after the start, and lasts `beats`.
  void move_to(double age, double beats);

  /// The lumps' velocity is about their distance from centre() times this.
  [[nodiscard]] double spreading() const { return spreading_; }
  [[nodiscard]] const Point& centre() const { return centre_; }

  /// Adds to `slice`, which is one cell deep. `times` is as in Domain::grid().
  void lay(int z, int times, SparseVoxels& slice) const;

 private:
  struct Lump {
    Point start{};
    Point flight{};
    double radius = 0;
    double growth = 1;    ///< its last radius over its first: a lobe swells, and a jet comes to a point
    double richness = 1;  ///< the same for its fuel, so that lobes burn out at different times
    double fuel = 0;
  };

  struct Ball {
    Point centre;
    double radius;
    double fuel;
  };

  Domain domain_;
  Hash seed_;
  std::vector<Lump> lumps_;
  std::vector<Ball> balls_;
  Point centre_{};
  double spreading_ = 0;
};

/// The fuel that one grid is given in a step: the bed or the blast, in patches that come and go. Each patch feeds one
/// tongue.
class Source {
 public:
  /// `times` is as in Domain::grid(). Sources with the same seed have the same patches.
  Source(const VolumeKeys& keys, const Domain& domain, int times, Hash seed);

  void set(const RoundedFuel& fuel);
  void begin_step(const Conditions& now);
  /// Replaces what `slice`, which is one cell deep, holds.
  void lay(int z, const Conditions& now, SparseVoxels& slice) const;

  /// Null unless the fuel explodes.
  [[nodiscard]] const Blast* blast() const { return blast_ ? &*blast_ : nullptr; }

 private:
  int times_;
  FuelBed bed_;
  std::optional<Blast> blast_;
  NoiseTile noise_;
};

}  // namespace brazier::volume
