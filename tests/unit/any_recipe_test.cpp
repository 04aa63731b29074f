// Properties of random recipes, on canvases of extreme shapes.

#include <cmath>
#include <optional>

#include "support/fires.h"
#include "support/recipe_dice.h"

namespace brazier::test {
namespace {

class AnyRecipe : public testing::TestWithParam<int> {
 protected:
  static Recipe drawn() {
    RecipeDice dice{GetParam()};
    Recipe recipe;
    dice.set_keys(recipe, 4);
    recipe.set("engine", engines()[GetParam() % engines().size()].name);
    recipe.set("size",
               std::array{"[1, 1]", "[8192, 1]", "[1, 8192]", "[3, 2]", "[9, 40]"}[GetParam() / engines().size() % 5]);
    if (dice.below(3) == 0) recipe.set("layers", "back, front");
    for (const Key& key : keys())
      dice.set_keyframes(recipe, key, 8, 3, !recipe.layers().empty() && dice.below(2) == 0 ? "layer.front." : "");
    return recipe;
  }
};

INSTANTIATE_TEST_SUITE_P(Seeded, AnyRecipe, testing::Range(0, seed_count(40)));

TEST_P(AnyRecipe, SurvivesPrintAndParse) {
  const Recipe recipe = drawn();
  const Recipe again = Recipe::parse(recipe.to_toml());
  for (const Key& key : keys()) EXPECT_EQ(again.get(key.name), recipe.get(key.name)) << key.name;
  EXPECT_EQ(again.to_toml(), recipe.to_toml());
}

/// Puts right the few keys that can be in range and still not suit the others. Any other refusal is a fault.
bool mend(Recipe& recipe, const Error& error) {
  const std::string name = find_key(error.key()).name;
  EXPECT_THAT(error.what(), testing::HasSubstr(name));
  if (name == "cell" || name == "size" || name.starts_with("volume.")) {
    // Too much work, which any of the engine's keys may have a part in.
    const std::string engine = recipe.get("engine");
    const std::string table = engine.substr(1, engine.size() - 2) + '.';
    for (const Key& key : keys()) {
      if (!key.name.starts_with(table) && key.name != "fps" && key.name != "duration") continue;
      recipe.reset(key.name);
      if (!key.is_clip && !recipe.layers().empty()) recipe.reset("layer.front." + key.name);
    }
    recipe.set("size", "[9, 40]");
    return true;
  }
  constexpr std::array bound_to_others{"duration",     "paint.range", "flow.direction", "flow.outward",
                                       "heat.weights", "swirl",       "sparks.burst",   "sparks.trail"};
  recipe.reset(error.key());
  if (!find_key(name).is_clip && !recipe.layers().empty()) recipe.reset("layer.front." + name);
  return std::find(bound_to_others.begin(), bound_to_others.end(), name) != bound_to_others.end();
}

TEST_P(AnyRecipe, RendersFiniteValuesOnceItsKeysSuitEachOther) {
  Recipe recipe = drawn();
  std::optional<Fire> fire;
  for (int refusals = 0; !fire; ++refusals) {
    ASSERT_LT(refusals, 7) << recipe.to_toml();
    try {
      fire.emplace(recipe);
    } catch (const Error& error) {
      ASSERT_TRUE(mend(recipe, error)) << error.what() << '\n' << recipe.to_toml();
    }
  }
  SCOPED_TRACE(recipe.to_toml());
  fire->seek(1);
  ASSERT_FALSE(fire->field().heat.empty());
  for (const float heat : fire->field().heat) ASSERT_TRUE(std::isfinite(heat));
  pixels_of(*fire);
  Shapes shapes;
  fire->trace(shapes);
  EXPECT_EQ(shapes.layers.back().end, shapes.bands.size());
}

}  // namespace
}  // namespace brazier::test
