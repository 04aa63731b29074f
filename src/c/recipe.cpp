#include "c/handles.h"
#include "c/status.h"

using brazier::Recipe;
using namespace brazier::c;

brazier_status brazier_recipe_new(brazier_recipe** recipe) {
  return produce(recipe, [] { return new brazier_recipe; });
}

brazier_status brazier_recipe_preset(const char* name, brazier_recipe** recipe) {
  return produce(recipe, [&] { return new brazier_recipe{Recipe::preset(given_text(name, "name"))}; });
}

brazier_status brazier_recipe_parse(const char* toml, const char* source, brazier_recipe** recipe) {
  return produce(recipe,
                 [&] { return new brazier_recipe{Recipe::parse(given_text(toml, "toml"), optional_text(source))}; });
}

brazier_status brazier_recipe_copy(const brazier_recipe* other, brazier_recipe** recipe) {
  return produce(recipe, [&] { return new brazier_recipe{given(other, "other")}; });
}

brazier_status brazier_recipe_stack(const brazier_recipe* const* recipes, size_t count, brazier_recipe** recipe) {
  return produce(recipe, [&] {
    std::vector<Recipe> layers;
    std::vector<std::string> files;
    for (const brazier_recipe* layer : given(recipes, count, "recipes")) {
      layers.push_back(given(layer, "one of the recipes").recipe);
      for (const std::string& file : layer->files) files.push_back(file);
    }
    return new brazier_recipe{Recipe::stack(layers), std::move(files)};
  });
}

void brazier_recipe_free(brazier_recipe* recipe) { delete recipe; }

brazier_status brazier_recipe_set(brazier_recipe* recipe, const char* key, const char* value) {
  return guarded([&] { given(recipe, "recipe").recipe.set(given_text(key, "key"), given_text(value, "value")); });
}

brazier_status brazier_recipe_set_text(brazier_recipe* recipe, const char* key, const char* text) {
  return guarded([&] { given(recipe, "recipe").recipe.set_text(given_text(key, "key"), given_text(text, "text")); });
}

brazier_status brazier_recipe_apply(brazier_recipe* recipe, const brazier_setting* settings, size_t count) {
  return guarded([&] {
    std::vector<brazier::Setting> typed;
    for (const auto& [key, value, is_text] : given(settings, count, "settings"))
      typed.push_back({std::string{given_text(key, "key")}, std::string{given_text(value, "value")}, is_text != 0});
    Recipe& keys = given(recipe, "recipe").recipe;
    keys = keys.with(typed);
  });
}

brazier_status brazier_recipe_reset(brazier_recipe* recipe, const char* key) {
  return guarded([&] { given(recipe, "recipe").recipe.reset(given_text(key, "key")); });
}

brazier_status brazier_recipe_get(const brazier_recipe* recipe, const char* key, char** json) {
  return produce(json, [&] { return new_string(given(recipe, "recipe").recipe.get(given_text(key, "key"))); });
}

brazier_status brazier_recipe_to_toml(const brazier_recipe* recipe, char** toml) {
  return produce(toml, [&] { return new_string(given(recipe, "recipe").recipe.to_toml()); });
}

brazier_status brazier_recipe_size(const brazier_recipe* recipe, brazier_size* size) {
  return produce(size, [&] {
    const auto [width, height] = given(recipe, "recipe").recipe.size();
    return brazier_size{width, height};
  });
}

brazier_status brazier_recipe_frame_rate(const brazier_recipe* recipe, brazier_frame_rate* rate) {
  return produce(rate, [&] {
    const auto [numerator, denominator] = given(recipe, "recipe").recipe.frame_rate();
    return brazier_frame_rate{numerator, denominator};
  });
}

brazier_status brazier_recipe_frame_count(const brazier_recipe* recipe, int* count) {
  return produce(count, [&] { return given(recipe, "recipe").recipe.frame_count(); });
}
