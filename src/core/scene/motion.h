#pragma once

#include <array>
#include <span>

#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/scene/picture.h"

namespace brazier {

/// Joins the velocities of a frame's layers into one: at each place, that of what is seen there or near by.
class Motion {
 public:
  /// `picture` must outlive this.
  explicit Motion(const Picture& picture);

  /// As Pass::motion. The frame must have been captured with its velocities.
  void paint(const Frame& frame, std::span<float> rgba);

 private:
  /// Lays a velocity over those so far, as thickly as presence_ says.
  void lay(const Velocity& velocity, float opacity);
  void join(const Frame& frame);

  const Picture* picture_;
  Size grid_;
  Plane<float> presence_;
  Plane<float> weights_;
  Velocity joined_;
  Blur blur_;
  Size enlarged_from_;
  std::array<Enlarger, 2> enlargers_;
  Plane<float> rows_;
};

}  // namespace brazier
