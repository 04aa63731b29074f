// The volume engine, on canvases small enough for its coarsest air.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/scene/simulation.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

Recipe small_volume(const char* preset, Settings more = {}) {
  const Recipe recipe =
      with(Recipe::preset(preset), {{"size", "[40, 48]"}, {"sparks.rate", "0"}, {"glow.strength", "0"}});
  return with(recipe, more);
}

double sum_of_heat(Fire& fire) {
  const std::vector<float> heat = heat_of(fire);
  return std::accumulate(heat.begin(), heat.end(), 0.0);
}

double coverage_of(Fire& fire) {
  double sum = 0;
  for (const Color color : pixels_of(fire)) sum += color.a / 255.0;
  return sum;
}

/// Heat and smoke.
Hash hash_of_frame(const Recipe& recipe, int number, const Threads& threads = {}) {
  Simulation simulation{recipe, {}};
  simulation.share_work(threads);
  simulation.seek(number);
  Frame frame;
  simulation.capture(frame);
  const HeatMap& field = frame.layers.front().field;
  return hash_plane(hash_plane(hash_plane(0, field.values), field.smoke_alpha), field.smoke_shade);
}

TEST(Volume, HasTheSameBitsOnEveryInstructionSetAndInAnyOrderOfJobs) {
  struct Backwards : Threads {
    [[nodiscard]] int count() const override { return 2; }
    void for_each(int jobs, const std::function<void(int)>& job) const override {
      while (jobs > 0) job(--jobs);
    }
  };
  for (const Recipe& recipe :
       {small_volume("explosion", {{"size", "[30, 48]"}}),
        small_volume("bonfire", {{"size", "[19, 48]"}, {"tile", "true"}, {"duration", "0.2"}})}) {
    const Hash wanted = hash_of_frame(recipe, 4);
    EXPECT_EQ(hash_of_frame(recipe, 4, Backwards{}), wanted);
    on_every_target([&] { EXPECT_EQ(hash_of_frame(recipe, 4), wanted); });
  }
}

TEST(Volume, ALoopHasNoSeamAndNoCalmSpell) {
  // The smoke of the second outlives its loop.
  for (const char* duration : {"3", "0.8"}) {
    const Recipe recipe = small_volume("bonfire", {{"duration", duration}, {"size", "[192, 48]"}, {"tile", "true"}});
    Fire fire{recipe};
    std::vector<double> changes;
    for (int frame = 0; frame < recipe.frame_count(); ++frame) {
      const std::vector<float> before = heat_of(fire);
      fire.advance(1.0 / 30);
      changes.push_back(difference(before, heat_of(fire)));
    }
    const double mean = std::accumulate(changes.begin(), changes.end(), 0.0) / recipe.frame_count();
    EXPECT_THAT(changes, testing::Each(testing::AllOf(testing::Gt(0.7 * mean), testing::Lt(1.35 * mean)))) << duration;
    EXPECT_LT(changes.back(), 1.05 * *std::max_element(changes.begin(), changes.end() - 1)) << duration;
  }
}

TEST(Volume, SeeksInAnyOrder) {
  for (const char* loop : {"true", "false"}) {
    const Recipe recipe = small_volume("bonfire", {{"duration", "0.5"}, {"loop", loop}});
    Fire in_order{recipe};
    std::vector<std::vector<Color>> frames;
    for (int frame = 0; frame < 35; ++frame, in_order.advance(1.0 / 30)) frames.push_back(pixels_of(in_order));
    Fire fire{recipe};
    for (const int frame : {14, 3, 34, 15, 0, 9}) {
      fire.seek(frame);
      EXPECT_TRUE(same(pixels_of(fire), frames[frame])) << loop << ' ' << frame;
    }
    EXPECT_EQ(same(frames[3], frames[18]), recipe.get("loop") == "true");
  }
}

TEST(Volume, IgnitesIntoItsLoopWithNothingLeftToFade) {
  const Recipe recipe = small_volume("bonfire", {{"duration", "3"}});
  Fire steady{recipe};
  Fire lit{with(recipe, {{"burn.ignite", "0.3"}})};
  EXPECT_EQ(coverage_of(lit), 0);
  // Most of the picture is still the igniting fire's own.
  steady.seek(27);
  lit.seek(27);
  EXPECT_LT(difference(heat_of(lit), heat_of(steady)), 0.05 * sum_of_heat(steady));
  steady.seek(89);
  lit.seek(89);
  EXPECT_TRUE(same(pixels_of(lit), pixels_of(steady)));
}

TEST(Volume, AnExplosionFillsItsClipAndLeavesNothing) {
  for (const char* loop : {"true", "false"}) {
    Fire fire{small_volume("explosion", {{"duration", "1.5"}, {"loop", loop}})};
    const std::vector<Color> first = pixels_of(fire);
    EXPECT_GT(sum_of_heat(fire), 30);
    fire.seek(4);
    const double blaze = sum_of_heat(fire);
    EXPECT_GT(blaze, 200);
    fire.seek(30);
    EXPECT_LT(sum_of_heat(fire), blaze / 10);
    EXPECT_GT(coverage_of(fire), 200);
    fire.seek(43);
    EXPECT_GT(coverage_of(fire), 3);
    fire.advance(1.0 / 30);
    EXPECT_EQ(coverage_of(fire), 0);
    fire.advance(1.0 / 30);
    EXPECT_EQ(same(pixels_of(fire), first), loop == std::string_view{"true"});
  }
}

TEST(Volume, TheLeadOfABlastSetsItsFirstFrame) {
  Fire late{small_volume("explosion", {{"volume.lead", "0"}})};
  EXPECT_EQ(coverage_of(late), 0);
  Fire early{small_volume("explosion", {{"volume.lead", "0.2"}})};
  const double flash = sum_of_heat(early);
  for (int frame = 1; frame < 8; ++frame) {
    early.seek(frame);
    EXPECT_LT(sum_of_heat(early), flash) << frame;
  }
}

TEST(Volume, DyingTakesTheSmokeToo) {
  Fire fire{small_volume("chimney", {{"duration", "0.5"}, {"burn.die", "0.2"}})};
  EXPECT_GT(coverage_of(fire), 50);
  EXPECT_EQ(sum_of_heat(fire), 0);
  fire.seek(14);
  EXPECT_EQ(coverage_of(fire), 0);
}

TEST(Volume, ADraftIsTheSameFire) {
  const Recipe recipe = small_volume("explosion", {{"size", "[120, 160]"}});
  const auto heat_with = [&](Settings settings) {
    Fire fire{with(recipe, settings)};
    fire.seek(4);
    return heat_of(fire);
  };
  const std::vector<float> good = heat_with({});
  const double to_draft = difference(good, heat_with({{"volume.quality", "draft"}}));
  EXPECT_GT(to_draft, 0);
  EXPECT_LT(to_draft, difference(good, heat_with({{"volume.quality", "draft"}, {"seed", "2"}})) / 2);
}

TEST(Volume, FlamesGoTheirWayAndAsFarAsTheyAreTold) {
  const auto centre_with = [](Settings settings) {
    Fire fire{with(small_volume("bonfire", {{"size", "[48, 48]"},
                                            {"fuel.shape", "disc"},
                                            {"fuel.size", "[0.15, 0.15]"},
                                            {"fuel.position", "[0.5, 0.5]"}}),
                   settings)};
    const std::vector<float> heat = heat_of(fire);
    Pair moment{};
    for (int y = 0; y < 48; ++y) {
      for (int x = 0; x < 48; ++x)
        moment = {moment[0] + heat[48 * y + x] * (x - 23.5), moment[1] + heat[48 * y + x] * (y - 23.5)};
    }
    return Pair{moment[0] / sum_of_heat(fire), moment[1] / sum_of_heat(fire)};
  };
  EXPECT_LT(centre_with({})[1], centre_with({{"volume.height", "0.1"}})[1] - 1);
  EXPECT_GT(centre_with({{"volume.direction", "180"}})[1], 2);
  EXPECT_LT(centre_with({{"volume.direction", "-90"}})[0], -2);
}

TEST(Volume, ATiledWallHasNoSeam) {
  Fire fire{small_volume("blaze", {{"size", "[64, 48]"}})};
  std::array<double, 64> steps{};
  for (int frame = 0; frame < 40; ++frame, fire.advance(1.0 / 30)) {
    const std::vector<float> heat = heat_of(fire);
    for (std::size_t i = 0; i < heat.size(); ++i) steps[i % 64] += std::abs(heat[i] - heat[i - i % 64 + (i + 1) % 64]);
  }
  const auto [least, most] = std::minmax_element(steps.begin(), steps.end() - 1);
  EXPECT_THAT(steps.back(), testing::AllOf(testing::Gt(0.85 * *least), testing::Lt(1.15 * *most)));
}

TEST(Volume, SmokeIsLitFromTheSideThatIsAskedFor) {
  for (const double side : {-1.0, 1.0}) {
    Fire fire{small_volume("explosion", {{"smoke.light", std::to_string(90 * side)}, {"smoke.color", "white"}})};
    fire.seek(30);
    const std::vector<Color> pixels = pixels_of(fire);
    std::array<double, 2> light{};
    std::array<double, 2> cover{};
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      light[i % 40 / 20] += pixels[i].b * pixels[i].a;
      cover[i % 40 / 20] += pixels[i].a;
    }
    EXPECT_GT(side * (light[1] / cover[1] - light[0] / cover[0]), 10);
  }
}

TEST(Volume, SmokeReachesTheFlatStylesAndTheShapes) {
  Fire fire{small_volume("explosion", {{"paint.style", "pixel"}, {"paint.palette", "pixel"}, {"smoke.color", "#00f"}})};
  fire.seek(30);
  std::set<int> blues;
  for (const Color color : pixels_of(fire)) {
    EXPECT_EQ(color.a % 255, 0);
    if (color.a > 0 && color.r == 0) blues.insert(color.b);
  }
  Shapes shapes;
  fire.trace(shapes);
  ASSERT_EQ(shapes.bands.size(), 3 + 4);
  EXPECT_THAT(blues, testing::ElementsAre(shapes.bands[0].color.b, shapes.bands[1].color.b, 255));
  EXPECT_FALSE(shapes.bands[0].segments.empty());

  Fire banded{small_volume("explosion", {{"paint.style", "bands"}})};
  banded.seek(30);
  EXPECT_NEAR(coverage_of(banded) / coverage_of(fire), 1, 0.1);
}

TEST(Volume, WhatIsTooLargeIsRefusedWithACure) {
  const auto refused = [](Settings settings) {
    return refusal([&] { const Fire fire{with(Recipe::preset("blaze"), settings)}; });
  };
  EXPECT_THAT(refused({{"size", "[4000, 540]"}, {"volume.quality", "final"}}),
              HasSubstr(R"(volume.quality = "good" would do)"));
  EXPECT_THAT(refused({{"size", "[8192, 8]"}}), HasSubstr("pixels wide would do"));
  EXPECT_THAT(refused({{"volume.speed", "0.05"}, {"fps", "240"}}), HasSubstr("volume.speed: so slow a fire"));
  EXPECT_THAT(refused({{"duration", "7000"}}), HasSubstr("seconds would do"));
}

}  // namespace
}  // namespace brazier::test
