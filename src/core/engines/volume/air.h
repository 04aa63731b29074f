#pragma once

// The air: how it moves, and how it is made to come round in a loop.

#include <array>
#include <cstdint>
#include <vector>

#include "core/engines/volume/advector.h"
#include "core/engines/volume/source.h"
#include "core/engines/volume/steering.h"
#include "core/engines/volume/voxels.h"

namespace brazier::volume {

/// Finds the pressure whose Laplacian is a given source, roughly: one multigrid V-cycle from nothing. What that leaves
/// undone is met again in the next step. The walls are open, so the pressure is 0 beyond them.
class PressureSolver {
 public:
  PressureSolver(Extent size, bool wrap);

  [[nodiscard]] Voxels& source() { return levels_.front().source; }
  const Voxels& solve(const Workers& workers);

 private:
  struct Level {
    Voxels source;
    Voxels pressure;
    Voxels spare;
  };

  void cycle(std::size_t depth, const Workers& workers);
  void relax(Level& level, int sweeps, const Workers& workers) const;
  static void restrict_residual(Level& fine, Level& coarse, int z);
  void add_correction(const Level& coarse, Level& fine, int z) const;

  bool wrap_;
  std::vector<Level> levels_;
};

/// The state of the air, on the coarse grid. Flame and smoke do not act on it, so it is the same at any quality.
struct Air {
  explicit Air(Extent size);

  /// Still and cold.
  void clear();
  void copy_from(const Air& other);

  AirVelocity velocity;
  SparseVoxels heat;
};

/// Incompressible flow with buoyancy, after Stam (1999) and Fedkiw, Stam and Jensen (2001).
class AirSolver {
 public:
  /// `swirl` and `obstacles` must outlive the solver.
  AirSolver(const Domain& domain, Swirl& swirl, const Obstacles& obstacles, Hash seed);

  /// `source` is on the air's grid, and it and the swirl have begun this step.
  void step(Air& air, const Conditions& now, const Source& source, const Workers& workers);

 private:
  struct Scratch {
    Advector advector;
    SparseVoxels fuel;
  };

  void heat_slice(int z, const Conditions& now, const Source& source, SparseVoxels& fuel);
  void confine(Air& air, const Conditions& now, const Workers& workers);
  void project(Air& air, const Conditions& now, const Workers& workers);

  Extent size_;
  bool wrap_;
  Swirl* swirl_;
  const Obstacles* obstacles_;
  Air spare_;
  Voxels curl_length_;
  PressureSolver pressure_;
  NoiseTile gusts_;
  std::vector<Scratch> scratch_;
};

/// Makes the air periodic. Air is chaotic and never forgets its start, so no run-in closes its loop. Instead, the steps
/// that led up to the lap's start are taken again, by a second air, during the lap's last steps, and that air takes
/// over behind a front that travels with the flames. Fading from one to the other everywhere at once would average two
/// sets of eddies away, and leave a calm spell.
class AirLoop {
 public:
  /// `heading` is in turns clockwise from up. The front takes `handover` steps, which must be at most `period`.
  AirLoop(Extent size, double heading, std::int64_t period, std::int64_t handover);

  /// Calls `advance(air)` for each air that takes this step. `step` counts from the start of the first lap, and must
  /// come to it from at least `handover` steps before. What `advance` does must repeat with the period.
  void step(std::int64_t step, Air& air, const auto& advance) {
    if (step == -handover_) approach_.copy_from(air);
    advance(air);
    const std::int64_t taken = step < 0 ? -1 : step % period_ - (period_ - handover_);
    if (taken < 0) return;
    if (taken == 0) guide_.copy_from(approach_);
    advance(guide_);
    hand_over(air, static_cast<double>(taken + 1) / static_cast<double>(handover_));
  }

  /// To go back to one moment, which may lie within a handover.
  void save() { saved_guide_.copy_from(guide_); }
  void restore() { guide_.copy_from(saved_guide_); }

 private:
  void hand_over(Air& air, double progress) const;

  Pair heading_;
  std::int64_t period_;
  std::int64_t handover_;
  Air approach_;
  Air guide_;
  Air saved_guide_;
};

}  // namespace brazier::volume
