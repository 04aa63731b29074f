#pragma once

#include <string>

#include "brazier/recipe.h"

namespace brazier::app::studio {

/// TOML for `recipe` that keeps the comments, order and spacing of `toml`, an earlier recipe. Where that is laid out in
/// a way that cannot be followed, such as with inline tables, the result is `recipe.to_toml()`.
std::string rewritten(const std::string& toml, const Recipe& recipe);

}  // namespace brazier::app::studio
