#include "studio/scenes.h"

#include <algorithm>

#include "brazier/catalog.h"
#include "core/grid/plane.h"
#include "io/read/clip_media.h"
#include "studio/jobs.h"
#include "studio/reading.h"
#include "studio/scopes.h"

namespace brazier::studio {
namespace {

/// The preview's, its draft's and the thumbnails', each before and after a change.
constexpr std::size_t max_scenes = 6;
constexpr std::size_t max_kept_pixels = std::size_t{1} << 22;

std::size_t pixels_in(const Fuel& fuel) {
  std::size_t pixels = fuel.mask.size();
  for (const Fuel& layer : fuel.layers) pixels += layer.mask.size();
  return pixels;
}

/// Without one, a clip takes its length from fuel that moves.
bool has_duration(const Recipe& recipe) { return Entries::of(recipe).find("duration") != nullptr; }

std::string identity_of_files(const std::map<std::string, std::string>& file_ids) {
  std::string identity;
  for (const auto& [name, id] : file_ids) identity.append(name).append(1, '\n').append(id).append(1, '\n');
  return identity;
}

/// All that a text, a picture or a backdrop depends on.
std::string identity_of_fuel(const Recipe& recipe, const std::map<std::string, std::string>& file_ids) {
  // A picture that moves is timed to the loop, and one that travels is laid out in the middle.
  std::string identity = has_duration(recipe) ? "" : "any length\n";
  for (const char* key : {"size", "layers", "fps", "duration", "loop"}) identity += recipe.get(key) + '\n';
  for (const std::string& scope : burning_scopes_of(recipe)) {
    for (const Key& key : keys()) {
      if (key.affects == Key::Affects::fuel && !key.is_clip) identity += recipe.get(scope + key.name) + '\n';
    }
    identity += recipe.get(scope + "animate.fuel.position") + '\n';
  }
  return identity + identity_of_media(recipe) + identity_of_files(file_ids);
}

}  // namespace

Recipe without_media(Recipe recipe) {
  recipe.reset("backdrop");
  recipe.reset("sound");
  return recipe;
}

Recipe with_palette_read(Recipe recipe, const Job& job) {
  Recipe without_fuel = without_media(recipe);
  for (const std::string& scope : scopes_of(recipe)) {
    without_fuel.reset(scope + "fuel.text");
    without_fuel.reset(scope + "fuel.image");
  }
  for (const Change& change : changes_between(without_fuel, job.load(without_fuel).recipe)) {
    if (change.value) recipe.set(change.path, *change.value);
  }
  return recipe;
}

Recipe Scenes::follow(const Recipe& recipe, const Job& job) {
  std::string identity = identity_of_media(recipe);
  if (identity.empty()) return recipe;
  identity += identity_of_files(job.request.files);
  std::unique_lock lock{mutex_};
  std::shared_ptr<const ClipMedia> media = identity == identity_of_media_ ? media_ : nullptr;
  lock.unlock();
  if (!media) {
    media = clip_media_of(recipe, job.files.source(), job.host.media, [&] { job.channel.check(); });
    lock.lock();
    identity_of_media_ = std::move(identity);
    media_ = media;
    lock.unlock();
  }
  return following(recipe, media);
}

Scene Scenes::load(const Recipe& recipe, const Job& job) {
  std::string identity = identity_of_fuel(recipe, job.request.files);
  if (const auto known = find(identity)) {
    Scene scene{with_palette_read(recipe, job), known->fuel, known->warnings};
    if (has_duration(known->recipe)) scene.recipe.set("duration", known->recipe.get("duration"));
    return scene;
  }

  Scene scene = job.load(recipe);
  const std::size_t pixels = std::max(pixels_in(scene.fuel), scene.fuel.backdrop ? area(scene.recipe.size()) : 0);
  if (pixels > 0 && pixels <= max_kept_pixels) {
    const std::scoped_lock lock{mutex_};
    entries_.push_front({std::move(identity), std::make_shared<const Scene>(scene)});
    if (entries_.size() > max_scenes) entries_.pop_back();
  }
  return scene;
}

std::shared_ptr<const Scene> Scenes::find(const std::string& identity) {
  const std::scoped_lock lock{mutex_};
  const auto entry =
      std::find_if(entries_.begin(), entries_.end(), [&](auto& one) { return one.identity == identity; });
  if (entry == entries_.end()) return nullptr;
  std::rotate(entries_.begin(), entry, entry + 1);
  return entries_.front().scene;
}

}  // namespace brazier::studio
