#pragma once

#include <string>
#include <utility>
#include <vector>

#include "brazier/recipe.h"

namespace brazier::app {

/// A recipe as a command line gives it.
struct RecipeOptions {
  std::vector<std::string> names{"campfire"};                    ///< of presets or files
  std::vector<std::pair<std::string, std::string>> short_forms;  ///< key and text, from flags such as --size
  std::vector<std::string> assignments;                          ///< KEY=VALUE, from --set

  /// See Recipe::with(). Where a short form and --set name one key, --set wins.
  [[nodiscard]] Recipe applied_to(const Recipe& recipe) const;
};

}  // namespace brazier::app
