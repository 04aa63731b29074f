#pragma once

#include <string>
#include <vector>

#include "brazier/recipe.h"

namespace brazier {

/// Keyframes that do not suit their loop.
struct KeyframeWarning {
  enum class Kind {
    past_end,  ///< the loop ends before the last of them
    leap,      ///< it has no time to get from the last back to the first
  };

  Kind kind;
  std::string key;  ///< such as "fuel.angle"
  std::string text;
};

/// `layer` has no layers.
std::vector<KeyframeWarning> keyframe_warnings(const Recipe& layer);

}  // namespace brazier
