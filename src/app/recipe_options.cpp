#include "app/recipe_options.h"

#include <fmt/format.h>

#include "brazier/catalog.h"
#include "brazier/error.h"

namespace brazier::app {

Recipe RecipeOptions::applied_to(const Recipe& recipe) const {
  std::vector<Setting> settings;
  for (const auto& [key, text] : short_forms) {
    const bool is_text = key.starts_with("fuel.") || find_key(key).type == Key::Type::file;
    if (is_text && text.empty()) throw Error{fmt::format("--{} is empty", key.substr(key.find('.') + 1)), key};
    settings.push_back({key, text, is_text});
  }
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos)
      throw Error{fmt::format("--set: expected KEY=VALUE, such as seed=7, but found \"{}\"", assignment)};
    settings.push_back({assignment.substr(0, equals), assignment.substr(equals + 1)});
  }
  return recipe.with(settings);
}

}  // namespace brazier::app
