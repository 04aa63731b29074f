#pragma once

#include <vector>

#include "core/engines/coarse_noise.h"
#include "core/engines/draught.h"
#include "core/kernels/advect.h"

namespace brazier {

/// One layer of `flow`: a buffer of heat, and the two noises that stir and cool it. Only the cells that heat could
/// reach are worked on, which changes nothing but the time taken.
class FlameSheet {
 public:
  FlameSheet(const FlowKeys& keys, const FlameSpace& space, const Stage& stage, Hash seed);

  void go_cold();
  void step(double seconds, const Draught& draught, const kernels::Weather& weather);
  /// Adds the sheet's light to a plane of the size of the FlameSpace.
  void shine_on(Plane<float>& light, const kernels::Shine& shine, const Draught& draught) const;

  [[nodiscard]] Hash fingerprint(Hash state) const { return hash_plane(state, now_.heat); }

 private:
  struct Buffer {
    Plane<kernels::Heat> heat;
    std::vector<Columns> hot;  ///< for each row; all else is 0
  };

  void find_reachable(const Draught& draught, const kernels::Weather& weather);

  Size size_;
  CoarseNoise stream_;
  CoarseNoise chill_;
  Buffer now_;
  Buffer next_;
  std::vector<Columns> reachable_;
};

}  // namespace brazier
