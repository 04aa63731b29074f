#pragma once

#include <cmath>

#include "brazier/recipe.h"
#include "core/grid/hash.h"

namespace brazier {

/// A host that advances by 1 / fps must get the next frame, whichever way that division rounded.
constexpr double frame_slack = 1e-6;

/// A moment is counted in frames, so that a loop comes round exactly; only then does it become seconds.
struct Clock {
  FrameRate rate;
  int frames = 1;
  bool loop = true;

  [[nodiscard]] double seconds(double frame) const { return frame * rate.denominator / rate.numerator; }
  [[nodiscard]] double period() const { return seconds(frames); }
  /// From 0 up to the period in a loop, and growing on otherwise.
  [[nodiscard]] double seconds_in_loop(double frame) const { return seconds(loop ? std::fmod(frame, frames) : frame); }
};

/// Where and when a recipe burns.
struct Stage {
  Size canvas;    ///< in pixels
  double cell;    ///< pixels a cell; a fraction only where an engine holds its number of rows
  Size grid;      ///< in cells; it spans the canvas
  double aspect;  ///< the canvas's width, in canvas heights
  Clock clock;
  Hash seed;
  bool tile;
  bool overflow = false;  ///< flames may leave the canvas
  int start = 0;          ///< the frame of the clip that is the layer's frame 0
};

}  // namespace brazier
