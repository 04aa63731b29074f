#include "core/recipe/migrations.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/keys/layers.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

/// Each chose between two drawings of one fire, and only the better drawing is left.
constexpr std::array<std::string_view, 2> retired_keys{"flow.sharp", "heat.lean"};

/// In version 1, a layer's name gave it its own flames.
void name_variants(Entries& entries) {
  for (const std::string& name : layer_names(entries))
    entries.by_key.try_emplace(layer_path(name, "variant"), Entries::Entry{name});
}

/// In version 1, a blast and a plume of smoke had the defaults of a standing flame. One that was tuned from there keeps
/// them. One that was not had no smoke at all, and gets today's.
void keep_tuned_volumes(Entries& entries) {
  const std::array<std::pair<const char*, double>, 4> old_defaults{
      {{"volume.billow", 0}, {"smoke.amount", 0}, {"volume.depth", 0.22}, {"smoke.life", 1.2}}};
  for (const Recipe& recipe : layers_of(Entries::as_recipe(entries))) {
    const Entries& layer = Entries::of(recipe);
    const bool is_flame = recipe.get("volume.blast") == "0" && recipe.get("volume.brightness") != "0";
    if (is_flame || (layer.find("volume.billow") == nullptr && layer.find("smoke.amount") == nullptr)) continue;
    for (const auto& [key, value] : old_defaults) {
      if (layer.find(key) == nullptr) entries.put(layer_path(layer.layer, key), value);
    }
    // These would give a tuned blast another outline. One that names any of them was written since.
    constexpr std::array shaping{"volume.lead", "volume.grain", "volume.spread", "volume.cone", "volume.rise"};
    const auto is_named = [&](const char* key) { return layer.find(key) != nullptr; };
    if (recipe.get("volume.blast") == "0" || std::any_of(shaping.begin(), shaping.end(), is_named)) continue;
    for (const char* key : {"volume.lead", "volume.grain", "volume.spread"})
      entries.put(layer_path(layer.layer, key), 0.0);
  }
}

struct Upgrade {
  int from_version;
  void (*apply)(Entries& entries);
};

constexpr std::array upgrades{Upgrade{1, name_variants}, Upgrade{1, keep_tuned_volumes}};

}  // namespace

bool is_retired(std::string_view path) { return contains(retired_keys, without_layer(lower_case(trimmed(path)))); }

void migrate(Entries& entries) {
  const Value* version = entries.find("version");
  const int written = version != nullptr ? static_cast<int>(version->number()) : 1;
  for (const Upgrade& upgrade : upgrades) {
    if (upgrade.from_version >= written) upgrade.apply(entries);
  }
  entries.by_key.erase("version");
}

}  // namespace brazier
