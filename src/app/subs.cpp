#include <fmt/format.h>

#include <algorithm>

#include "app/commands.h"
#include "app/recipe_sources.h"
#include "app/reporter.h"
#include "brazier/subtitles.h"
#include "studio/byte_counts.h"

namespace brazier::app {
namespace {

/// The size and the rate are the video's, so only the command line can know them.
Recipe recipe_for_video(Recipe recipe, const RecipeOptions& options) {
  recipe.set("fps", "23.976");
  recipe = options.applied_to(recipe);
  const auto is_size = [](const auto& form) { return form.first == "size"; };
  if (std::any_of(options.short_forms.begin(), options.short_forms.end(), is_size))
    recipe.set("ass.video_size", recipe.get("size"));
  return recipe;
}

}  // namespace

void subs(const SubsOptions& options) {
  const RecipeSources sources{options.recipe.names};
  const Recipe recipe = recipe_for_video(sources.recipe(), options.recipe);
  Reporter reporter{options.quiet};
  const BurnedSubtitles made = burn_subtitles(recipe, options.input, options.output,
                                              {options.styles, options.actors, options.effects, options.fonts,
                                               sources.reader(), reporter.monitor(), sources.files()});
  reporter.summarise(fmt::format("{}: {} line{} alight, {}, timed for video at {:.5g} fps (--fps)", options.output,
                                 made.lines, made.lines == 1 ? "" : "s", readable_size(made.bytes),
                                 recipe.frame_rate().per_second()));
}

}  // namespace brazier::app
