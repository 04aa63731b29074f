#pragma once

#include <span>
#include <string>

#include "brazier/recipe.h"

namespace brazier::exr {

struct Channel {
  std::string name;    ///< such as "R", or "motion.G" in a layer
  const float* first;  ///< of every fourth float, in rows from the top
};

/// A whole OpenEXR file of half floats, in ZIP-compressed scanlines.
std::string file(Size size, FrameRate rate, std::span<const Channel> channels);

}  // namespace brazier::exr
