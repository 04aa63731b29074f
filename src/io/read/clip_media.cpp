#include "io/read/clip_media.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/engines/clip_keys.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"
#include "core/recipe/clip_shape.h"
#include "core/scene/scene_keys.h"

namespace brazier {
namespace {

bool has_following_key(const Recipe& recipe) {
  const auto& entries = Entries::of(recipe).by_key;
  return std::any_of(entries.begin(), entries.end(), [](const auto& entry) {
    return entry.first.find(animate_table) != std::string::npos && follows_sound(entry.second.value);
  });
}

/// Where the backdrop has this rate of its own, or none.
FrameRate rate_of_clip(const Recipe& recipe, std::optional<FrameRate> own) {
  return own && !Entries::of(recipe).is_given("fps") ? *own : recipe.frame_rate();
}

/// Throws Error if the clip is to follow something so long that it would have too many frames. `doubt` is the share by
/// which those seconds may be off.
void require_room_in_clip(const Recipe& recipe, double seconds, FrameRate rate, double doubt = 0) {
  if (Entries::of(recipe).is_given("duration") || std::round(seconds * rate.per_second()) <= max_frames * (1 + doubt))
    return;
  throw Error{
      fmt::format("it is too long: {:g} seconds at {:g} fps is more than the limit of {} frames; give a "
                  "duration, or a lower fps",
                  seconds, rate.per_second(), max_frames)};
}

/// Of the length that a file states. Going through hours of it to be sure would take minutes.
constexpr double doubt_of_claim = 0.001;

void add_sound(ClipMedia& media, const Recipe& recipe, const std::string& name, Loading& loading) {
  const MediaFile file = sound_file(name, loading);
  const std::unique_ptr<SoundStream> sound = loading.media.open_sound(file);
  if (const std::optional<double> seconds = sound->facts().seconds; seconds && *seconds <= max_sound_seconds) {
    const FrameRate rate = rate_of_clip(recipe, media.backdrop ? media.backdrop->rate : std::nullopt);
    require_room_in_clip(recipe, *seconds, rate, doubt_of_claim);
  }
  const Hearing heard = listen_to(*sound, name, loading);
  if (!heard.levels) throw Error{name + " is silent"};
  media.sound = {file, sound->facts()};
  media.levels = heard.levels;
  // A video's sound runs a little past its last picture.
  if (!media.backdrop || media.backdrop->name != name) media.sound_seconds = heard.seconds;
}

void add_sound_of_backdrop(ClipMedia& media, bool is_followed, Loading& loading) {
  const MediaFile& file = *media.backdrop->video;
  const std::unique_ptr<SoundStream> sound = loading.media.open_sound(file);
  media.sound = {file, sound->facts(), media.backdrop->ends.back()};
  if (!is_followed) return;
  const Hearing heard = listen_to(*sound, file.name, loading);
  if (heard.levels) heard.levels->lap = media.sound->lap;
  media.levels = heard.levels;
}

/// What makes the clip as long as it is.
struct Longest {
  const char* key;
  std::optional<double> seconds;
};

Longest longest_of(const ClipMedia& media, FrameRate rate) {
  const std::optional<double> pictures = media.backdrop ? media.backdrop->seconds_at(rate) : std::nullopt;
  // Encoders pad a sound, which should not cost a video its first frames again.
  constexpr double padding = 0.1;
  const bool is_sound = media.sound_seconds && (!pictures || *media.sound_seconds > *pictures + padding);
  return is_sound ? Longest{"sound", media.sound_seconds} : Longest{"backdrop", pictures};
}

}  // namespace

std::string identity_of_media(const Recipe& recipe) {
  const SceneKeys keys{recipe};
  if (keys.backdrop.empty() && (keys.sound.empty() || keys.sound == "none")) return {};
  return fmt::format("{}\n{}\n{}", keys.backdrop, keys.sound, keys.sound.empty() && has_following_key(recipe));
}

std::shared_ptr<const ClipMedia> clip_media_of(const Recipe& recipe, const FileSource& files, const Media& host,
                                               const std::function<void()>& check_cancel) {
  ClipMedia media{identity_of_media(recipe)};
  if (media.identity.empty()) return nullptr;
  if (const auto& known = Entries::of(recipe).media; known && known->identity == media.identity) return known;

  const SceneKeys keys{recipe};
  const bool is_followed = has_following_key(recipe);
  Loading loading{files, host, check_cancel};
  const auto judge = [&](VideoClaim claim) {
    require_room_in_clip(recipe, claim.seconds, rate_of_clip(recipe, claim.rate), doubt_of_claim);
  };
  if (!keys.backdrop.empty())
    media.backdrop = for_key(recipe, "backdrop", [&] { return survey_backdrop(keys.backdrop, loading, judge); });
  if (keys.sound.empty()) {
    if (media.backdrop->has_sound)
      for_key(recipe, "backdrop", [&] { add_sound_of_backdrop(media, is_followed, loading); });
    if (is_followed && media.sound && !media.levels)
      loading.warnings.push_back(keys.backdrop + " is silent, so the fire follows a steady beat");
  } else if (keys.sound != "none") {
    for_key(recipe, "sound", [&] { add_sound(media, recipe, keys.sound, loading); });
  }
  media.warnings = std::move(loading.warnings);
  return std::make_shared<const ClipMedia>(std::move(media));
}

Recipe following(const Recipe& recipe, const std::shared_ptr<const ClipMedia>& media) {
  Entries entries = Entries::of(recipe);
  entries.media = media;
  entries.sound_levels = media ? media->levels : nullptr;
  if (!media) return Entries::as_recipe(std::move(entries));

  ClipShape shape;
  if (media->backdrop) shape = {media->backdrop->size, media->backdrop->rate, {}};
  const FrameRate rate = rate_of_clip(recipe, shape.rate);
  const Longest longest = longest_of(*media, rate);
  for_key(recipe, longest.key, [&] { require_room_in_clip(recipe, longest.seconds.value_or(0), rate); });
  shape.seconds = longest.seconds;
  return shaped_to(Entries::as_recipe(std::move(entries)), shape);
}

const Soundtrack* soundtrack_of(const Recipe& recipe) {
  const auto& media = Entries::of(recipe).media;
  return media && media->sound ? &*media->sound : nullptr;
}

std::vector<std::string> warnings_of_media(const Recipe& recipe) {
  const Entries& entries = Entries::of(recipe);
  if (!entries.media) return {};
  std::vector<std::string> warnings = entries.media->warnings;
  // Whoever types a duration knows of it, but one in a file is easily missed.
  const auto duration = entries.by_key.find("duration");
  const bool is_in_text = duration != entries.by_key.end() && duration->second.line > 0;
  const Clock clock = clock_of(recipe);
  const auto [key, seconds] = longest_of(*entries.media, clock.rate);
  if (is_in_text && seconds > clock.seconds(clock.frames + 1)) {
    warnings.push_back(
        fmt::format("the {} lasts {:g} s, and only its first {:g} are used; without the recipe's "
                    "duration, the clip would follow it",
                    key, *seconds, clock.period()));
  }
  return warnings;
}

}  // namespace brazier
