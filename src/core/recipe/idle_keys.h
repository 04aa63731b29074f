#pragma once

#include <string>

#include "brazier/catalog.h"

namespace brazier {

/// Why a key can do nothing in a recipe with no layers, and what would give it something to do. Empty if it may matter.
std::string why_idle(const Recipe& layer, const Key& key);

/// The same for a key of the whole clip, in a recipe that may have layers.
std::string why_idle_in_clip(const Recipe& recipe, const Key& key);

}  // namespace brazier
