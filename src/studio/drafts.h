#pragma once

// Recipes that show a fire sooner than its own does.

#include <string>

#include "brazier/recipe.h"

namespace brazier::studio {

/// Each is sooner to show than the one before.
enum class Draft {
  none,
  soft,   ///< the same fire with less detail
  rough,  ///< small and coarse: the same kind of fire, though not flame for flame
};

/// The same fire with no side longer than `side`.
Recipe reduced(Recipe recipe, int side);

/// Without its other layers. An empty name keeps them all.
Recipe with_only_layer(Recipe recipe, const std::string& layer);

/// Whether any moment of it is much like any other.
bool is_steady(const Recipe& recipe);

/// The roughest draft up to `most` that would save time.
Draft draft_worth_making(const Recipe& recipe, Draft most);

Recipe drafted(Recipe recipe, Draft draft);

}  // namespace brazier::studio
