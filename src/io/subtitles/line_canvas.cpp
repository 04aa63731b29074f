#include "io/subtitles/line_canvas.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "brazier/catalog.h"
#include "core/engines/clip_keys.h"
#include "core/grid/portable_math.h"
#include "core/keys/layers.h"
#include "core/keys/track.h"
#include "core/keys/words.h"
#include "core/recipe/keys.h"
#include "core/recipe/rescale.h"
#include "core/trace/vector_keys.h"

namespace brazier {
namespace {

/// What the recipe's canvas height stands for. It is the same in the `title` preset, and makes its flames fit.
constexpr double letters_a_height = 3;
/// Flames need as much detail whatever the size of the letters. `flow` would refine a grid of fewer rows by itself.
constexpr double cells_a_height = 150;
constexpr double fewest_rows = 160;
constexpr double most_cells = 1e6;
constexpr double longest_side = 4096;

/// In the recipe's canvas heights.
constexpr double margin = 0.16;

void scale_lengths(Recipe& recipe, double factor) {
  Entries entries = Entries::of(recipe);
  rescale(entries, recipe,
          [&](const Key& key) { return key.unit == unit::heights || key.unit == unit::heights_a_second ? factor : 1; });
  recipe = Entries::as_recipe(std::move(entries));
}

/// Letters have one fire. A scene's other layers are its logs, its sparks or its smoke.
Recipe layer_for_lines(const Recipe& recipe) {
  std::vector<Recipe> burning = layers_of(recipe);
  std::erase_if(burning, [](const Recipe& layer) { return !plume_of(layer).has_flames; });
  if (burning.empty()) throw key_error(recipe, "engine", "this recipe has no flames to set lines alight with");
  if (burning.size() == 1) return burning.front();
  std::vector<std::string> names;
  names.reserve(burning.size());
  for (const Recipe& layer : burning) names.push_back(in_quotes(Entries::of(layer).layer));
  throw key_error(recipe, "layers",
                  fmt::format("a line of subtitles burns with one layer; choose {}, as with --set 'layers=[{}]'",
                              one_of(names), names.front()));
}

}  // namespace

Recipe stripped_for_lines(const Recipe& recipe) {
  Entries entries = Entries::of(layer_for_lines(recipe));
  entries.layer.clear();
  for (auto& entry : entries.by_key) entry.second.is_layers_own = false;
  for (const auto& [key, traits] : key_declarations()) {
    if ((traits & trait::staging) == 0) continue;
    entries.by_key.erase(key.name);
    entries.by_key.erase(std::string{animate_table} + key.name);
  }
  // A drawing has one alpha for its whole life, and cannot be added to the video.
  for (const char* key : {"blend", "opacity", "animate.opacity", "overflow"}) entries.by_key.erase(key);
  Recipe stripped = Entries::as_recipe(std::move(entries));
  stripped.set("loop", "false");
  return stripped;
}

LineCanvas::LineCanvas(const Recipe& stripped, Size line, double letters, bool travels) : recipe{stripped} {
  constexpr double smallest_letter = 8;
  constexpr double largest_letter = 1080;
  const double height = letters_a_height * std::min(std::max(smallest_letter, letters), largest_letter);
  const ClipKeys clip{recipe};
  const Plume plume = plume_of(recipe);
  const double reach = height * plume.reach;
  const double rightward = sine_of_turns(plume.heading) + clip.wind;
  const double upward = cosine_of_turns(plume.heading);
  const Track wind{recipe, "wind", clip.wind, stage_of(recipe)};
  const double trail = (travels ? max_trailing_wind : 0) + wind.most() - wind.least();
  const auto room = [&](double share) { return height * margin + reach * (plume.outward ? 1 : std::max(0.0, share)); };

  inset = {room(trail - rightward), room(upward)};
  const Pair extent{inset[0] + line.width + room(trail + rightward), inset[1] + line.height + room(-upward)};
  pixel = std::max({std::min(height / cells_a_height, extent[1] / fewest_rows),
                    std::sqrt(extent[0] * extent[1] / most_cells), std::max(extent[0], extent[1]) / longest_side});
  size = {static_cast<int>(std::ceil(extent[0] / pixel)), static_cast<int>(std::ceil(extent[1] / pixel))};
  letter_height = height / letters_a_height / pixel;
  rise = height * plume.speed;

  recipe.set("size", fmt::format("[{}, {}]", size.width, size.height));
  if (plume.has_fine_detail) recipe.set("cell", "1");
  if (plume.outward) {
    // Flames go out from the line's box, as they would from a picture's.
    const double rows = size.height * pixel;
    recipe.set("fuel.shape", "rectangle");
    recipe.set("fuel.position", "[0.5, 0.5]");
    recipe.set("fuel.size",
               fmt::format("[{}, {}]", std::min(line.width / rows, find_key("fuel.size").max), line.height / rows));
  }
  scale_lengths(recipe, height / (size.height * pixel));
  const Key& tolerance = find_key("vector.tolerance");
  recipe.set(tolerance.name, scaled(tolerance, VectorKeys{recipe}.tolerance, 1 / pixel).written());
}

}  // namespace brazier
