#pragma once

#include <vector>

#include "core/engines/volume/advector.h"
#include "core/engines/volume/pressure.h"
#include "core/engines/volume/source.h"
#include "core/engines/volume/steering.h"
#include "core/engines/volume/voxels.h"

namespace brazier::volume {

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

}  // namespace brazier::volume
