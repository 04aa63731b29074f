// Each classic technique as it is known, and what every engine says of its keys and of giving no heat.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/engines/engine_list.h"
#include "core/paint/peak_heat.h"
#include "core/scene/simulation.h"
#include "support/fires.h"
#include "support/plain.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

plain::Bytes cells_of(Fire& fire, int top = 255) {
  plain::Bytes cells;
  for (const float heat : fire.field().heat)
    cells.push_back(static_cast<std::uint8_t>(std::lround(heat * static_cast<float>(top))));
  return cells;
}

double mean_of(Fire& fire) {
  const Field field = fire.field();
  return std::accumulate(field.heat.begin(), field.heat.end(), 0.0) / static_cast<double>(field.heat.size());
}

/// Checks that each frame is `step` of the last, once that has been given the new frame's `seeded` last cells.
void expect_steps(const Recipe& recipe, int top, std::ptrdiff_t seeded, const auto& step) {
  on_every_target([&] {
    Fire fire{recipe};
    for (int frame = 1; frame < 6; ++frame) {
      plain::Bytes before = cells_of(fire, top);
      fire.seek(frame);
      const plain::Bytes after = cells_of(fire, top);
      std::copy(after.end() - seeded, after.end(), before.end() - seeded);
      EXPECT_TRUE(same(step(before), after)) << "frame " << frame;
    }
  });
}

TEST(Heat, RetroIsTheFourCellStencil) {
  expect_steps(Recipe::preset("retro"), 255, 120,
               [](const plain::Bytes& cells) { return plain::four_cell_step(cells, 120, 80); });
}

TEST(Heat, AppletIsTheFiveCellStencil) {
  expect_steps(Recipe::preset("applet"), 127, 480, [](plain::Bytes cells) {
    plain::five_cell_step(cells.data(), 240, 160);
    return cells;
  });
}

TEST(Heat, TakesTheUsersWeightsDivisorAndCooling) {
  const Recipe recipe =
      with(Recipe::preset("retro"),
           {{"heat.weights", "[[0, 2, 0], [0, 0, 7]]"}, {"heat.divisor", "10"}, {"heat.cooling", "2"}});
  expect_steps(recipe, 255, 120, [](const plain::Bytes& cells) {
    plain::Bytes next = cells;
    for (int i = 0; i < 120 * 79; ++i)
      next[i] = std::max(0, (2 * cells[i] + 7 * cells[i / 120 * 120 + 120 + (i + 1) % 120]) / 10 - 2);
    return next;
  });
}

TEST(Heat, SeedingFollowsItsCountsAndLevel) {
  const auto hot_share = [](const Recipe& recipe, int columns) {
    Fire fire{recipe};
    double sum = 0;
    for (int frame = 0; frame < 100; ++frame) {
      fire.seek(frame);
      for (const float heat : fire.field().heat.last(columns)) {
        EXPECT_TRUE(heat == 0 || heat == 1);
        sum += heat;
      }
    }
    return sum / (100 * columns);
  };
  const Recipe retro = Recipe::preset("retro");
  EXPECT_NEAR(hot_share(retro, 120), 24.0 / 28, 0.03);
  EXPECT_NEAR(hot_share(with(retro, {{"heat.hot", "12"}, {"heat.cold", "12"}}), 120), 0.5, 0.05);
  EXPECT_EQ(hot_share(with(retro, {{"heat.cold", "0"}}), 120), 1);
  EXPECT_NEAR(hot_share(Recipe::preset("applet"), 480), 63.5 / 170, 0.03);
  EXPECT_NEAR(hot_share(with(Recipe::preset("applet"), {{"heat.level", "340"}}), 480), 63.5 / 340, 0.02);
}

TEST(Heat, RateIsStepsASecond) {
  Fire every_frame{Recipe::preset("retro")};
  Fire twice_a_frame{with(Recipe::preset("retro"), {{"fps", "15"}, {"heat.rate", "30"}})};
  every_frame.seek(14);
  twice_a_frame.seek(7);
  EXPECT_TRUE(same(heat_of(every_frame), heat_of(twice_a_frame)));
}

TEST(Heat, HiddenRowsAreTheBottomOfATallerBuffer) {
  Fire tall{Recipe::preset("retro")};
  Fire cropped{with(Recipe::preset("retro"), {{"size", "[120, 70]"}, {"cell", "1"}, {"heat.hidden", "10"}})};
  std::vector<float> top = heat_of(tall);
  top.resize(std::size_t{120} * 70);
  EXPECT_TRUE(same(heat_of(cropped), top));
}

TEST(Heat, ClassicColoursAreShownInBlocks) {
  Fire retro{with(Recipe::preset("retro"), {{"paint.threshold", "180"}})};
  const plain::Bytes cells = cells_of(retro);
  const std::vector<Color> pixels = pixels_of(retro);
  for (int i = 0; i < 480 * 320; ++i) {
    const std::uint8_t heat = cells[i / 480 / 4 * 120 + i % 480 / 4];
    const Color dull{heat, static_cast<std::uint8_t>(heat / 2), 0, 255};
    ASSERT_TRUE(heat > 180 ? pixels[i].r == 255 && pixels[i].g > 200 : pixels[i] == dull) << i;
  }
  Fire applet{Recipe::preset("applet")};
  const std::vector<Color> shown = pixels_of(applet);
  for (std::size_t at = 0; const int i : cells_of(applet, 127)) {
    const Color pixel = shown[at++];
    ASSERT_EQ((std::array<int, 3>{pixel.r, pixel.g, pixel.b}), (i < 32   ? std::array{8 * i, 0, 0}
                                                                : i < 64 ? std::array{255, 8 * (i - 32), 0}
                                                                         : std::array{255, 255, 4 * (i - 64)}));
  }
}

Recipe formula(const std::string& text) {
  return with({}, {{"engine", "noise"}, {"size", "[20, 10]"}, {"noise.formula", text}});
}

TEST(Formula, FollowsTheRulesOfArithmetic) {
  const std::vector<std::pair<std::string, double>> cases{{"1 + 2 * 3", 7},         {"(1 + 2) * 3", 9},
                                                          {"8 / 4 / 2", 1},         {"2 ^ 3 ^ 2", 512},
                                                          {"-2 ^ 2", -4},           {"2 ^ -1", 0.5},
                                                          {"1 - 2 - 3", -4},        {"1 / 0", 0},
                                                          {"sqrt(-1) + 1", 1},      {"ABS(-.5)", 0.5},
                                                          {"clamp(5, 0, 2)", 2},    {"mix(2, 4, 0.25)", 2.5},
                                                          {"min(3, max(1, 2))", 2}, {"smoothstep(0, 4, 2)", 0.5},
                                                          {"sin(0) + cos(0)", 1},   {"1e2", 100}};
  for (const auto& [text, wanted] : cases) {
    Fire fire{formula(text)};
    EXPECT_NEAR(fire.field().heat[37], wanted, 1e-4) << text;
  }
}

TEST(Formula, FieldsBelongToTheCellsCentres) {
  Fire fire{formula("1000 * t + 100 * ramp * y + 10 * ridge + x")};
  fire.seek(15);
  for (int i = 0; const float heat : fire.field().heat) {
    const double x = (i % 20 + 0.5) / 20;
    const int row = i++ / 20;
    const double y = (row + 0.5) / 10;
    ASSERT_NEAR(heat, 250 + 100 * y * y + 10 * (1 - std::abs(x - 0.5) / 0.5) + x, 1e-3);
  }
}

TEST(Formula, ErrorsNameTheirColumn) {
  EXPECT_THAT(refusal([] { formula("noise + rmap"); }), testing::AllOf(HasSubstr("column 9"), HasSubstr("ramp")));
  EXPECT_THAT(refusal([] { formula("(noise + 1"); }), HasSubstr("column 11"));
  EXPECT_THAT(refusal([] { formula("min(1)"); }), HasSubstr("column"));
  EXPECT_THAT(refusal([] { formula(std::string(65, '(') + "1" + std::string(65, ')')); }), HasSubstr("64"));
}

TEST(Noise, KeepsItsContrastThroughTheLoop) {
  Fire fire{with(formula("noise"), {{"size", "[128, 128]"},
                                    {"noise.scale", "0.03"},
                                    {"noise.stretch", "1"},
                                    {"noise.octaves", "1"},
                                    {"noise.warp", "0"}})};
  for (int frame = 0; frame < 60; ++frame) {
    fire.seek(frame);
    double variance = 0;
    for (const float heat : fire.field().heat) variance += (heat - 0.5) * (heat - 0.5) / (128 * 128);
    ASSERT_NEAR(std::sqrt(variance), 0.106, 0.006) << "frame " << frame;
    EXPECT_NEAR(mean_of(fire), 0.5, 0.015);
  }
}

TEST(Noise, AFormulaThatNamesNoFuelBurnsOnlyInItsPlume) {
  Fire fire{with(formula("0.5 + ramp"), {{"fuel.shape", "disc"}, {"fuel.size", "[0.4, 0.4]"}})};
  const std::vector<float> heat = heat_of(fire);
  EXPECT_NEAR(*std::max_element(heat.begin(), heat.end()), 1.5, 0.01);
  EXPECT_EQ(heat.back(), 0);
}

TEST(EngineKinds, SayWhichKeysTheyIgnoreAndWhatToUse) {
  const Recipe flow;
  const Recipe volume = with(flow, {{"engine", "volume"}});
  EXPECT_THAT(why_ignored(flow, "smoke.color"), HasSubstr("chimney"));
  EXPECT_THAT(why_ignored(volume, "flow.height"), HasSubstr("use volume.height"));
  EXPECT_THAT(why_ignored(volume, "flow.shutter"), HasSubstr(R"(engine = "flow")"));
  EXPECT_THAT(why_ignored(volume, "smoke.life"), HasSubstr("smoke.amount"));
  EXPECT_THAT(why_ignored(with(flow, {{"flow.outward", "true"}}), "wind"), HasSubstr("flow.outward"));
  for (const char* key : {"wind", "glow.radius", "volume.jet", "smoke.amount"}) EXPECT_EQ(why_ignored(volume, key), "");
}

TEST(EngineKinds, AnyThatGivesNoHeatIsNoticed) {
  const auto warning_of = [](Settings settings, bool shows_bands = false) {
    const Recipe recipe = with(with({}, {{"size", "[16, 16]"}, {"loop", "false"}, {"flow.min_rows", "16"}}), settings);
    Simulation simulation{recipe, {}};
    simulation.seek(0);
    Frame frame;
    simulation.capture(frame);
    const Look look{recipe, {}};
    PeakHeat peak{recipe, look, shows_bands};
    peak.add(frame.layers.front());
    return peak.warning(true);
  };
  for (const char* engine : {"flow", "heat", "noise", "metaball", "volume"}) {
    EXPECT_EQ(warning_of({{"engine", engine}}), "");
    EXPECT_THAT(warning_of({{"engine", engine}, {"strength", "0"}}), HasSubstr("nothing burns"));
  }
  EXPECT_THAT(warning_of({{"engine", "heat"}, {"heat.hidden", "200"}}), HasSubstr("heat.hidden"));
  EXPECT_THAT(warning_of({{"strength", "0.2"}, {"paint.range", "[0.9, 1]"}}), HasSubstr("lower the range"));
  EXPECT_EQ(warning_of({{"engine", "none"}}), "");
  EXPECT_EQ(warning_of({{"engine", "volume"}, {"volume.brightness", "0"}}, true), "");
}

TEST(Metaball, SmallBallsAddToTheLargeOneAndFollowTheirKeys) {
  const Recipe droplets = with(Recipe::preset("droplets"), {{"size", "[64, 64]"}});
  const auto mean_with = [&](Settings settings) {
    Fire fire{with(droplets, settings)};
    return mean_of(fire);
  };
  // The falloff (1 - d^2)^2 holds a third of its disc.
  const double large = mean_with({{"metaball.rate", "0"}, {"metaball.radius", "0.1"}});
  EXPECT_NEAR(large, 3.1416 * 0.15 * 0.15 / 3, 1e-4);
  const double small = mean_with({{"metaball.radius", "0"}, {"metaball.rate", "200"}});
  EXPECT_NEAR(mean_with({{"metaball.radius", "0.1"}, {"metaball.rate", "200"}}), large + small, 1e-5);
  EXPECT_NEAR(mean_with({{"metaball.radius", "0"}, {"metaball.rate", "400"}}) / small, 2, 0.3);
  EXPECT_NEAR(mean_with({{"metaball.radius", "0"}, {"metaball.rate", "200"}, {"metaball.shrink", "0.22"}}) / small,
              0.45, 0.1);
}

}  // namespace
}  // namespace brazier::test
