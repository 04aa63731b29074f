// What the page asks as it is edited.

#include <algorithm>
#include <array>

#include "brazier/catalog.h"
#include "core/keys/layers.h"
#include "core/recipe/idle_keys.h"
#include "core/scene/keyframe_warnings.h"
#include "io/read/scene_loader.h"
#include "studio/jobs.h"
#include "studio/reading.h"
#include "studio/scopes.h"

namespace brazier::studio {
namespace {

/// The top level's entries that a layer does not take, whether or not it has its own in their place.
std::vector<std::string> withheld_from(const Recipe& recipe, const std::string& layer) {
  const Recipe own = layer_of(recipe, layer);
  const auto& taken = Entries::of(own).by_key;
  std::vector<std::string> paths;
  for (const auto& [path, entry] : Entries::of(recipe).by_key) {
    if (path != "layers" && !path.starts_with(layer_table) && !taken.contains(path)) paths.push_back(path);
  }
  return paths;
}

std::vector<std::string> leaping_keys(const Recipe& layer) try {
  std::vector<std::string> names;
  for (const KeyframeWarning& warning : keyframe_warnings(layer)) {
    if (warning.kind == KeyframeWarning::Kind::leap) names.push_back(warning.key);
  }
  return names;
} catch (const Error&) {
  return {};  // the clip is too long, as the preview will say
}

std::string why_clip_key_is_idle(const Recipe& recipe, const Key& key) try {
  return recipe.get(key.name) == key.default_value ? "" : why_idle_in_clip(recipe, key);
} catch (const Error&) {
  return {};  // its keys do not suit each other, as the preview will say
}

/// Each is set as it is found, because setting one key can clear later ones.
std::vector<Change> settings_between(Recipe from, const Recipe& to) {
  std::vector<Change> settings;
  const auto compare = [&](const std::string& path) {
    const std::string value = to.get(path);
    if (from.get(path) == value) return;
    from.set(path, value);
    settings.push_back({path, value});
  };
  for (const std::string& scope : scopes_of(to)) {
    for (const Key& key : keys()) {
      if (key.is_clip && !scope.empty()) continue;
      compare(scope + key.name);
      if (key.animates) compare(scope + "animate." + key.name);
    }
  }
  return settings;
}

bool burns_a_picture(const Recipe& recipe) {
  const auto named = named_files(recipe);
  return std::any_of(named.begin(), named.end(), [](auto& one) { return find_key(one.first).type == Key::Type::file; });
}

/// What must be typed over `from` to give `to`. None if that cannot be done.
std::optional<std::vector<Change>> settings_to_type(const Recipe& from, const Recipe& to) try {
  // A typed key does more than set itself: it reaches the layers, or retimes others. Those are then typed too.
  constexpr int most_rounds = 4;
  std::vector<Change> typed;
  // Or a picture that moves would give the clip its own length.
  if (burns_a_picture(to) && Entries::of(to).find("duration") != nullptr)
    typed.push_back({"duration", to.get("duration")});
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Setting> settings;
    settings.reserve(typed.size());
    for (const Change& one : typed) settings.push_back({one.path, one.value.value_or("")});
    const std::vector<Change> more = settings_between(from.with(settings), to);
    if (more.empty()) return typed;
    typed.insert(typed.end(), more.begin(), more.end());
  }
  return std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

void send_reading(const Job& job) {
  const Reading reading{job.request.toml};
  Verdict verdict{reading.mistake, {}, {}, {}, reading.upgrade};
  for (const Recipe& layer : layers_of(reading.recipe)) {
    auto& reasons = verdict.idle[Entries::of(layer).layer];
    for (const Key& key : keys()) {
      std::string reason = key.is_clip ? why_clip_key_is_idle(reading.recipe, key) : why_idle(layer, key);
      if (!reason.empty()) reasons[key.name] = std::move(reason);
    }
    verdict.leaps[Entries::of(layer).layer] = leaping_keys(layer);
  }
  for (const std::string& layer : reading.recipe.layers())
    verdict.withheld[layer] = withheld_from(reading.recipe, layer);
  job.channel.verdict(verdict);
}

void send_value(const Job& job) {
  const Request& request = job.request;
  Recipe recipe;
  if (request.text) {
    recipe.set_text(request.key, *request.text);
  } else {
    recipe.set(request.key, request.value);
  }
  job.channel.value(recipe.get(request.key));
}

void send_stops(const Job& job) {
  std::vector<Stop> stops;
  try {
    stops = palette_of(with_palette_read(layer_or_whole(Recipe::parse(job.request.toml), job.request.layer), job));
  } catch (const Error&) {
    stops.clear();  // the preview will say what is wrong
  }
  job.channel.stops(stops);
}

void send_settings(const Job& job) {
  job.channel.changes(settings_to_type(Recipe::preset(job.request.preset), Recipe::parse(job.request.toml)));
}

void send_applied(const Job& job) {
  const Recipe recipe = Recipe::parse(job.request.toml);
  const std::array settings{Setting{job.request.key, job.request.value}};
  job.channel.changes(changes_between(recipe, recipe.with(settings)));
}

void send_following(const Job& job) {
  const Recipe recipe = Recipe::parse(job.request.toml);
  Recipe yielding = Entries::yielding(recipe);
  // A sound has only a length to give.
  for (const char* key : {"size", "fps"}) {
    if (job.request.key == "sound" && Entries::of(recipe).find(key) != nullptr) yielding.set(key, recipe.get(key));
  }
  job.channel.changes(changes_between(recipe, job.scenes.follow(yielding, job)));
}

void send_fires(const Job& job) {
  // One layer is enough to carry the clip, and leaves room for the preset's.
  const std::array recipes{Recipe::preset(job.request.preset), layers_of(Recipe::parse(job.request.toml)).back()};
  std::vector<Recipe> layers = layers_of(Recipe::stack(recipes));
  layers.pop_back();
  job.channel.fires(layers);
}

void send_check(const Job& job) {
  const Recipe recipe = layer_or_whole(Recipe::parse(job.request.toml), job.request.layer);
  static_cast<void>(job.load(recipe));
  job.channel.animations(animations_of(recipe, job.files.source()));
}

}  // namespace brazier::studio
