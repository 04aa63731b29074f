#pragma once

#include "brazier/recipe.h"

namespace brazier {

/// The same action in a clip of `seconds`: keyframes, starts, ends, and burning in and away keep their shares of it.
/// Flames keep their pace, unless they are the action: a blast, or a one-shot with keyframes and no front, goes in slow
/// or fast motion.
Recipe retimed(const Recipe& recipe, double seconds);

/// Whether a recipe with no layers has burnt out by its end.
bool burns_out(const Recipe& layer);

}  // namespace brazier
