#pragma once

#include <cstddef>

#include "brazier/brazier.h"
#include "brazier/fuel.h"
#include "brazier/recipe.h"

namespace brazier::c {

/// The view with its strides filled in. Throws Error unless it holds `pixels` of `channels` bytes each.
brazier_view checked_view(brazier_view view, Size pixels, std::size_t channels, const char* name);

/// Only the size, mask and colours, and into the memory that `to` has.
void copy_fuel(const brazier_fuel& from, Fuel& to);

/// Each of `fuels` in the place of its layer.
Fuel gather_fuel(const Recipe& recipe, const brazier_fuel* fuels, std::size_t count);

}  // namespace brazier::c
