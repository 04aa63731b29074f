#pragma once

#include "core/engines/volume/conditions.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/source.h"
#include "core/engines/volume/voxels.h"
#include "core/kernels/march.h"

namespace brazier::volume {

/// How flame and smoke give and take light at one moment. Amounts are for one slice of the fine grid.
struct Optics {
  Optics() = default;
  /// `keys` hold the greatest amount of smoke.
  Optics(const VolumeKeys& keys, const Domain& domain, const Conditions& now, const SparseVoxels& smoke);

  kernels::Emission emission;
  kernels::Absorption absorption;
  kernels::Absorption shadowing;  ///< as the daylight meets the smoke
  kernels::Relief relief;
  kernels::Exposure exposure;
  float light_left = 1;  ///< the picture's heat and its smoke's alpha are multiplied by these
  float smoke_left = 1;

 private:
  void heat_young_blast(const VolumeKeys& keys, double slice, double age);
  void wear_old_smoke(const VolumeKeys& keys, double spent, const SparseVoxels& smoke);
};

/// A flame shines by its soot, which takes a moment to form. So the air counts as cooler where it has only just entered
/// a deep fuel, and a foot comes raggedly out of nothing, where it would otherwise be the bright bottom of a bag.
class Foot {
 public:
  Foot(const Domain& domain, Hash seed)
      : domain_{domain}, noise_{domain, 1, {.spacing = {2, 6}}, seed}, warmth_{domain.air} {}

  /// The result lasts until the next call.
  const Voxels& warmth_of(const Voxels& heat, const RoundedFuel& fuel, const Conditions& now);

 private:
  Domain domain_;
  NoiseTile noise_;
  Voxels warmth_;
};

}  // namespace brazier::volume
