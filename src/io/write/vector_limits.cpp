#include "io/write/vector_limits.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/trace/vector_keys.h"
#include "io/write/held_size.h"

namespace brazier {

void check_vector_limits(Job& job, bool can_screen) {
  // No flames take fewer bytes than this, so a clip that is far too long is refused before any is drawn.
  const std::vector<Recipe> layers = layers_of(job.recipe);
  if (std::any_of(layers.begin(), layers.end(), [](const Recipe& layer) { return plume_of(layer).has_flames; }))
    HeldSize{job}.add(static_cast<std::size_t>(job.recipe.size().height / VectorKeys{job.recipe}.tolerance / 3));
  for (const Recipe& layer : layers) {
    const FuelKeys fuel{layer};
    if (fuel.drawing() == FuelDrawing::image && !fuel.image.empty()) {
      job.warn(
          job.path +
          " draws the picture in one colour, as vector formats do; fuel.draw = \"color\" and fuel.color choose it");
    }
    const Blend blend = ClipKeys{layer}.blend;
    if (blend == Blend::normal || (blend == Blend::screen && can_screen)) continue;
    const std::string& name = Entries::of(layer).layer;
    job.warn(fmt::format(R"({} cannot blend by {}, so it uses {}{})", job.path, blend == Blend::add ? "add" : "screen",
                         can_screen ? "screen" : "normal", name.empty() ? "" : " for the layer " + in_quotes(name)));
  }
}

void leave_out_fine_detail(Job& job) {
  for (const Recipe& layer : layers_of(job.recipe)) {
    for (const Shortcut& shortcut : engine_of(layer).shortcuts(layer, Saving::streaks))
      job.recipe.set(layer_path(Entries::of(layer).layer, shortcut.key), shortcut.value);
  }
}

}  // namespace brazier
