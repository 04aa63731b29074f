#include "core/scene/picture.h"

#include <algorithm>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"

namespace brazier {

Picture::Picture(const Recipe& recipe)
    : size{recipe.size()}, clock{clock_of(recipe)}, background{ClipKeys{recipe}.background} {
  const std::vector<Recipe> recipes = layers_of(recipe);
  const ClipKeys first{recipes.front()};
  is_composite = recipes.size() > 1 || first.blend != Blend::normal || first.opacity != 1 ||
                 Entries::of(recipes.front()).keyframes("opacity") != nullptr || plume_of(recipes.front()).has_smoke;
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
    layers.push_back({Entries::of(layer).layer, layer, std::move(look), first_band, bands.size()});
  }
}

std::span<const Color> Picture::index() const {
  const Look& look = layers.front().look;
  return std::span{look.table.colors}.first(!is_composite && look.is_indexed() ? look.last_shade + 1 : 0);
}

bool Picture::glows() const {
  return std::any_of(layers.begin(), layers.end(), [](const Layer& layer) { return !layer.look.glowing.empty(); });
}

}  // namespace brazier
