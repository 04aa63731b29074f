#include <array>
#include <numeric>

#include "support/live.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

Recipe two_cards(Settings more = {}) {
  return with(Recipe::parse(R"(
size = [8, 8]
layers = ["back", "front"]
engine = "none"
fuel = { shape = "rectangle", position = [0.5, 0.5], size = [2, 2] }
layer.back.fuel.color = "#804020"
layer.front.fuel.color = "#a06000"
)"),
              more);
}

Color middle_of(const Recipe& recipe, int frame = 0) {
  Fire fire{recipe};
  fire.seek(frame);
  return pixels_of(fire)[4 * 8 + 4];
}

TEST(Layers, AreLaidBackToFrontWithTheirBlendAndOpacity) {
  EXPECT_EQ(middle_of(two_cards()), (Color{0xa0, 0x60, 0, 255}));
  EXPECT_EQ(middle_of(two_cards({{"layers", "front, back"}})), (Color{0x80, 0x40, 0x20, 255}));
  EXPECT_EQ(middle_of(two_cards({{"layer.front.opacity", "0.5"}})), (Color{0x90, 0x50, 0x10, 255}));
  EXPECT_EQ(middle_of(two_cards({{"layer.front.blend", "add"}})), (Color{255, 0xa0, 0x20, 255}));
  EXPECT_EQ(middle_of(two_cards({{"layer.front.blend", "screen"}})), (Color{208, 136, 0x20, 255}));
  EXPECT_EQ(middle_of(two_cards({{"layers", "front"}, {"opacity", "0.25"}})), (Color{0xa0, 0x60, 0, 64}));
  EXPECT_EQ(middle_of(two_cards({{"layers", "front"}, {"blend", "add"}, {"background", "#010203"}})),
            (Color{0xa1, 0x62, 3, 255}));
}

TEST(Layers, ShowFromTheirStartInEveryLap) {
  const Recipe recipe = two_cards({{"layer.front.start", "0.5"}, {"duration", "1"}});
  for (const int lap : {0, 30}) {
    EXPECT_EQ(middle_of(recipe, lap + 14).r, 0x80);
    EXPECT_EQ(middle_of(recipe, lap + 15).r, 0xa0);
  }
}

TEST(Layers, IgniteFromTheirStartAndDieWithTheClip) {
  const Recipe early = live("flow", {{"layers", "a"}, {"duration", "1"}, {"burn.ignite", "0.2"}, {"burn.die", "0.3"}});
  Fire first{early};
  Fire late{with(early, {{"start", "0.3"}})};
  first.seek(5);
  late.seek(14);
  EXPECT_TRUE(same(heat_of(first), heat_of(late)));
  late.seek(29);
  EXPECT_THAT(heat_of(late), testing::Each(0));
}

TEST(Layers, TakeWhatTheyDoNotSetFromTheTopLevel) {
  const Recipe recipe = two_cards({{"wind", "0.3"},
                                   {"layer.back.wind", "-1"},
                                   {"animate.opacity", "[[0, 0], [1, 1]]"},
                                   {"layer.back.opacity", "0.5"},
                                   {"Layer.Back.fuel.text", "HI"}});
  EXPECT_EQ(recipe.get("layer.front.wind"), "0.3");
  EXPECT_EQ(recipe.get("layer.back.wind"), "-1");
  EXPECT_EQ(recipe.get("layer.front.animate.opacity"), "[[0, 0], [1, 1]]");
  EXPECT_EQ(recipe.get("layer.back.animate.opacity"), "[]");
  EXPECT_EQ(recipe.get("layer.back.fuel.shape"), "\"auto\"");
  EXPECT_EQ(recipe.get("layer.front.fuel.shape"), "\"rectangle\"");
  EXPECT_EQ(Recipe::parse(recipe.to_toml()).to_toml(), recipe.to_toml());
}

TEST(Layers, DifferByTheirVariantsAndKeepTheirFlamesWhenReordered) {
  const auto heat = [](const char* layers) {
    Fire fire{with(live("noise", {{"layers", "a, b"}, {"layer.b.variant", "other"}}), {{"layers", layers}})};
    return heat_of(fire);
  };
  EXPECT_FALSE(same(heat("a"), heat("b")));
  EXPECT_TRUE(same(heat("a, b"), heat("b, a")));
}

TEST(Layers, ThatStartInALoopCatchAndDieWithNoPop) {
  for (const char* engine : {"flow", "noise"}) {
    Fire fire{live(engine, {{"layers", "a"}, {"layer.a.start", "0.25"}, {"loop", "true"}, {"duration", "2"}})};
    std::vector<double> totals;
    for (int frame = 0; frame < 90; ++frame, fire.advance(1.0 / 30)) {
      const std::vector<float> heat = heat_of(fire);
      totals.push_back(std::accumulate(heat.begin(), heat.end(), 0.0,
                                       [](double sum, float cell) { return sum + std::max(cell, 0.0F); }));
    }
    const double most = *std::max_element(totals.begin(), totals.end());
    for (std::size_t i = 1; i < totals.size(); ++i) EXPECT_LT(std::abs(totals[i] - totals[i - 1]), 0.35 * most) << i;
    EXPECT_EQ(totals[59], 0);
    EXPECT_EQ(totals[85], totals[25]);
    EXPECT_GT(totals[25], 0.5 * most);
  }
}

TEST(Layers, ALiveFuelGoesToThoseThatNameNone) {
  Fire fire{
      live("none",
           {{"layers", "logs, flame"}, {"layer.logs.fuel.shape", "disc"}, {"layer.logs.fuel.position", "[0.8, 0.3]"}})};
  fire.set_fuel(torch_at(0.2));
  const Field fuel = fire.fuel();
  EXPECT_EQ(fuel.heat[38 * fuel.columns + 19], 1);
  EXPECT_EQ(fuel.heat[14 * fuel.columns + 77], 1);
}

TEST(Layers, TraceAsGroupsOfBands) {
  Fire fire{two_cards({{"layer.front.engine", "noise"}, {"layer.front.blend", "add"}, {"layer.front.opacity", "0.5"}})};
  Shapes shapes;
  fire.trace(shapes);
  ASSERT_EQ(shapes.layers.size(), 2U);
  EXPECT_EQ(shapes.layers[0].end, 1U);
  EXPECT_EQ(shapes.bands[0].color, (Color{0x80, 0x40, 0x20, 255}));
  EXPECT_EQ(shapes.layers[1].end, 5U);
  EXPECT_EQ(shapes.layers[1].opacity, 0.5F);
  EXPECT_EQ(shapes.layers[1].blend, Blend::add);
}

TEST(Layers, AStackHoldsEveryKeyAndTheLastClip) {
  const Recipe stack =
      Recipe::stack(std::array{Recipe::preset("torch"), two_cards(), Recipe::preset("torch"), Recipe::preset("ring")});
  EXPECT_THAT(stack.layers(), testing::ElementsAre("torch", "back", "front", "torch-2", "ring"));
  EXPECT_EQ(stack.size(), Recipe::preset("ring").size());
  EXPECT_EQ(stack.get("layer.torch-2.flow.speed"), Recipe::preset("torch").get("flow.speed"));
  EXPECT_EQ(stack.get("layer.back.fuel.shape"), "\"rectangle\"");
  EXPECT_EQ(Recipe::parse(stack.to_toml()).to_toml(), stack.to_toml());
  EXPECT_THAT(refusal([] { static_cast<void>(Recipe::stack(std::vector<Recipe>(17))); }), HasSubstr("1 to 16"));
}

TEST(Layers, MistakesAreNamedWithTheirLine) {
  const auto refused = [](const char* toml) {
    return refusal([&] { const Fire fire{Recipe::parse(toml, "f.toml")}; });
  };
  EXPECT_THAT(refused("layers = ['a']\n[layer.b]\nwind = 1"), HasSubstr("f.toml:3: layer.b.wind: \"b\" is not listed"));
  EXPECT_THAT(refused("layers = ['a']\n[layer.b]"), HasSubstr("\"b\" is not listed"));
  EXPECT_THAT(refused("[layer.b]\nwind = 1"), HasSubstr("add layers = [\"b\"]"));
  EXPECT_THAT(refused("layers = ['a']\nlayer.a.fps = 1"), HasSubstr("belongs to the whole clip"));
  EXPECT_THAT(refused("layers = ['a', 'A']"), HasSubstr("listed twice"));
  EXPECT_THAT(refused("layers = ['a b']"), HasSubstr("will not do for a name"));
  EXPECT_THAT(refused("layers = ['a']\nlayer.a.wnid = 1"), HasSubstr("did you mean \"wind\""));
  EXPECT_THAT(refused("layers = ['a']\nlayer.a.paint.range = [1, 0]"), HasSubstr("f.toml:2: layer.a.paint.range"));
  EXPECT_THAT(refused("layers = 'a'"), HasSubstr("up to 16 names"));
}

}  // namespace
}  // namespace brazier::test
