#pragma once

// Stretching a recipe in time or in space, by the units that its keys declare.

#include <functional>

#include "brazier/catalog.h"
#include "core/keys/entries.h"

namespace brazier {

/// A number or a pair times `factor`, within the key's range. A word such as "auto" stays.
Value scaled(const Key& key, const Value& value, double factor);

/// To six places, so that a recipe stays fit to read.
double tidied(double number);

/// Multiplies what one of the recipe's layers has for each key that matters there, keyframes and defaults too, by
/// `factor_for(key)`.
void rescale(Entries& recipe, const Recipe& layer, const std::function<double(const Key&)>& factor_for);

}  // namespace brazier
