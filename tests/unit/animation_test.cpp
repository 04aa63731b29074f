#include <fmt/format.h>

#include <numeric>

#include "core/engines/engine_list.h"
#include "core/keys/track.h"
#include "core/scene/keyframe_warnings.h"
#include "support/live.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;

Track track_of(const char* keyframes, const char* loop) {
  const Recipe recipe = with({}, {{"animate.fuel.angle", keyframes}, {"loop", loop}});
  return {recipe, "fuel.angle", 0, stage_of(recipe)};
}

TEST(Keyframes, AreSmoothLinearOrHeld) {
  const Track track = track_of(R"([[0.5, 10], [1, 20, "Linear"], [1.5, 0, "hold"], [1.8, 7]])", "false");
  EXPECT_EQ(track.at(0), 10);
  EXPECT_DOUBLE_EQ(track.at(0.625), 11.5625);
  EXPECT_DOUBLE_EQ(track.at(1.125), 15);
  EXPECT_EQ(track.at(1.79), 0);
  EXPECT_EQ(track.at(1.8), 7);
  EXPECT_EQ(track.at(99), 7);
  EXPECT_TRUE(track.jumps(1.7, 1.8));
  EXPECT_FALSE(track.jumps(0, 1.7));
}

TEST(Keyframes, InALoopTheLastLeadsBackToTheFirst) {
  const Track track = track_of("[[0.5, 10], [1.5, 20]]", "true");
  EXPECT_DOUBLE_EQ(track.at(0), 15);
  EXPECT_DOUBLE_EQ(track.at(2), 15);
  const Track spin = track_of("[[0, 0], [2, 360]]", "true");
  EXPECT_NEAR(spin.at(0.1), 18, 1e-9);
  EXPECT_EQ(spin.at(2), 0);
}

TEST(Keyframes, OneWithinHalfAFrameOfTheEndIsTheEnd) {
  for (const char* fps : {"29.97", "23.976", "12.3"}) {
    const Recipe recipe = with({}, {{"animate.fuel.angle", "[[0, 0], [2, 360]]"}, {"fps", fps}});
    const Clock clock = clock_of(recipe);
    const Track spin{recipe, "fuel.angle", 0, stage_of(recipe)};
    for (int frame = 0; frame < clock.frames; ++frame)
      ASSERT_NEAR(spin.at(clock.seconds(frame)), 360.0 * frame / clock.frames, 1e-6) << fps;
  }
}

TEST(Keyframes, OnePastTheEndOfALoopIsStillMovedTowards) {
  constexpr const char* keyframes = "[[0.5, 0], [1, 30], [3, 360], [4, 0]]";
  const Track loop = track_of(keyframes, "true");
  const Track once = track_of(keyframes, "false");
  for (const double seconds : {0.0, 0.7, 1.3, 1.9}) {
    EXPECT_NEAR(loop.at(seconds), once.at(seconds), 1e-9);
    EXPECT_NEAR(loop.at(2 + seconds), once.at(seconds), 1e-9);
  }
  EXPECT_TRUE(loop.jumps(1.99, 2.01));
}

TEST(Keyframes, AReturnWithNoTimeForItIsALeapAndIsPointedOut) {
  const auto warnings = [](const char* key, const char* keyframes) {
    return keyframe_warnings(with({}, {{key, keyframes}}));
  };
  for (const char* keyframes : {"[[0, 0], [2, 90]]", "[[0, 0], [1.9667, 90]]"}) {
    const Track track = track_of(keyframes, "true");
    EXPECT_GT(track.at(1.999), 89.9);
    EXPECT_TRUE(track.jumps(1.99, 2));
    ASSERT_EQ(warnings("animate.fuel.angle", keyframes).size(), 1U);
    EXPECT_THAT(warnings("animate.fuel.angle", keyframes)[0].text, HasSubstr("to go there and back"));
  }
  for (const char* meant : {"[[0, 0], [2, 360]]", "[[0, 0], [1.9667, 354]]", "[[0, 0], [1, 90]]",
                            R"([[0, 0], [2, 90, "hold"]])", "[[0, 0], [1, 90], [1.9667, 3]]"})
    EXPECT_TRUE(warnings("animate.fuel.angle", meant).empty()) << meant;
}

TEST(Keyframes, ARateIsIntegrated) {
  for (const char* loop : {"true", "false"}) {
    const Track track = track_of(R"([[0.2, 1], [0.5, 2], [0.9, 5, "linear"], [1.2, 3, "hold"], [1.6, 0.5]])", loop);
    constexpr double step = 1e-4;
    double sum = 0;
    for (int i = 0; i < 30000; ++i) {
      sum += step * track.at((i + 0.5) * step);
      ASSERT_NEAR(track.mean() * track.paced((i + 1) * step), sum, 1e-6) << i;
    }
    EXPECT_NEAR(track.paced(2), 2, 1e-12);
  }
}

TEST(Keyframes, MistakesAreNamed) {
  const auto refused = [](const char* key, const char* value) {
    return refusal([&] { const Fire fire{with({}, {{key, value}})}; });
  };
  EXPECT_THAT(refused("animate.wind", "[[1, 0], [0.5, 1]]"),
              HasSubstr("keyframe 2 is [0.5, 1]; keyframes must be in order"));
  EXPECT_THAT(refused("animate.wind", "[[0, 3]]"), HasSubstr("from -2 to 2"));
  EXPECT_THAT(refused("animate.wind", "[[0, 1, 'bouncy']]"), HasSubstr("smooth, linear or hold"));
  EXPECT_THAT(refused("animate.wind", "[0, 1]"), HasSubstr("[seconds, value]"));
  EXPECT_THAT(refused("animate.seed", "[[0, 1]]"), HasSubstr("seed cannot be animated"));
  EXPECT_THAT(refused("animate.paint.range", "[[0, [0, 1]], [1, [1, 0]]]"), HasSubstr("animate.paint.range"));
  const Fire late{live("noise", {{"loop", "true"}, {"animate.wind", "[[0, 0], [5, 1]]"}})};
  EXPECT_THAT(late.warnings(), testing::ElementsAre(HasSubstr("never reaches")));
}

const char* engine_that_takes(const Key& key) {
  const std::string table = key.name.substr(0, key.name.find('.'));
  for (const char* engine : burning_engines()) {
    if (table == engine) return engine;
  }
  return table == "smoke" ? "volume" : table == "swirl" ? "flow" : "metaball";
}

/// For the light to fall on, and the haze to bend.
Fuel before_stripes() {
  auto pixels = std::make_shared<std::vector<std::uint8_t>>(std::size_t{4} * live_size.width * live_size.height);
  for (std::size_t i = 0; i < pixels->size(); ++i) (*pixels)[i] = i % 4 == 3 ? 255 : i / 4 % 5 * 30;
  Fuel fuel;
  fuel.backdrop = [pixels](int /*frame*/) { return pixels; };
  return fuel;
}

TEST(Keyframes, EveryKeyThatSaysSoChangesThePicture) {
  for (const Key& key : keys()) {
    if (!key.animates) continue;
    const Recipe still = live(engine_that_takes(key), {{"fuel.shape", "bar"}, {"glow.strength", "0.5"}});
    const auto frame_of = [&](const std::string& last) {
      const std::string first = key.name == "fuel.position"        ? "[0.5, 0.9]"
                                : key.default_value == R"("auto")" ? "0.5"
                                                                   : still.get(key.name);
      Recipe recipe = still;
      recipe.set("animate." + key.name, fmt::format("[[0, {}], [0.2, {}]]", first, last.empty() ? first : last));
      Fire fire{recipe, key.is_clip ? before_stripes() : Fuel{}};
      fire.seek(10);
      return pixels_of(fire);
    };
    const bool is_pair = key.type == Key::Type::number_pair;
    EXPECT_FALSE(
        same(frame_of(""), frame_of(is_pair ? "[0.3, 0.6]" : fmt::format("{}", std::lerp(key.min, key.max, 0.321)))))
        << key.name;
  }
}

class Animated : public testing::TestWithParam<const char*> {
 protected:
  /// A torch that is waved in a changing wind, and whose own picture moves too.
  static Fire waved(Settings more = {}) {
    Fuel fuel = torch_at(0.5);
    fuel.footage = {{0.2, 0.4}, [](int index, Fuel& picture) { place_torch(picture, 0.5 + 0.1 * index); }};
    const Recipe recipe = live(GetParam(), {{"loop", "true"},
                                            {"duration", "0.8"},
                                            {"sparks.rate", "60"},
                                            {"fuel.draw", "color"},
                                            {"animate.fuel.position", "[[0, [0.3, 0.8]], [0.4, [0.7, 0.7]]]"},
                                            {"animate.fuel.angle", "[[0, 0], [0.8, 360]]"},
                                            {"animate.wind", "[[0, -0.3], [0.3, 0.4]]"},
                                            {"animate.flow.speed", "[[0, 1], [0.3, 2]]"},
                                            {"animate.noise.speed", "[[0, 1], [0.3, 2]]"}});
    return {with(recipe, more), fuel};
  }
};
INSTANTIATE_TEST_SUITE_P(, Animated, testing::ValuesIn(burning_engines()), [](const auto& info) { return info.param; });

TEST_P(Animated, ALoopComesRoundExactly) {
  Fire fire = waved();
  EXPECT_TRUE(fire.warnings().empty());
  const std::vector<Color> first = pixels_of(fire);
  fire.advance(0.4);
  EXPECT_FALSE(same(pixels_of(fire), first));
  fire.advance(0.4);
  EXPECT_TRUE(same(pixels_of(fire), first));
}

TEST_P(Animated, AFrameIsTheSameHoweverItIsReached) {
  for (const char* die : {"0", "0.5"}) {
    const Settings burn{{"burn.die", die}, {"burn.consume", "true"}};
    Fire walked = waved(burn);
    for (int frame = 1; frame <= 13; ++frame) walked.seek(frame);
    Fire leapt = waved(burn);
    leapt.seek(20);
    leapt.seek(13);
    EXPECT_TRUE(same(pixels_of(walked), pixels_of(leapt))) << die;
  }
}

TEST(MovingFuel, TurnsClockwiseAndGrowsAboutItsPivot) {
  Fire fire{live("none", {{"fuel.shape", "rectangle"},
                          {"fuel.position", "[0.5, 0.25]"},
                          {"fuel.size", "[0.125, 0.25]"},
                          {"fuel.pivot", "[0, 0.25]"},
                          {"fuel.angle", "90"},
                          {"fuel.scale", "2"}})};
  const std::vector<Color> pixels = pixels_of(fire);
  for (int y = 0; y < live_size.height; ++y) {
    for (int x = 0; x < live_size.width; ++x)
      ASSERT_EQ(pixels[y * live_size.width + x].a, x >= 60 && x < 84 && y >= 18 && y < 30 ? 255 : 0) << x << ", " << y;
  }
}

TEST(MovingFuel, ASwingLeavesNoGapsAndALeapNoTrail) {
  const auto coldest_on_way = [](const char* ease) {
    Fire fire{
        live("flow", {{"fuel.shape", "rectangle"},
                      {"fuel.size", "[0.04, 0.3]"},
                      {"flow.speed", "0.3"},
                      {"flow.softness", "0.02"},
                      {"animate.fuel.position", fmt::format("[[0, [0.1, 0.6], '{}'], [0.1, [0.9, 0.6]]]", ease)}})};
    fire.seek(3);
    const std::span<const float> way = fire.field().heat.subspan(28 * live_size.width + 20, 60);
    return std::pair{*std::min_element(way.begin(), way.end()), *std::max_element(way.begin(), way.end())};
  };
  constexpr float coolest_band = 0.11F;
  EXPECT_GT(coldest_on_way("linear").first, coolest_band);
  EXPECT_EQ(coldest_on_way("hold").second, 0);
}

Recipe card(Settings burn) {
  return with(live("none", {{"fuel.shape", "rectangle"},
                            {"fuel.position", "[0.5, 0.5]"},
                            {"fuel.size", "[3, 2]"},
                            {"fuel.color", "white"}}),
              burn);
}

TEST(BurningAway, AFrontBringsTheFuelAndAnotherEatsIt) {
  Fire fire{card({{"burn.ignite", "0.5"},
                  {"burn.from", "left"},
                  {"burn.reveal", "true"},
                  {"burn.die", "1"},
                  {"burn.consume", "true"},
                  {"burn.to", "left"}})};
  const auto ends = [&](int frame) {
    fire.seek(frame);
    const std::vector<Color> pixels = pixels_of(fire);
    return std::pair<int, int>{pixels[24 * 96 + 4].a, pixels[24 * 96 + 91].a};
  };
  EXPECT_EQ(ends(7), std::pair(255, 0));
  EXPECT_EQ(ends(20), std::pair(255, 255));
  EXPECT_THAT(pixels_of(fire), testing::Each(Color{255, 255, 255, 255}));
  EXPECT_EQ(ends(38), std::pair(255, 0));
  const std::vector<Color> burning = pixels_of(fire);
  EXPECT_TRUE(std::any_of(burning.begin(), burning.end(), [](Color c) { return c.a == 255 && c.r < 90; })) << "no char";
  EXPECT_TRUE(std::any_of(burning.begin(), burning.end(), [](Color c) { return c.a == 255 && c.r > 230 && c.b < 60; }))
      << "no glow";
  for (const int empty : {0, 59}) {
    fire.seek(empty);
    EXPECT_THAT(pixels_of(fire), testing::Each(testing::Field(&Color::a, 0))) << empty;
  }
}

TEST(BurningAway, FlamesLiveOnTheEdgeWithEveryEngine) {
  for (const char* engine : burning_engines()) {
    Fire fire{card(
        {{"engine", engine}, {"burn.die", "2"}, {"burn.consume", "true"}, {"burn.to", "right"}, {"overflow", "true"}})};
    const auto heat_between = [&](int left, int right) {
      const Field field = fire.field();
      double sum = 0;
      for (std::size_t i = 0; i < field.heat.size(); ++i) {
        const auto x = static_cast<int>(i % field.columns);
        sum += x >= left && x < right ? std::max(field.heat[i], 0.0F) : 0;
      }
      return sum;
    };
    EXPECT_EQ(heat_between(0, 96), 0) << engine;
    fire.seek(20);
    EXPECT_GT(heat_between(20, 64), 1 + 20 * heat_between(76, 96)) << engine;
  }
}

TEST(Outward, FlamesLeaveAFrameOnAllSidesAndItsWindowClear) {
  Fire fire{with({}, {{"size", "[64, 64]"},
                      {"duration", "0.5"},
                      {"fuel.shape", "outline"},
                      {"fuel.position", "[0.5, 0.5]"},
                      {"fuel.size", "[0.5, 0.5]"},
                      {"flow.outward", "true"},
                      {"flow.height", "0.2"},
                      {"flow.softness", "0.03"}})};
  EXPECT_TRUE(fire.warnings().empty());
  const std::vector<float> heat = heat_of(fire);
  std::array<float, 4> sides{};
  for (int i = 20; i < 44; ++i) {
    for (int side = 0; side < 4; ++side)
      sides[side] += heat[std::array{13 * 64 + i, 50 * 64 + i, i * 64 + 13, i * 64 + 50}[side]];
    for (int j = 20; j < 44; ++j) ASSERT_EQ(heat[i * 64 + j], 0);
  }
  EXPECT_THAT(sides, testing::Each(testing::Gt(4)));
}

TEST(Outward, SparksFlyOutAndFall) {
  const auto alpha_below_fuel = [](Settings more) {
    Fire fire{with(live("none", {{"fuel.shape", "disc"},
                                 {"fuel.position", "[0.5, 0.4]"},
                                 {"fuel.size", "[0.1, 0.1]"},
                                 {"sparks.rate", "200"},
                                 {"sparks.height", "0.3"},
                                 {"sparks.size", "0.04"}}),
                   more)};
    const std::vector<Color> pixels = pixels_of(fire);
    return std::accumulate(pixels.begin() + 26 * 96, pixels.end(), 0, [](int sum, Color c) { return sum + c.a; });
  };
  EXPECT_EQ(alpha_below_fuel({}), 0);
  EXPECT_GT(alpha_below_fuel({{"sparks.outward", "1"}}), 1000);
  EXPECT_GT(alpha_below_fuel({{"sparks.gravity", "3"}}), 1000);
}

TEST(Cancelling, StopsARunInAndASeekAndTheFireRecovers) {
  const Recipe recipe = live("flow", {{"loop", "true"}});
  int allowed = 3;
  const auto keep_going = [&] { return --allowed > 0; };
  EXPECT_THROW(Fire(recipe, {}, keep_going), Cancelled);
  EXPECT_EQ(allowed, 0);
  allowed = INT32_MAX;
  Fire fire{recipe, {}, keep_going};
  allowed = 3;
  EXPECT_THROW(fire.seek(20), Cancelled);
  allowed = INT32_MAX;
  fire.seek(20);
  Fire undisturbed{recipe};
  undisturbed.seek(20);
  EXPECT_TRUE(same(heat_of(fire), heat_of(undisturbed)));
}

}  // namespace
}  // namespace brazier::test
