#pragma once

#include <array>
#include <cstdint>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/noise_tile.h"
#include "core/kernels/combust.h"

namespace brazier::volume {

/// Which step this is.
struct Instant {
  std::int64_t step = 0;  ///< from the start of the clip, or of the lap
  double age = 0;         ///< the same in beats, to the step's end
  double wind = 0;
};

/// All that one step needs to know of the keys, in the solver's units: the air's cells, and beats. Shares and gains are
/// for the whole step.
struct Conditions {
  /// `keys` are as they are now.
  Conditions(const VolumeKeys& keys, const Domain& domain, const Tempo& tempo, const Instant& instant);

  double seconds;
  float beats;
  double age;

  std::array<float, 3> breeze{};  ///< the velocity of the air as a whole, which the solver leaves out of its own
  kernels::Heating heating;       ///< but for what differs from column to column
  double kick = 0;                ///< the deviation of the gusts that hot air is given
  kernels::Confinement confinement;
  float expansion = 0;
  float stir_by_speed = 0;  ///< the fine noise's deviation is the air's speed times this, plus the next
  float stir_at_rest = 0;

  bool has_fuel = true;  ///< an explosion's is soon spent
  double patchiness = 0;
  kernels::Patches patches;
  kernels::Combustion combustion;  ///< but for the margins
  float flame_diffusion = 0;
  float smoke_diffusion = 0;

  NoiseTime kick_time;
  NoiseTime patch_time;
  NoiseTime stir_time;

 private:
  void set_air(const VolumeKeys& keys, const Domain& domain, double wind);
  void set_fire(const VolumeKeys& keys, const Domain& domain);
  void set_smoke(const VolumeKeys& keys, double step_seconds);
};

}  // namespace brazier::volume
