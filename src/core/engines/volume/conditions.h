#pragma once

#include <array>
#include <cstdint>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/noise_tile.h"
#include "core/kernels/combust.h"

namespace brazier::volume {

/// The middle of the fuel.
struct Hub {
  Pair centre{};      ///< in the air's cells
  double radius = 0;  ///< the fuel's mean distance from there, in canvas heights
};

/// Which step this is, and how things stand in it.
struct Instant {
  std::int64_t step = 0;  ///< from the start of the clip, or of the lap
  double share = 1;       ///< of a whole step that this one lasts
  double age = 0;         ///< in beats, to the step's end. A blast's counts from when it went off
  Controls controls{};
  Hub hub{};
  bool leaves_trail = false;  ///< the fuel travels at some time in the clip
};

/// The cap of a mushroom cloud, whose axis is upright and halfway through the box.
struct Ring {
  std::array<float, 2> centre{};
  float radius = 1;
  float half_height = 1;
  float climb = 0;   ///< its velocity upwards
  float growth = 0;  ///< a rate
  float spin = 0;    ///< the speed up through its middle, in half heights
  float grip = 0;    ///< the air's velocity goes this share of the way to the ring's
};

/// All that one step needs to know of the keys, in the solver's units: the air's cells, and beats. Shares and gains are
/// for the whole step.
struct Conditions {
  /// `keys` are as they are now.
  Conditions(const VolumeKeys& keys, const Domain& domain, const Tempo& tempo, const Instant& instant);

  double seconds;
  float beats;
  double age;
  double swirl;  ///< in turns a second
  Hub hub;
  Pair heading;  ///< the flames' way, of length 1
  /// For a blast, which alone ends by itself: how far through its life its smoke is, and the share of its light that
  /// the clip's end has left.
  double spent = 0;
  double light_left = 1;

  std::array<float, 3> breeze{};  ///< the velocity of the air as a whole, which the solver leaves out of its own
  kernels::Heating heating;       ///< but for what differs from column to column
  double kick = 0;                ///< the deviation of the gusts that hot air is given
  kernels::Confinement confinement;
  Ring ring;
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
  void set_air(const VolumeKeys& keys, const Domain& domain, const Instant& instant);
  void set_ring(const VolumeKeys& keys, const Domain& domain);
  void set_fire(const VolumeKeys& keys, const Domain& domain, const Instant& instant);
  void set_smoke(const VolumeKeys& keys, const Tempo& tempo, const Instant& instant);
  void set_ending(const VolumeKeys& keys, const Tempo& tempo, const Instant& instant);
};

}  // namespace brazier::volume
