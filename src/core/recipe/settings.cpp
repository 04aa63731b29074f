// What a user types over a recipe: it wins wherever it makes sense, or is refused with the reason.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/color/color_math.h"
#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/paint/paint_keys.h"
#include "core/recipe/idle_keys.h"
#include "core/recipe/key_path.h"
#include "core/recipe/migrations.h"
#include "core/recipe/refit.h"
#include "core/recipe/retime.h"

namespace brazier {
namespace {

struct Typed {
  KeyPath path;
  const Setting* setting;

  [[nodiscard]] const std::string& name() const { return path.key->name; }
  [[nodiscard]] bool is_fuel() const { return contains(fuel_kinds, name()); }
  [[nodiscard]] bool reshapes() const { return name() == "size" || name() == "duration"; }
  /// It says which layers there are, or which of them others reach.
  [[nodiscard]] bool leads() const { return name() == "layers" || name() == "fuel.fixed"; }
  /// A layer's own key comes after the top level's.
  [[nodiscard]] std::pair<bool, bool> turn() const { return {!leads(), !path.layer.empty()}; }
  void set_in(Recipe& recipe) const {
    setting->is_text ? recipe.set_text(setting->key, setting->value) : recipe.set(setting->key, setting->value);
  }
};

const std::string& name_of_layer(const Recipe& layer) { return Entries::of(layer).layer; }

bool has_layer(const std::vector<Recipe>& layers, const std::string& name) {
  return std::any_of(layers.begin(), layers.end(), [&](const Recipe& layer) { return name_of_layer(layer) == name; });
}

bool burns_picture(const Recipe& layer) {
  const FuelKeys fuel{layer};
  return !fuel.text.empty() || !fuel.image.empty();
}

/// Logs, a handle or a blade: a layer that only draws a fuel of its own.
bool is_prop(const Recipe& layer) { return !plume_of(layer).has_flames && names_own_fuel(layer); }

/// The layers that a key typed at the top level is meant for.
std::vector<Recipe> layers_reached(const Recipe& recipe, const Typed& typed) {
  std::vector<Recipe> layers = layers_of(recipe);
  const auto leave_out = [&](const auto& is_left) {
    if (!std::all_of(layers.begin(), layers.end(), is_left)) std::erase_if(layers, is_left);
  };
  if (typed.name() == "engine") leave_out([](const Recipe& layer) { return !plume_of(layer).has_flames; });
  if (!typed.name().starts_with("fuel.")) return layers;

  const bool is_picture = typed.is_fuel() && typed.name() != "fuel.shape";
  if (is_picture) std::erase_if(layers, [](const Recipe& layer) { return FuelKeys{layer}.fixed; });
  leave_out([](const Recipe& layer) { return is_prop(layer) && FuelKeys{layer}.text.empty(); });
  // Where a text or a picture burns already, that is what is meant, and not the shapes around it.
  if (is_picture && std::any_of(layers.begin(), layers.end(), burns_picture))
    leave_out([](const Recipe& layer) { return !burns_picture(layer) && names_own_fuel(layer); });
  return layers;
}

/// The layer is to burn the top level's fuel, which will be of this kind.
void give_up_fuel(Entries& entries, const Recipe& layer, std::string_view kind) {
  const std::string scope = layer_path(name_of_layer(layer), "");
  for (const std::string_view key : fuel_kinds) entries.by_key.erase(scope + std::string{key});
  // Its own box was made for the fuel that it had, wherever that was named.
  const bool had_shape = FuelKeys{layer}.shape != Shape::automatic;
  if (kind == "fuel.shape" ? !burns_picture(layer) : !had_shape) return;
  entries.by_key.erase(scope + "fuel.position");
  entries.by_key.erase(scope + "fuel.size");
}

/// The top level's fuel is about to change, and the layer's must not.
void keep_fuel(Entries& entries, const Recipe& layer) {
  const std::string scope = layer_path(name_of_layer(layer), "");
  const FuelKeys fuel{layer};
  const char* kind = !fuel.text.empty() ? "fuel.text" : !fuel.image.empty() ? "fuel.image" : "fuel.shape";
  entries.put(scope + kind, "auto");
  for (const char* key : {kind, "fuel.position", "fuel.size"}) {
    if (const Value* value = Entries::of(layer).find(key)) entries.put(scope + key, *value);
  }
}

void type_fuel(Recipe& recipe, const Typed& typed) {
  const std::vector<Recipe> reached = layers_reached(recipe, typed);
  if (reached.empty()) {
    throw Error{fmt::format("{}: this recipe is made around its own fuel (fuel.fixed); title, reveal, campfire and "
                            "pixel are presets that burn yours",
                            typed.name()),
                typed.name()};
  }
  Entries entries = Entries::of(recipe);
  for (const std::string& name : recipe.layers()) {
    has_layer(reached, name) ? give_up_fuel(entries, layer_of(recipe, name), typed.name())
                             : keep_fuel(entries, layer_of(recipe, name));
  }
  // A shape can only be drawn in one colour, but a picture has its own.
  for (const Recipe& layer : reached) {
    if (typed.name() == "fuel.image" && !burns_picture(layer) && FuelKeys{layer}.draw == FuelDrawing::color)
      entries.put(layer_path(name_of_layer(layer), "fuel.draw"), "auto");
  }
  recipe = Entries::as_recipe(std::move(entries));
  typed.set_in(recipe);
}

/// Colours that were listed give way to the palette.
void clear_way_for_palette(Recipe& recipe, const std::vector<Recipe>& layers) {
  const auto only_color = [](const Recipe& layer) {
    const Value colors = PaintKeys{layer}.colors;
    const bool has_one = colors.is_list() && colors.list().size() == 1 && colors.list()[0].is_text();
    return has_one ? std::optional{lightness(*parse_color(colors.list()[0].text()))} : std::nullopt;
  };
  std::set<float> lightnesses;
  for (const Recipe& layer : layers) {
    if (const std::optional<float> one = only_color(layer)) lightnesses.insert(*one);
  }
  const bool is_all_smoke = std::all_of(layers.begin(), layers.end(), [](const Recipe& layer) {
    return plume_of(layer).has_smoke && !why_ignored(layer, "paint.palette").empty();
  });

  Entries entries = Entries::of(recipe);
  for (const Recipe& layer : layers) {
    const auto put = [&](std::string_view key, Value value) {
      entries.put(layer_path(name_of_layer(layer), key), std::move(value));
    };
    const Value colors = PaintKeys{layer}.colors;
    if (const std::optional<float> one = only_color(layer)) {
      // Layers of one band each would all take the hottest colour, so they keep their order from dark to light.
      const auto rank = static_cast<double>(std::distance(lightnesses.begin(), lightnesses.find(*one)));
      put("paint.colors", Value::List{0.45 + 0.55 * rank / (static_cast<double>(lightnesses.size()) - 0.5)});
    } else if (colors.is_list() && !colors.list().empty() && colors.list()[0].is_text()) {
      put("paint.colors", Value::List{});
    }
    if (Entries::of(layer).find("glow.color") != nullptr) put("glow.color", "auto");
    if (is_all_smoke) put("smoke.color", "palette");
  }
  recipe = Entries::as_recipe(std::move(entries));
}

/// Layers that only their seeds told apart must still differ.
void clear_way_for_seed(Recipe& recipe, const std::vector<Recipe>& layers) {
  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    const ClipKeys own{*layer};
    const bool has_twin = std::any_of(layer + 1, layers.end(), [&](const Recipe& other) {
      const ClipKeys keys{other};
      return keys.engine == own.engine && keys.variant == own.variant && keys.seed != own.seed;
    });
    if (has_twin) recipe.set_text(layer_path(name_of_layer(*layer), "variant"), name_of_layer(*layer));
  }
}

/// What other keys would hide of a typed one is taken out of its way.
void clear_way(Recipe& recipe, const Typed& typed) {
  const std::vector<Recipe> layers =
      typed.path.layer.empty() ? layers_of(recipe) : std::vector{layer_of(recipe, typed.path.layer)};
  if (typed.name() == "paint.palette") clear_way_for_palette(recipe, layers);
  if (typed.name() == "seed") clear_way_for_seed(recipe, layers);
}

void type(Recipe& recipe, const Typed& typed) {
  if (typed.path.layer.empty() && !typed.path.key->is_clip) {
    const std::vector<Recipe> reached = layers_reached(recipe, typed);
    for (const std::string& name : recipe.layers()) {
      const std::string path = layer_path(name, typed.name());
      if (has_layer(reached, name)) {
        recipe.reset(path);
      } else if (Entries::of(recipe).find(typed.name()) != nullptr && Entries::of(recipe).find(path) == nullptr) {
        recipe.set(path, recipe.get(path));
      }
    }
  }
  typed.set_in(recipe);
}

void require_effect(const Recipe& recipe, const Typed& typed) {
  const Key& key = *typed.path.key;
  // Whoever turns off what is not there has what was asked for.
  if (recipe.get(typed.path.written()) == (typed.path.is_keyframes ? "[]" : key.default_value)) return;
  const std::vector<Recipe> layers =
      typed.path.layer.empty() ? layers_reached(recipe, typed) : std::vector{layer_of(recipe, typed.path.layer)};
  std::string reason;
  for (const Recipe& layer : layers) {
    std::string why = key.is_clip ? why_idle_in_clip(recipe, key) : why_idle(layer, key);
    if (why.empty()) return;
    if (reason.empty() || plume_of(layer).has_flames) reason = std::move(why);
  }
  throw Error{fmt::format("{} would do nothing: {}", typed.path.written(), reason), typed.path.written()};
}

void reshape(Recipe& recipe, const std::vector<Typed>& all) {
  Recipe clip = recipe;
  bool is_timed = false;
  for (const Typed& typed : all) {
    if (typed.reshapes()) typed.set_in(clip);
    is_timed = is_timed || typed.name() == "duration";
  }
  if (is_timed) recipe = retimed(recipe, ClipKeys{clip}.duration);
  if (clip.size() != recipe.size()) recipe = refitted(recipe, clip.size());
  for (const Typed& typed : all) {
    if (typed.name() == "size") typed.set_in(recipe);
  }
}

}  // namespace

Recipe Recipe::with(std::span<const Setting> settings) const {
  std::vector<Typed> all;
  for (const Setting& setting : settings) {
    if (!is_retired(setting.key)) all.push_back({KeyPath::parse(setting.key), &setting});
  }
  std::stable_sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.turn() < b.turn(); });
  const auto type_values = [&](Recipe& recipe) {
    for (const Typed& typed : all) {
      if (!typed.is_fuel() && !typed.reshapes()) type(recipe, typed);
    }
  };

  Recipe recipe = *this;
  for (const Typed& typed : all) {
    if (typed.leads()) type(recipe, typed);
    if (!typed.path.layer.empty()) static_cast<void>(recipe.get(typed.path.written()));  // the layer must be listed
    if (typed.is_fuel()) typed.path.layer.empty() ? type_fuel(recipe, typed) : typed.set_in(recipe);
    clear_way(recipe, typed);
  }
  type_values(recipe);

  // The recipe is stretched as it will burn, with its engine and its fuel. Then the typed values are put back.
  reshape(recipe, all);
  type_values(recipe);

  for (const Typed& typed : all) require_effect(recipe, typed);
  return recipe;
}

}  // namespace brazier
