#include "io/read/scene_loader.h"

#include <algorithm>
#include <set>

#include "brazier/catalog.h"
#include "core/color/color_math.h"
#include "core/fuel/fuel_keys.h"
#include "core/fuel/fuel_mask.h"
#include "core/keys/layers.h"
#include "core/paint/palette.h"
#include "core/recipe/keys.h"
#include "io/read/clip_media.h"
#include "io/read/image_fuel.h"
#include "io/read/media.h"
#include "io/read/palette_file.h"
#include "io/read/text_fuel.h"

namespace brazier {
namespace {

bool names_file(const Key& key, const Value& value) {
  if (key.type == Key::Type::palette) return names_palette_file(value);
  if (key.type != Key::Type::file) return names_font_file(value.text());
  return !value.text().empty() && std::count(key.words.begin(), key.words.end(), value.text()) == 0;
}

Value palette_in_file(const std::string& name, Loading& loading) {
  Value::List colors;
  for (const Color color : read_palette(loading.read(name, max_palette_bytes), name, loading.media, loading.warnings))
    colors.emplace_back(to_hex(color));
  return colors;
}

/// The fuel of a recipe without layers: with no pixels if it has neither a picture nor a text.
Fuel load_fuel(const Recipe& recipe, ImageFuels& images, Loading& loading) {
  const FuelKeys keys{recipe};
  if (!keys.image.empty()) return for_key(recipe, "fuel.image", [&] { return images.load(recipe); });
  if (keys.text.empty()) return {};
  const auto font = for_key(recipe, "fuel.font", [&] { return load_font(keys.font, loading); });
  return for_key(recipe, "fuel.text", [&] { return text_fuel(recipe, *font, loading.warnings); });
}

void play_media(const ClipMedia& media, Scene& scene, Loading& loading) {
  if (media.sound) loading.used_files.push_back(media.sound->file.name);
  if (!media.backdrop) return;
  if (media.backdrop->video) loading.used_files.push_back(media.backdrop->name);
  if (scene.fuel.backdrop) return;
  scene.fuel.backdrop =
      for_key(scene.recipe, "backdrop", [&] { return play_backdrop(*media.backdrop, scene.recipe, loading); });
}

}  // namespace

std::vector<std::pair<std::string, std::string>> named_files(const Recipe& recipe) {
  std::vector<std::pair<std::string, std::string>> named;
  for (const auto& [path, entry] : Entries::of(recipe).by_key) {
    const Key& key = find_key(path);
    if ((key_declarations()[&key - keys().data()].traits & trait::may_name_file) != 0 && names_file(key, entry.value))
      named.emplace_back(path, entry.value.text());
  }
  return named;
}

Scene load_scene(const Recipe& given, const FileSource& files, const Media& media,
                 const std::function<void()>& check_cancel, const Fuel& own_fuel) {
  check_fuel(own_fuel);
  const std::shared_ptr<const ClipMedia> clip_media = clip_media_of(given, files, media, check_cancel);
  const Recipe recipe = following(given, clip_media);
  const std::vector<Recipe> layers = layers_of(recipe);
  std::vector<bool> names_own(layers.size());
  std::transform(layers.begin(), layers.end(), names_own.begin(), names_own_fuel);
  require_room_for(own_fuel, names_own);
  const auto own_of = [&](std::size_t i) -> const Fuel& { return fuel_of_layer(own_fuel, i, names_own[i]); };

  Scene scene{recipe, {}, {}};
  Loading loading{files, media, check_cancel, {}, warnings_of_media(recipe)};
  for (const auto& named : named_files(recipe)) {
    if (find_key(named.first).type != Key::Type::palette) continue;
    const auto colors = [&] { return palette_in_file(named.second, loading); };
    Entries::rewrite(scene.recipe, named.first, for_key(recipe, named.first, colors));
  }
  keep_colors_of_files(recipe, scene.recipe);

  ImageFuels images{loading};
  std::vector<Fuel> fuels;
  fuels.reserve(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i)
    fuels.push_back(own_of(i).mask.empty() ? load_fuel(layers[i], images, loading) : own_of(i));

  scene.recipe = with_duration_for(scene.recipe, images.laps());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    std::vector<double>& ends = fuels[i].footage.ends;
    if (own_of(i).mask.empty() && !ends.empty())
      ends = ends_in_clip(images.lap_of(layers[i]), scene.recipe, loading.warnings);
  }
  if (recipe.layers().empty()) {
    scene.fuel = std::move(fuels.front());
  } else {
    scene.fuel.layers = std::move(fuels);
  }
  scene.fuel.backdrop = own_fuel.backdrop;
  if (clip_media) play_media(*clip_media, scene, loading);
  scene.files = std::move(loading.used_files);
  scene.warnings = std::move(loading.warnings);
  // Layers that share a fuel would each say the same.
  std::set<std::string> said;
  std::erase_if(scene.warnings, [&](const std::string& warning) { return !said.insert(warning).second; });
  return scene;
}

}  // namespace brazier
