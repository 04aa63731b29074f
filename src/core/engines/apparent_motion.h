#pragma once

#include "core/grid/blur.h"

namespace brazier {

/// A flame does not move as its air does. Its foot stands still while air streams through it, and a tongue that leans
/// in the wind still runs up. Motion vectors must follow what is seen, so this tries several shares of the air's motion
/// on two pictures, and in each place keeps those that carry the first into the second.
class ApparentMotion {
 public:
  /// `right` and `down` come as the air's motion between the pictures, in cells. All four planes have one size.
  void correct(const Plane<float>& before, const Plane<float>& after, Plane<float>& right, Plane<float>& down);

 private:
  Blur gather_;
  Plane<float> miss_;
  Plane<float> weight_;
  Plane<float> share_across_;
  Plane<float> share_down_;
};

}  // namespace brazier
