#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "app/commands.h"
#include "app/reporter.h"
#include "brazier/catalog.h"
#include "brazier/load.h"

namespace brazier::app {
namespace {

void list_with_descriptions(const auto& items) {
  std::size_t width = 0;
  for (const auto& item : items) width = std::max(width, item.name.size());
  for (const auto& item : items) std::cout << fmt::format("{:<{}}  {}\n", item.name, width, item.description);
}

}  // namespace

void show_presets(const std::string& name) {
  if (name.empty()) return list_with_descriptions(presets());
  std::cout << find_preset(name).toml;
}

void show_palettes(const std::string& name_or_file) {
  if (name_or_file.empty()) return list_with_descriptions(palettes());
  Recipe recipe;
  recipe.set_text("paint.palette", name_or_file);
  const Scene scene = load_scene(recipe);
  for (const std::string& warning : scene.warnings) print_warning(warning);
  for (const auto& [position, color] : palette_of(scene.recipe)) {
    std::cout << fmt::format("#{:02x}{:02x}{:02x}{:02x}\n", color.r, color.g, color.b, color.a);
  }
}

void show_keys(const std::string& prefix) {
  const auto is_wanted = [&](const Key& key) {
    return key.name.starts_with(prefix) ||
           (key.animates && prefix.starts_with("animate") && ("animate." + key.name).starts_with(prefix));
  };
  if (std::none_of(keys().begin(), keys().end(), is_wanted)) return show_keys(find_key(prefix).name);
  for (const Key& key : keys()) {
    if (!is_wanted(key)) continue;
    std::cout << fmt::format("{} = {}\n    {}{}{}\n    {}\n", key.name, key.default_value, key.accepts,
                             key.unit.empty() ? "" : " (" + key.unit + ")", key.animates ? "; can be animated" : "",
                             key.help);
  }
}

}  // namespace brazier::app
