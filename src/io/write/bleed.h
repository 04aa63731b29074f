#pragma once

#include <span>

#include "brazier/color.h"
#include "brazier/recipe.h"

namespace brazier {

/// Colours the clear pixels, and leaves them clear. A texture filter mixes their colour into the visible ones beside
/// them, where black would show as a dark fringe. Those on the rim take their visible neighbours' colour; the rest,
/// which only mipmaps reach, take the mean of the rim.
void bleed(std::span<Color> pixels, Size size);

}  // namespace brazier
