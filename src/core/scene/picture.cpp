#include "core/scene/picture.h"

#include <algorithm>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"
#include "core/scene/scene_keys.h"

namespace brazier {
namespace {

Track strength_in_clip(const Recipe& recipe, std::string_view key, std::optional<double> strength) {
  Stage clip{};
  clip.clock = clock_of(recipe);
  return {recipe, key, strength.value_or(1), clip};
}

bool must_be_blended(const Recipe& layer) {
  const ClipKeys keys{layer};
  return keys.blend != Blend::normal || keys.opacity != 1 || Entries::of(layer).keyframes("opacity") != nullptr ||
         plume_of(layer).has_smoke;
}

std::vector<Pass> passes_of(const Recipe& recipe) {
  std::vector<Pass> passes;
  const Value names = SceneKeys{recipe}.passes;
  for (const Value& name : names.list()) passes.push_back(pass_named(name.text()));
  std::sort(passes.begin(), passes.end());
  return passes;
}

}  // namespace

Picture::Picture(const Recipe& recipe, Behind behind)
    : recipe{recipe},
      size{recipe.size()},
      clock{clock_of(recipe)},
      light{strength_in_clip(recipe, "light.strength", SceneKeys{recipe}.light)},
      haze{strength_in_clip(recipe, "haze.strength", SceneKeys{recipe}.haze)},
      passes{passes_of(recipe)} {
  const std::vector<Recipe> recipes = layers_of(recipe);
  const SceneKeys scene{recipe};
  if (behind != Behind::nothing_at_all) {
    background = ClipKeys{recipe}.background;
    has_backdrop = behind == Behind::backdrop || !scene.backdrop.empty();
    const bool has_scenery = !plume_of(recipes.front()).has_flames && draws_fuel(recipes.front());
    lights =
        light.most() > 0 && (has_backdrop || (scene.light && std::any_of(recipes.begin(), recipes.end(), draws_fuel)));
    bends = haze.most() > 0 && (has_backdrop || (scene.haze && has_scenery));
  }
  adds_light = std::any_of(recipes.begin(), recipes.end(), [](auto& layer) { return PaintKeys{layer}.additive > 0; });
  is_composite =
      recipes.size() > 1 || must_be_blended(recipes.front()) || has_backdrop || bends_or_lights() || adds_light;
  for (const Recipe& layer : recipes) {
    Look look{layer, is_composite ? Color{} : background};
    const std::size_t first_band = bands.size();
    if (look.smoke) {
      for (const Color color : look.smoke->band_colors) bands.push_back({color, Role::smoke, layers.size()});
    }
    for (std::size_t i = 0; look.has_flames && i < look.band_colors.size(); ++i)
      bands.push_back({look.band_colors[i], Role::flame, layers.size()});
    if (look.draws_fuel) bands.push_back({look.fuel_color, Role::fuel, layers.size()});
    tile = tile && look.stage.tile;
    layers.push_back({Entries::of(layer).layer, layer, std::move(look), first_band, bands.size(),
                      static_cast<float>(PaintKeys{layer}.additive)});
  }
}

std::span<const Color> Picture::index() const {
  const Look& look = layers.front().look;
  return std::span{look.table.colors}.first(!is_composite && look.is_indexed() ? look.last_shade + 1 : 0);
}

std::size_t Picture::end_of_scenery() const {
  const auto is_hot = [](const Layer& layer) { return layer.look.has_flames; };
  return std::find_if(layers.begin(), layers.end(), is_hot) - layers.begin();
}

float Picture::opacity_of(const Frame& frame, std::size_t layer) const {
  const LayerFrame& own = frame.layers[layer];
  return own.is_shown ? static_cast<float>(layers[layer].look.opacity.at(own.seconds)) : 0;
}

bool Picture::glows() const {
  return std::any_of(layers.begin(), layers.end(), [](const Layer& layer) { return !layer.look.glowing.empty(); });
}

}  // namespace brazier
