#include "core/recipe/clip_shape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "brazier/catalog.h"
#include "core/engines/clip_keys.h"
#include "core/keys/animated.h"
#include "core/keys/layers.h"
#include "core/recipe/refit.h"
#include "core/recipe/rescale.h"
#include "core/recipe/retime.h"

namespace brazier {
namespace {

/// Passes each of a preset's own lists of keyframes through `change`.
void change_keyframes(Entries& entries, const auto& change) {
  for (auto& [path, entry] : entries.by_key) {
    if (path.find(animate_table) != std::string::npos && !entry.is_given && !follows_sound(entry.value))
      entry.value = change(entry.value.list());
  }
}

Value keyframe_at(const Value& keyframe, double seconds) {
  Value::List parts = keyframe.list();
  parts[0] = tidied(seconds);
  return parts;
}

/// Keyframes keep the clip's time, so those of a one-shot are put off with it.
Recipe played_once(const Recipe& recipe, double seconds) {
  const ClipKeys clip{recipe};
  const double delay = Entries::of(recipe).is_given("start") && clip.start < seconds ? clip.start : 0;
  const Recipe action = delay + clip.duration > seconds ? retimed(recipe, seconds - delay) : recipe;
  Entries entries = Entries::of(action);
  change_keyframes(entries, [&](Value::List keyframes) {
    for (Value& keyframe : keyframes) keyframe = keyframe_at(keyframe, keyframe.list()[0].number() + delay);
    return keyframes;
  });
  for (const Recipe& layer : layers_of(action)) {
    const ClipKeys own{layer};
    if (own.end || burns_out(layer))
      entries.put(layer_path(Entries::of(layer).layer, "end"), tidied(delay + own.end.value_or(own.duration)));
  }
  return Entries::as_recipe(std::move(entries));
}

Recipe played_in_laps(const Recipe& recipe, double seconds) {
  const double period = ClipKeys{recipe}.duration;
  const int laps = static_cast<int>(std::max(1.0, std::round(seconds / period)));
  const double lap_seconds = seconds / laps;
  Entries entries = Entries::of(recipe);
  change_keyframes(entries, [&](const Value::List& keyframes) {
    constexpr double instant = 1e-5;
    Value::List all;
    for (int lap = 0; lap < laps; ++lap) {
      for (const Value& keyframe : keyframes) {
        const double share = keyframe.list()[0].number() / period;
        if (share < 1) all.push_back(keyframe_at(keyframe, (lap + share) * lap_seconds));
        // One at the very end stands at the same moment as the next lap's first.
        if (share == 1)
          all.emplace_back(Value::List{tidied((lap + 1) * lap_seconds - instant), keyframe.list()[1], "hold"});
      }
    }
    return all.empty() ? keyframes : all;
  });
  return Entries::as_recipe(std::move(entries));
}

Recipe with_length(const Recipe& recipe, double seconds) {
  Recipe timed = recipe;
  if (ClipKeys{recipe}.loop) {
    timed = played_in_laps(recipe, seconds);
  } else if (!Entries::of(recipe).is_given("loop")) {
    timed = played_once(recipe, seconds);
  }
  timed.set("duration", Value{tidied(seconds)}.written());
  return timed;
}

Recipe with_given_put_back(const Recipe& shaped, const Recipe& recipe) {
  Entries entries = Entries::of(shaped);
  for (const Recipe& layer : layers_of(recipe)) {
    const std::string& name = Entries::of(layer).layer;
    const Recipe changed = name.empty() ? shaped : layer_of(shaped, name);
    for (const auto& [path, entry] : Entries::of(layer).by_key) {
      const Value* value = Entries::of(changed).find(path);
      if (entry.is_given && !find_key(path).is_clip && (value == nullptr || value->written() != entry.value.written()))
        entries.put(layer_path(name, path), entry.value);
    }
  }
  return Entries::as_recipe(std::move(entries));
}

}  // namespace

Recipe shaped_to(const Recipe& recipe, const ClipShape& shape) {
  const Entries& entries = Entries::of(recipe);
  Recipe shaped = recipe;
  if (shape.size && !entries.is_given("size")) {
    shaped = refitted(shaped, *shape.size, OwnFlames::shrink);
    shaped.set("size", shaped.get("size"));
  }
  if (shape.rate && !entries.is_given("fps")) {
    const auto [numerator, denominator] = *shape.rate;
    shaped.set("fps", denominator == 1 ? std::to_string(numerator) : fmt::format(R"("{}/{}")", numerator, denominator));
  }
  if (shape.seconds && !entries.is_given("duration"))
    shaped = with_length(shaped, std::max(*shape.seconds, 1 / shaped.frame_rate().per_second()));
  return with_given_put_back(shaped, recipe);
}

}  // namespace brazier
