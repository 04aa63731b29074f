// What is typed over a recipe, and what stacking does to one.

#include <array>

#include "brazier/catalog.h"
#include "core/keys/entries.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

Recipe typed(const Recipe& recipe, const std::vector<Setting>& settings) { return recipe.with(settings); }

Recipe stack_of(std::initializer_list<const char*> names) {
  std::vector<Recipe> recipes;
  for (const char* name : names) recipes.push_back(Recipe::preset(name));
  return recipes.size() == 1 ? recipes.front() : Recipe::stack(recipes);
}

Recipe typed(const char* preset, const std::vector<Setting>& settings) { return stack_of({preset}).with(settings); }

std::string typed_refusal(const char* preset, const std::vector<Setting>& settings) {
  return refusal([&] { typed(preset, settings); });
}

std::vector<float> heat_in(const Recipe& recipe, int frame, std::string_view layer = {}) {
  Fire fire{recipe};
  fire.seek(frame);
  const Field field = fire.field(layer);
  return {field.heat.begin(), field.heat.end()};
}

TEST(Typed, AKeyWinsInEveryLayerButWhereTheLayersOwnIsTypedToo) {
  const Recipe paper =
      typed("paper", {{"layer.licks.flow.height", "0.5"}, {"sparks.rate", "0"}, {"flow.height", "0.1"}});
  EXPECT_EQ(paper.get("layer.flames.sparks.rate"), "0");
  EXPECT_EQ(paper.get("layer.flames.flow.height"), "0.1");
  EXPECT_EQ(paper.get("layer.licks.flow.height"), "0.5");
  EXPECT_EQ(typed("reveal", {{"sparks.rate", "0"}}).get("layer.embers.animate.sparks.rate"), "[]");
}

TEST(Typed, PropsStayWhatTheyAre) {
  const Recipe torch = typed("pixel-torch", {{"engine", "noise"}, {"fuel.size", "0.3,0.1"}});
  EXPECT_EQ(torch.get("layer.flame.engine"), R"("noise")");
  EXPECT_EQ(torch.get("layer.flame.fuel.size"), "[0.3, 0.1]");
  for (const char* key : {"layer.cup.engine", "layer.cup.fuel.size"})
    EXPECT_EQ(torch.get(key), Recipe::preset("pixel-torch").get(key));
}

TEST(Typed, ATextGoesWhereOneBurnsOrElseToEveryFire) {
  const Recipe title = typed(stack_of({"smoke", "title"}), {{"fuel.text", "HOT"}});
  EXPECT_EQ(title.get("layer.title.fuel.text"), R"("HOT")");
  EXPECT_EQ(title.get("layer.smoke.fuel.shape"), R"("disc")");
  const Recipe torch = typed(stack_of({"smoke", "torch"}), {{"fuel.image", "logo.png"}});
  const Recipe icon = typed("icon", {{"fuel.image", "logo.png"}});
  for (const Recipe& recipe : {torch, icon}) {
    for (const std::string& layer : recipe.layers()) {
      EXPECT_EQ(recipe.get("layer." + layer + ".fuel.image"), R"("logo.png")");
      EXPECT_EQ(recipe.get("layer." + layer + ".fuel.size"), R"("auto")");
    }
  }
  EXPECT_EQ(typed("title", {{"fuel.size", "1,0.2"}, {"fuel.shape", "bar"}}).get("fuel.size"), "[1, 0.2]");
}

TEST(Typed, WhatCanDoNothingIsRefusedWithWhatToUse) {
  EXPECT_THAT(typed_refusal("campfire", {{"smoke.amount", "1"}}), HasSubstr(R"(engine = "volume")"));
  EXPECT_THAT(typed_refusal("bonfire", {{"flow.shutter", "0.5"}}), HasSubstr(R"(engine = "flow")"));
  EXPECT_THAT(typed_refusal("bonfire", {{"animate.flow.height", "[[0, 1]]"}}), HasSubstr("use volume.height"));
  EXPECT_THAT(typed_refusal("campfire", {{"fuel.font", "Serif"}}), HasSubstr("fuel.text"));
  EXPECT_THAT(typed_refusal("toon", {{"sparks.size", "0.02"}}), HasSubstr("sparks.rate"));
  EXPECT_THAT(typed_refusal("pixel", {{"glow.strength", "1"}}), HasSubstr("paint.style"));
  EXPECT_THAT(typed_refusal("reveal", {{"layer.embers.flow.height", "1"}}), HasSubstr("layer.embers.flow.height"));
  EXPECT_THAT(typed_refusal("slash", {{"fuel.text", "HOT"}}), HasSubstr("made around its own fuel"));
  EXPECT_EQ(typed("mushroom", {{"fuel.text", "HOT"}, {"fuel.fixed", "no"}}).get("fuel.text"), R"("HOT")");
  EXPECT_EQ(typed("campfire", {{"smoke.amount", "1"}, {"engine", "volume"}}).get("smoke.amount"), "1");
  EXPECT_EQ(typed("pixel", {{"glow.strength", "0"}}).get("glow.strength"), "0");
  EXPECT_THAT(refusal([] { Fire(Recipe::preset("pixel-torch"), Fuel{1, 1, {255}, {}}); }), HasSubstr("would not burn"));
}

TEST(Typed, APositionMovesTheEnginesOwnFuel) {
  Fire fire{typed("campfire", {{"size", "40"}, {"fuel.position", "0.3,0.5"}})};
  const Field fuel = fire.fuel();
  EXPECT_EQ(fuel.heat[fuel.rows / 2 * fuel.columns + fuel.columns * 3 / 10], 1);
  EXPECT_EQ(fuel.heat[fuel.rows * 83 / 100 * fuel.columns + fuel.columns / 2], 0);
}

TEST(Typed, ADurationRetimesTheActionAndTypedTimesStand) {
  const Recipe reveal = typed("reveal", {{"burn.die", "1"}, {"duration", "2"}});
  EXPECT_EQ(reveal.get("burn.ignite"), "0.55");
  EXPECT_EQ(reveal.get("burn.die"), "1");
  EXPECT_THAT(reveal.get("layer.embers.animate.sparks.rate"), HasSubstr("[1.25, 400]"));
  EXPECT_EQ(reveal.get("layer.flames.flow.speed"), Recipe::preset("reveal").get("layer.flames.flow.speed"));

  const Recipe slash = typed("slash", {{"duration", "1.6"}});
  EXPECT_EQ(slash.get("animate.fuel.angle"), "[[0.06, -125], [0.84, 120]]");
  EXPECT_EQ(slash.get("layer.arc.flow.speed"), "0.45");
  EXPECT_EQ(slash.get("layer.arc.sparks.life"), "0.8");
  EXPECT_EQ(slash.get("layer.arc.sparks.gravity"), "0.4");
  EXPECT_EQ(typed("campfire", {{"duration", "9"}}).get("flow.speed"), Recipe::preset("campfire").get("flow.speed"));
}

TEST(Typed, ASizeKeepsTheSubjectWhole) {
  const Recipe frame = typed("frame", {{"size", "96"}});
  EXPECT_THAT(frame.get("fuel.size"), testing::StartsWith("[0.58"));
  const auto gap = [](const Recipe& icon) {
    const double x = std::stod(icon.get("layer.tongue.fuel.position").substr(1));
    return (0.5 - x) * icon.size().width / icon.size().height;
  };
  EXPECT_NEAR(gap(typed("icon", {{"size", "400x100"}})), gap(Recipe::preset("icon")), 0.02);
  EXPECT_THAT(typed("karaoke", {{"size", "96"}}).get("fuel.size"), testing::StartsWith("[0.89"));
  EXPECT_EQ(typed("karaoke", {{"size", "96"}, {"flow.height", "0.3"}}).get("flow.height"), "0.3");
  EXPECT_EQ(typed("inferno", {{"size", "9x16"}}).get("flow.height"), Recipe::preset("inferno").get("flow.height"));
}

TEST(Stacked, ARecipeIsTheSameFireUnderAnyName) {
  const Recipe alone = typed("contour", {{"size", "24"}});
  const std::vector<float> heat = heat_in(alone, 3);
  EXPECT_TRUE(same(heat_in(typed(alone, {{"layers", "a"}}), 3), heat));
  EXPECT_TRUE(same(heat_in(Recipe::parse("version = 2\nlayers = ['b']" + alone.to_toml().substr(11)), 3), heat));
  const Recipe twice = Recipe::stack(std::array{alone, alone});
  EXPECT_TRUE(same(heat_in(twice, 3, "contour"), heat));
  EXPECT_FALSE(same(heat_in(twice, 3, "contour-2"), heat));
}

TEST(Stacked, AOneShotStaysOneAndPlaysAgainInEachLap) {
  const Recipe slash = typed("slash", {{"size", "32"}});
  const Recipe both = Recipe::stack(std::array{slash, typed("contour", {{"size", "32"}})});
  EXPECT_TRUE(same(heat_in(both, 9, "arc"), heat_in(slash, 9, "arc")));
  Fire fire{both};
  EXPECT_TRUE(fire.warnings().empty());
  for (int frame = 1; frame <= 69; ++frame) {
    fire.advance(1.0 / 30);
    if (frame >= 23 && frame <= 60) {
      ASSERT_THAT(fire.field("arc").heat, testing::Each(0)) << frame;
    }
  }
  const Field again = fire.field("arc");
  EXPECT_TRUE(same(std::vector<float>(again.heat.begin(), again.heat.end()), heat_in(slash, 9, "arc")));
}

TEST(Migrations, RetiredKeysArePassedOver) {
  const Recipe saved = Recipe::parse("layers = ['a']\nflow.sharp = false\n[layer.a.heat]\nLean = 'rows'");
  EXPECT_EQ(saved.to_toml(), "version = 2\nlayers = [\"a\"]\n\n[layer.a]\nvariant = \"a\"\n");
  EXPECT_EQ(typed(saved, {{"flow.sharp", "false"}, {"layer.a.heat.lean", "rows"}}).to_toml(), saved.to_toml());
  EXPECT_THAT(refusal([] { static_cast<void>(Recipe::parse("version = 3")); }), HasSubstr("version"));
}

TEST(Presets, HoldNoKeyThatTheyWouldHaveAnyway) {
  for (const Preset& preset : presets()) {
    const Recipe recipe = Recipe::preset(preset.name);
    for (const auto& [path, entry] : Entries::of(recipe).by_key) {
      Recipe without = recipe;
      without.reset(path);
      if (find_key(path).name != "fuel.shape") {
        EXPECT_NE(without.get(path), recipe.get(path)) << preset.name << ": " << path;
      }
    }
  }
}

}  // namespace
}  // namespace brazier::test
