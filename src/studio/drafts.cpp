#include "studio/drafts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "brazier/catalog.h"
#include "core/engines/engine_list.h"
#include "core/grid/box.h"
#include "core/keys/layers.h"
#include "studio/scopes.h"

namespace brazier::studio {
namespace {

/// The flow engine enlarges a grid with fewer rows than this, so a smaller draft would be no sooner.
constexpr double rough_rows = 160;

/// 0 for "auto".
double cell_in(const Recipe& recipe, const std::string& scope) { return std::atof(recipe.get(scope + "cell").c_str()); }

std::vector<Shortcut> shortcuts_for(const Recipe& layer, Draft draft) {
  return engine_of(layer).shortcuts(layer, draft == Draft::rough ? Saving::looks : Saving::detail);
}

bool any_layer(const Recipe& recipe, const auto& test) {
  const std::vector<Recipe> layers = layers_of(recipe);
  return std::any_of(layers.begin(), layers.end(), test);
}

}  // namespace

Recipe reduced(Recipe recipe, int side) {
  const auto [width, height] = recipe.size();
  double scale = static_cast<double>(side) / std::max(width, height);
  if (scale >= 1) return recipe;
  // A whole number of pixels to a cell keeps the same grid. With less than one, the engine must choose another.
  if (const double cell = cell_in(recipe, ""); cell * scale >= 1) scale = std::floor(cell * scale) / cell;
  for (const std::string& scope : burning_scopes_of(recipe)) {
    const long cell = std::lround(std::floor(cell_in(recipe, scope) * scale + 1e-9));
    recipe.set(scope + "cell", cell >= 1 ? std::to_string(cell) : "auto");
  }
  const auto scaled = [&](int pixels) { return std::max(1L, std::lround(pixels * scale)); };
  recipe.set("size", fmt::format("[{}, {}]", scaled(width), scaled(height)));
  return recipe;
}

Recipe with_only_layer(Recipe recipe, const std::string& layer) {
  if (!layer.empty()) recipe.set("layers", layer);
  return recipe;
}

bool is_steady(const Recipe& recipe) {
  return !any_layer(recipe, [](const Recipe& layer) {
    const auto& entries = Entries::of(layer).by_key;
    const auto is_animated = [](const auto& entry) { return entry.first.starts_with(animate_table); };
    const auto is_set = [&](const char* key) { return layer.get(key) != find_key(key).default_value; };
    return plume_of(layer).is_one_shot || std::any_of(entries.begin(), entries.end(), is_animated) ||
           is_set("burn.ignite") || is_set("burn.die") || is_set("start") || is_set("end");
  });
}

Draft draft_worth_making(const Recipe& recipe, Draft most) {
  const auto is_slow = [](const Recipe& layer) { return stage_of(layer).grid.height > engine_of(layer).quick_rows; };
  const auto has_detail = [](const Recipe& layer) { return !shortcuts_for(layer, Draft::soft).empty(); };
  if (most == Draft::rough && any_layer(recipe, is_slow)) return Draft::rough;
  return most != Draft::none && any_layer(recipe, has_detail) ? Draft::soft : Draft::none;
}

Recipe drafted(Recipe recipe, Draft draft) {
  if (draft == Draft::none) return recipe;
  if (draft == Draft::rough) {
    const int side = longer_side(recipe.size());
    recipe = reduced(recipe, static_cast<int>(std::ceil(side * rough_rows / recipe.size().height)));
    // Proving that a loop closes takes longer than the run-in itself.
    if (is_steady(recipe)) recipe.set("loop", "false");
  }
  for (const Recipe& layer : layers_of(recipe)) {
    for (const Shortcut& shortcut : shortcuts_for(layer, draft))
      recipe.set(layer_path(Entries::of(layer).layer, shortcut.key), shortcut.value);
  }
  return recipe;
}

}  // namespace brazier::studio
