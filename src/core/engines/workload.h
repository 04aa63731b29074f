#pragma once

#include <string_view>

#include "brazier/recipe.h"

namespace brazier {

/// Keys that are each in range can multiply into a frame that takes hours. Throws Error if one would cost more than a
/// few seconds. `nanoseconds` is an estimate from the recipe alone, so every machine refuses the same recipes, and
/// `cure` names what else would help. Call it before making any plane: fresh memory alone can take a second.
void require_affordable(const Recipe& recipe, double nanoseconds, std::string_view cure);

}  // namespace brazier
