#pragma once

#include <vector>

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

}  // namespace brazier::volume
