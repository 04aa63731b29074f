#pragma once

#include <optional>

#include "brazier/recipe.h"

namespace brazier {

/// What a backdrop and a sound ask of a clip.
struct ClipShape {
  std::optional<Size> size;
  std::optional<FrameRate> rate;
  std::optional<double> seconds;
};

/// The recipe in a clip of that shape, but for what the user typed or saved, which all stands. The rest is refitted as
/// for a typed size. Its action keeps its pace: a preset's one-shot goes off once, at `start`, and a preset's loop
/// goes round as often as fits.
Recipe shaped_to(const Recipe& recipe, const ClipShape& shape);

}  // namespace brazier
