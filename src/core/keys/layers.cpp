#include "core/keys/layers.h"

#include <algorithm>
#include "core/keys/words.h"

namespace brazier {
namespace {

/// What the top level says of fire is meant for the layers that burn.
void put_out(Entries& solid) {
  for (const char* key : {"engine", "sparks.rate", "animate.sparks.rate", "sparks.burst", "sparks.trail"}) {
    const auto entry = solid.by_key.find(key);
    if (entry != solid.by_key.end() && !entry->second.is_layers_own) solid.by_key.erase(entry);
  }
  solid.by_key.emplace("engine", Entries::Entry{std::string{"none"}});
}

}  // namespace

std::string layer_path(std::string_view layer, std::string_view key) {
  return (layer.empty() ? std::string{} : std::string{layer_table}.append(layer) + '.').append(key);
}

void make_way_for_fuel(Entries& entries, const std::string& scope, std::string_view kind) {
  const bool was_shape = entries.find(scope + "fuel.shape") != nullptr;
  const bool was_picture =
      entries.find(scope + "fuel.text") != nullptr || entries.find(scope + "fuel.image") != nullptr;
  // A box that suits a small shape would crush a text, and the other way round.
  if (kind == "fuel.shape" ? was_picture : was_shape) {
    entries.by_key.erase(scope + "fuel.position");
    entries.by_key.erase(scope + "fuel.size");
  }
  for (const std::string_view other : fuel_kinds) entries.by_key.erase(scope + std::string{other});
}

std::vector<std::string> layer_names(const Entries& entries) {
  std::vector<std::string> names;
  if (const Value* listed = entries.find("layers")) {
    for (const Value& name : listed->list()) names.push_back(name.text());
  }
  return names;
}

std::size_t find_layer(const std::vector<std::string>& names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), lower_case(name));
  if (found != names.end()) return found - names.begin();
  throw Error{"there is no layer " + in_quotes(name) +
              (names.empty() ? "; the recipe has none" : "; use " + one_of(names))};
}

Recipe layer_of(const Recipe& recipe, const std::string& name) {
  const Entries& whole = Entries::of(recipe);
  const std::string scope = layer_path(name, "");
  Entries layer{{}, whole.source, name, whole.sound_levels, whole.media};
  for (const auto& [path, entry] : whole.by_key) {
    if (!path.starts_with(layer_table) && path != "layers") layer.by_key.emplace(path, entry);
  }
  for (const std::string_view kind : fuel_kinds) {
    if (whole.find(scope + std::string{kind}) != nullptr) make_way_for_fuel(layer, "", kind);
  }
  // A value of the layer's own holds the key still, though the top level animates it.
  for (const auto& [path, entry] : whole.by_key) {
    if (path.starts_with(scope)) layer.by_key.erase(std::string{animate_table} + path.substr(scope.size()));
  }
  for (const auto& [path, entry] : whole.by_key) {
    if (path.starts_with(scope))
      layer.by_key.insert_or_assign(path.substr(scope.size()),
                                    Entries::Entry{entry.value, entry.line, entry.is_given, true});
  }
  if (const Value* solid = layer.find("solid"); solid != nullptr && solid->flag()) put_out(layer);
  return Entries::as_recipe(std::move(layer));
}

Recipe layer_or_whole(const Recipe& recipe, std::string_view name) {
  const std::vector<std::string> names = recipe.layers();
  return name.empty() ? recipe : layer_of(recipe, names[find_layer(names, name)]);
}

std::vector<Recipe> layers_of(const Recipe& recipe) {
  std::vector<Recipe> layers;
  for (const std::string& name : layer_names(Entries::of(recipe))) layers.push_back(layer_of(recipe, name));
  if (layers.empty()) layers.push_back(recipe);
  return layers;
}

bool names_own_fuel(const Recipe& layer) {
  const auto& entries = Entries::of(layer).by_key;
  const Value* fixed = Entries::of(layer).find("fuel.fixed");
  if (!Entries::of(layer).layer.empty() && fixed != nullptr) return fixed->flag();
  return std::any_of(fuel_kinds.begin(), fuel_kinds.end(), [&](std::string_view kind) {
    const auto entry = entries.find(kind);
    return entry != entries.end() && entry->second.is_layers_own;
  });
}

void set_everywhere(Recipe& recipe, std::string_view key, const Value& value) {
  Entries entries = Entries::of(recipe);
  std::vector<std::string> scopes{""};
  for (const std::string& name : layer_names(entries)) scopes.push_back(layer_path(name, ""));
  for (const std::string& scope : scopes) {
    entries.by_key.erase(scope + std::string{key});
    entries.by_key.erase(std::string{scope}.append(animate_table).append(key));
  }
  entries.by_key.emplace(key, Entries::Entry{value});
  recipe = Entries::as_recipe(std::move(entries));
}

}  // namespace brazier
