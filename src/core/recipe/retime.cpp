#include "core/recipe/retime.h"

#include <algorithm>
#include <array>

#include "core/engines/clip_keys.h"
#include "core/keys/animated.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/recipe/key_path.h"
#include "core/recipe/rescale.h"
#include "core/time/burn_envelope.h"

namespace brazier {
namespace {

constexpr std::array<std::string_view, 6> times_in_clip{"start",    "end",          "burn.ignite",
                                                        "burn.die", "sheet.ignite", "sheet.die"};

bool is_time_in_clip(const Key& key) { return contains(times_in_clip, key.name); }

Value stretched(const Value& keyframes, double stretch) {
  constexpr double least_gap = 1e-6;
  Value::List list;
  double earliest = 0;
  for (const Value& keyframe : keyframes.list()) {
    Value::List parts = keyframe.list();
    parts[0] = std::max(earliest, tidied(parts[0].number() * stretch));
    earliest = parts[0].number() + least_gap;
    list.emplace_back(std::move(parts));
  }
  return list;
}

bool flames_are_the_action(const Recipe& layer) {
  if (plume_of(layer).is_one_shot) return true;
  const ClipKeys clip{layer};
  const BurnKeys burn{layer};
  const auto& entries = Entries::of(layer).by_key;
  const bool has_keyframes =
      std::any_of(entries.begin(), entries.end(), [](auto& entry) { return entry.first.starts_with(animate_table); });
  return has_keyframes && burn.die > 0 && (!clip.loop || clip.end) && !burn.reveal && !burn.consume;
}

/// What becomes of a lifetime, a speed or a pull when all goes `stretch` times slower.
double in_slow_motion(const Key& key, double stretch) {
  if (key.affects == Key::Affects::output || key.is_clip || is_time_in_clip(key)) return 1;
  if (key.unit == unit::seconds) return stretch;
  if (key.unit.ends_with(" a second squared")) return 1 / (stretch * stretch);
  return key.unit.ends_with(" a second") && !key.name.starts_with("fuel.") ? 1 / stretch : 1;
}

}  // namespace

Recipe retimed(const Recipe& recipe, double seconds) {
  const double stretch = seconds / ClipKeys{recipe}.duration;
  Entries entries = Entries::of(recipe);
  if (stretch != 1) {
    for (const Recipe& layer : layers_of(recipe)) {
      if (flames_are_the_action(layer))
        rescale(entries, layer, [&](const Key& key) { return in_slow_motion(key, stretch); });
    }
    for (auto& [name, entry] : entries.by_key) {
      const KeyPath path = KeyPath::parse(name);
      if (path.is_keyframes && !follows_sound(entry.value)) entry.value = stretched(entry.value, stretch);
      if (is_time_in_clip(*path.key)) entry.value = scaled(*path.key, entry.value, stretch);
    }
  }
  // It is on no line of the text: it has been typed.
  entries.by_key.insert_or_assign("duration", Entries::Entry{.value = seconds, .is_given = true});
  return Entries::as_recipe(std::move(entries));
}

bool burns_out(const Recipe& layer) { return plume_of(layer).is_one_shot || BurnKeys{layer}.die > 0; }

}  // namespace brazier
