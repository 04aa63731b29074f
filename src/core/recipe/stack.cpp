// Several recipes as the layers of one.

#include <fmt/format.h>

#include <algorithm>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/recipe/refit.h"
#include "core/recipe/retime.h"
#include "core/recipe/value_check.h"

namespace brazier {
namespace {

/// Its own name, or its preset's or file's, made fit for a layer and unlike those that are taken.
std::string name_for(const Entries& layer, const Value::List& taken) {
  std::string stem = layer.layer;
  if (stem.empty()) {
    stem = lower_case(layer.source.substr(layer.source.find_last_of("/\\") + 1));
    stem = stem.substr(0, stem.rfind('.'));
    std::erase_if(stem, [](char letter) { return !is_name_letter(letter); });
  }
  const auto is_taken = [&](const std::string& name) {
    return std::any_of(taken.begin(), taken.end(), [&](const Value& other) { return other.text() == name; });
  };
  std::string name = stem.empty() ? "fire" : stem.substr(0, longest_name);
  stem = name.substr(0, longest_name - 3);
  for (int number = 2; is_taken(name); ++number) name = fmt::format("{}-{}", stem, number);
  return name;
}

/// A recipe's layers, as they are to burn in another's clip. A one-shot keeps its own time if there is room for it.
std::vector<Recipe> layers_in_clip(const Recipe& recipe, const Recipe& other) {
  const ClipKeys own{recipe};
  const ClipKeys clip{other};
  const std::vector<Recipe> as_made = layers_of(recipe);
  const bool is_one_shot = std::any_of(as_made.begin(), as_made.end(),
                                       [](const Recipe& layer) { return burns_out(layer) && !ClipKeys{layer}.end; });
  const double seconds = is_one_shot ? std::min(own.duration, clip.duration) : clip.duration;
  Recipe fitted = refitted(seconds == own.duration ? recipe : retimed(recipe, seconds), clip.size);
  if (is_one_shot && (seconds < clip.duration || clip.loop != own.loop)) fitted.set("end", Value{seconds}.written());
  return layers_of(fitted);
}

/// Whether two layers would show the same flames.
bool are_twins(const Recipe& a, const Recipe& b) { return a.to_toml() == b.to_toml(); }

}  // namespace

Recipe Recipe::stack(std::span<const Recipe> recipes) {
  std::vector<Recipe> layers;
  for (const Recipe& recipe : recipes) {
    for (Recipe& layer : layers_in_clip(recipe, recipes.back())) layers.push_back(std::move(layer));
  }
  if (layers.empty() || layers.size() > max_layers)
    throw Error{fmt::format("layers: expected from 1 to {}, but found {}", max_layers, layers.size()), "layers"};

  // Lines are dropped: they are those of several texts.
  Entries stacked;
  const auto add = [&](const std::string& path, const Entries::Entry& entry) {
    stacked.by_key.insert_or_assign(path, Entries::Entry{.value = entry.value, .is_given = entry.is_given});
  };
  Value::List names;
  for (const Recipe& layer : layers) {
    const Entries& entries = Entries::of(layer);
    const std::string scope = layer_path(names.emplace_back(name_for(entries, names)).text(), "");
    for (const auto& [path, entry] : entries.by_key) {
      if (!find_key(path).is_clip) add(scope + path, entry);
    }
    const Recipe* const first = layers.data();
    if (std::any_of(first, &layer, [&](const Recipe& earlier) { return are_twins(earlier, layer); }))
      stacked.put(scope + "variant", names.back());
  }
  for (const auto& [path, entry] : Entries::of(recipes.back()).by_key) {
    if (find_key(path).is_clip) add(path, entry);
  }
  stacked.put("layers", std::move(names));
  return Entries::as_recipe(std::move(stacked));
}

}  // namespace brazier
