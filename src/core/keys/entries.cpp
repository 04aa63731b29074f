#include "core/keys/entries.h"

#include <fmt/format.h>

#include "core/keys/toml_reader.h"

namespace brazier {

Recipe Entries::as_recipe(Entries entries) {
  Recipe recipe;
  recipe.entries_ = std::make_shared<Entries>(std::move(entries));
  return recipe;
}

Recipe Entries::yielding(const Recipe& recipe) {
  Entries entries = of(recipe);
  for (auto& entry : entries.by_key) entry.second.is_given = false;
  return as_recipe(std::move(entries));
}

void Entries::rewrite(Recipe& recipe, std::string_view path, Value value) {
  Entries entries = of(recipe);
  entries.by_key.at(std::string{path}).value = std::move(value);
  recipe = as_recipe(std::move(entries));
}

std::string_view without_layer(std::string_view path) {
  return path.starts_with(layer_table) ? path.substr(path.find('.', layer_table.size()) + 1) : path;
}

std::string in_layer(const Recipe& layer, std::string_view message) {
  const std::string& name = Entries::of(layer).layer;
  return name.empty() ? std::string{message} : fmt::format(R"(in the layer "{}", {})", name, message);
}

Error error_at(std::string_view source, int line, std::string_view key, std::string_view problem) {
  return Error{fmt::format("{}{}: {}", line > 0 ? place_prefix(source, line) : "", key, problem), std::string{key},
               line};
}

Error key_error(const Recipe& recipe, std::string_view key, std::string_view problem) {
  const Entries& entries = Entries::of(recipe);
  const auto entry = entries.by_key.find(key);
  const bool is_set = entry != entries.by_key.end();
  const int line = is_set ? entry->second.line : 0;
  if (!entries.layer.empty() && is_set && entry->second.is_layers_own)
    return error_at(entries.source, line, fmt::format("{}{}.{}", layer_table, entries.layer, key), problem);
  return error_at(entries.source, line, key, in_layer(recipe, problem));
}

}  // namespace brazier
