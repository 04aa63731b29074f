#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>

#include "brazier/recipe.h"

namespace brazier {

/// One output, as its format has adapted it. It shows drawings: frames of the clip, each held for `hold` frames.
struct Job {
  Recipe recipe;
  std::string path;
  int first_frame = 0;
  int end_frame = 0;
  int hold = 1;
  std::uint64_t max_bytes = 0;
  std::function<void(const std::string& message)> warn;

  [[nodiscard]] int frames() const { return end_frame - first_frame; }
  /// The last drawing takes the frames that are left over, so none is shown for less than `hold`.
  [[nodiscard]] int drawings() const { return std::max(1, frames() / hold); }
  /// When a drawing starts, in frames from the output's start. `drawings()` gives the output's end.
  [[nodiscard]] int start_of(int drawing) const { return drawing == drawings() ? frames() : drawing * hold; }
};

}  // namespace brazier
