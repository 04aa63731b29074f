#include "core/engines/volume/air_loop.h"

#include <array>
#include <cassert>
#include <cmath>

#include "core/grid/portable_math.h"

namespace brazier::volume {

AirLoop::AirLoop(Extent size, double heading, std::int64_t period, std::int64_t handover)
    : heading_{way_of(heading)},
      period_{period},
      handover_{handover},
      approach_{size},
      guide_{size},
      saved_guide_{size} {
  assert(handover >= 1 && handover <= period);
}

/// The guide has taken the air's place behind the front, and ahead of it the air is still its own. The front goes the
/// flames' way, so new flames are born in the guide while the old ones burn out in their own air.
void AirLoop::hand_over(Air& air, double progress) const {
  assert(progress > 0 && progress <= 1);
  // Mixing by a share of 1 may round, and the lap must end on the very bits that it began with.
  if (progress == 1) return air.copy_from(guide_);
  // A share of the box. A narrower front would be a shear, which the solver would roll up into a row of eddies.
  constexpr double front_width = 0.3;
  const Extent size = air.heat.size();
  // The box, measured along the heading.
  const double length = std::abs(heading_[0]) * size.x + std::abs(heading_[1]) * size.y;
  std::array<float, kernels::most_column_cells> shares{};
  for (int x = 0; x < size.x; ++x) {
    for (int y = 0; y < size.y; ++y) {
      // From 0 at the corner that the front leaves to 1 at the far one, which its tail passes as progress reaches 1.
      const double along = 0.5 + (heading_[0] * (x - size.x / 2.0) + heading_[1] * (y - size.y / 2.0)) / length;
      shares[y] = static_cast<float>(smoothstep((progress * (1 + front_width) - along) / front_width));
    }
    for (int z = 0; z < size.z; ++z) {
      const auto pull = [&](SparseVoxels& voxels, const SparseVoxels& guide) {
        float* cells = voxels.column(x, z);
        for (int y = 0; y < size.y; ++y) cells[y] = mix(cells[y], guide.column(x, z)[y], shares[y]);
        // A mix holds something wherever either does.
        voxels.live(x, z) |= guide.live(x, z);
      };
      for (std::size_t axis = 0; axis < air.velocity.size(); ++axis) pull(air.velocity[axis], guide_.velocity[axis]);
      pull(air.heat, guide_.heat);
    }
  }
  for (int z = 0; z < size.z; ++z) air.heat.find_live_columns(z);
}

}  // namespace brazier::volume
