#pragma once

#include <array>
#include <vector>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/hash.h"

namespace brazier::volume {

class Obstacles;
class RoundedFuel;

/// An explosion's first moments: lumps of burning fuel fly apart, slow down and are spent. The large ones become its
/// lobes, and the small, fast ones its jets. On the flames' grid each lobe is covered in buds, each jet is a ragged
/// spike, and there are darts between them: all too small for the air to feel.
class Blast {
 public:
  using Point = std::array<double, 3>;

  static constexpr double flight_beats = 0.2;

  /// `times` is as in Domain::grid().
  Blast(const VolumeKeys& keys, const Domain& domain, int times, Hash seed);

  /// The lumps start from places in the fuel.
  void set(const RoundedFuel& fuel);
  /// Moves on to the step that ends `age` beats after the start, and lasts `beats`.
  void move_to(double age, double beats, const Obstacles& obstacles);

  /// The rate at which the picture of the lumps is enlarged, at an age.
  [[nodiscard]] static double growth_at(double age);
  /// The velocity that they give the air is its distance from centre() times this.
  [[nodiscard]] double spreading() const { return spreading_; }
  [[nodiscard]] const Point& centre() const { return centre_; }

  /// Adds to `slice`, which is one cell deep.
  void lay(int z, SparseVoxels& slice) const;

 private:
  /// Where a lump and all that belongs to it come from.
  struct Origin {
    Point place{};
    double fuel = 0;
  };

  struct Lump {
    int origin = 0;
    Point flight{};
    Point offset{};  ///< of a bud from the middle of its lobe. It grows as the radius does
    double radius = 0;
    double growth = 1;    ///< its last radius over its first: a lobe swells, and a jet comes to a point
    Pair richness{1, 1};  ///< of its fuel, at first and at last, so that lobes burn out at different times
    int balls = 1;        ///< how often a step lays it along its way, so that a fast one leaves no row of beads
  };

  struct Ball {
    Point centre;
    double radius;
    double fuel;
  };

  void add_buds(const Lump& lobe, int generations, double grain, Hash seed);
  void add_spike(const Lump& tip, int beads, double raggedness, Hash seed);

  Domain domain_;
  int times_;
  Hash seed_;
  double firmness_;  ///< how steeply fuel rises within a ball
  std::vector<Origin> origins_;
  std::vector<Lump> lumps_;
  std::vector<Ball> balls_;
  Point centre_{};
  double spreading_ = 0;
};

}  // namespace brazier::volume
