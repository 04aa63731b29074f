#pragma once

#include <array>
#include <span>

#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/scene/picture.h"

namespace brazier {

/// Joins the velocities of a frame's layers into one: at each place, that of what is seen there, or else of the
/// nearest that is. The air around a flame moves too, but a shader that followed it would pull the flame apart.
class Motion {
 public:
  /// `picture` must outlive this.
  explicit Motion(const Picture& picture);

  /// As Pass::motion. The frame must have been captured with its velocities.
  void paint(const Frame& frame, std::span<float> rgba);

 private:
  /// Lays a velocity over those so far, as thickly as presence_ says.
  void lay(const Velocity& velocity, float opacity);
  void lay_layers(const Frame& frame);
  void spread();

  enum Sum { across, down, weight, sums };

  const Picture* picture_;
  Size grid_;
  Plane<float> presence_;
  std::array<Plane<float>, sums> sums_;
  Blur near_;
  Blur far_;
  std::array<Enlarger, 2> enlargers_;
  Plane<float> rows_;
};

}  // namespace brazier
