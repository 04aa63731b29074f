#pragma once

#include <string>
#include <vector>

#include "brazier/recipe.h"
#include "core/keys/layers.h"

namespace brazier::studio {

/// What goes before the name of a layer's key. The top level has an empty name.
inline std::string scope_of(const std::string& layer) { return layer_path(layer, ""); }

/// The top level's, and then each layer's.
inline std::vector<std::string> scopes_of(const Recipe& recipe) {
  std::vector<std::string> scopes{""};
  for (const std::string& layer : recipe.layers()) scopes.push_back(scope_of(layer));
  return scopes;
}

/// Of those that burn: the layers, or the top level if there are none.
inline std::vector<std::string> burning_scopes_of(const Recipe& recipe) {
  std::vector<std::string> scopes = scopes_of(recipe);
  if (scopes.size() > 1) scopes.erase(scopes.begin());
  return scopes;
}

}  // namespace brazier::studio
