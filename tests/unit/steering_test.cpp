// Solids, and sparks that burst, trail and bounce.

#include <algorithm>
#include <numeric>

#include "core/scene/simulation.h"
#include "support/live.h"

namespace brazier::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// The plate spans the middle third of the canvas, from 0.45 to 0.55 of its height.
Recipe under_a_plate(Settings more = {}) {
  return with(Recipe::parse(R"(
version = 2
size = [48, 48]
fps = 10
duration = 1
layers = ["fire", "plate"]
flow.min_rows = 48
volume.quality = "draft"
layer.fire.fuel = { shape = "bar", position = [0.5, 0.85], size = [0.3, 0.1] }
layer.plate = { solid = true, fuel = { shape = "rectangle", position = [0.5, 0.5], size = [0.34, 0.1] } }
)"),
              more);
}

/// Sparks alone, from a point in the middle.
Recipe firework(Settings more = {}) {
  return with(Recipe::parse(R"(
version = 2
size = [64, 64]
fps = 10
duration = 2
loop = false
overflow = true
engine = "none"
fuel = { shape = "disc", position = [0.5, 0.5], size = [0.05, 0.05], draw = "none" }
sparks = { burst = 100, height = 0.3, spread = 0 }
)"),
              more);
}

double heat_within(Fire& fire, std::string_view layer, Pair low, Pair high) {
  const Field field = fire.field(layer);
  double sum = 0;
  for (auto y = static_cast<int>(low[1] * field.rows); y < high[1] * field.rows; ++y) {
    for (auto x = static_cast<int>(low[0] * field.columns); x < high[0] * field.columns; ++x)
      sum += std::max(0.0F, field.heat[y * field.columns + x]);
  }
  return sum;
}

std::vector<Spark> sparks_at(Simulation& simulation, int frame) {
  Frame captured;
  simulation.seek(frame);
  simulation.capture(captured);
  return captured.layers.front().sparks;
}

std::vector<Spark> sparks_at(const Recipe& recipe, int frame) {
  Simulation simulation{recipe, {}};
  return sparks_at(simulation, frame);
}

double mean_height(const std::vector<Spark>& sparks) {
  return std::accumulate(sparks.begin(), sparks.end(), 0.0, [](double sum, auto& each) { return sum + each.head.y; }) /
         static_cast<double>(sparks.size());
}

void expect_exact_loop(const Recipe& recipe) {
  SCOPED_TRACE(recipe.to_toml());
  Fire fire{recipe};
  EXPECT_THAT(fire.warnings(), IsEmpty());
  std::vector<std::vector<Color>> frames;
  for (int frame = 0; frame < recipe.frame_count() + 4; ++frame, fire.advance(0.1)) frames.push_back(pixels_of(fire));
  EXPECT_FALSE(same(frames[0], frames[3]));
  for (int frame = 0; frame < 4; ++frame) EXPECT_TRUE(same(frames[frame], frames[recipe.frame_count() + frame]));
  fire.seek(3);
  EXPECT_TRUE(same(pixels_of(fire), frames[3]));
}

TEST(Solids, AreDrawnAndTakeNoFireFromTheTopLevel) {
  const Recipe recipe = under_a_plate({{"engine", "volume"}, {"sparks.rate", "50"}, {"fuel.color", "#123456"}});
  EXPECT_EQ(recipe.get("layer.plate.engine"), "\"none\"");
  EXPECT_EQ(recipe.get("layer.plate.sparks.rate"), "0");
  EXPECT_EQ(with(recipe, {{"layer.plate.engine", "flow"}}).get("layer.plate.engine"), "\"flow\"");
  Fire fire{with(recipe, {{"engine", "flow"}})};
  EXPECT_EQ(pixels_of(fire)[24 * 48 + 24], (Color{0x12, 0x34, 0x56, 255}));
}

TEST(Solids, HoldNoHeatWithAnyEngine) {
  for (const char* engine : burning_engines()) {
    SCOPED_TRACE(engine);
    const Recipe recipe =
        under_a_plate({{"engine", engine}, {"loop", "false"}, {"layer.plate.fuel.position", "[0.5, 0.7]"}});
    Fire blocked{recipe};
    Fire free{with(recipe, {{"layer.plate.solid", "false"}})};
    EXPECT_LT(heat_within(blocked, "fire", {0.4, 0.69}, {0.6, 0.72}),
              0.1 * heat_within(free, "fire", {0.4, 0.69}, {0.6, 0.72}));
    const bool has_air = std::string_view{engine} == "flow" || std::string_view{engine} == "volume";
    EXPECT_EQ(testing::Value(blocked.warnings(), Contains(HasSubstr("has no air to go round a solid"))), !has_air);
  }
}

TEST(Solids, PutOutTheFuelInsideThemWhileTheyAreThere) {
  Fire fire{under_a_plate({{"duration", "4"},
                           {"layer.plate.fuel.position", "[0.5, 0.85]"},
                           {"layer.plate.fuel.size", "[0.5, 0.2]"},
                           {"layer.plate.start", "1"},
                           {"layer.plate.end", "2.5"}})};
  EXPECT_THAT(fire.warnings(), IsEmpty());
  for (const auto& [frame, burns] : {std::pair{9, true}, {24, false}, {35, true}, {64, false}}) {
    fire.seek(frame);
    EXPECT_EQ(heat_within(fire, "fire", {0, 0}, {1, 1}) > 1, burns) << frame;
  }
}

TEST(Solids, MayBeMovedWhileTheFireBurns) {
  const Recipe recipe = under_a_plate({{"loop", "false"}});
  const Fuel lid{1, 2, {0, 255}, {}};
  Fire fire{recipe};
  fire.set_fuel(lid, "plate");
  EXPECT_GT(heat_within(fire, "fire", {0, 0}, {1, 1}), 1);
  fire.seek(1);
  EXPECT_EQ(heat_within(fire, "fire", {0, 0}, {1, 1}), 0);
}

TEST(Solids, ThatMoveKeepALoopExact) {
  for (const char* engine : {"flow", "volume"}) {
    expect_exact_loop(under_a_plate({{"engine", engine},
                                     {"sparks.rate", "40"},
                                     {"layer.plate.animate.fuel.position", "[[0, [0.3, 0.6]], [0.5, [0.7, 0.8]]]"}}));
  }
}

TEST(Solids, ThatCanDoNoGoodAreNamed) {
  const auto warnings = [](Settings settings) { return Simulation{under_a_plate(settings), {}}.warnings(); };
  EXPECT_THAT(warnings({}), IsEmpty());
  EXPECT_THAT(warnings({{"layer.plate.fuel.size", "[1, 1]"}}),
              Contains(HasSubstr("\"fire\", a solid covers all the fuel")));
  EXPECT_THAT(warnings({{"layer.plate.fuel.shape", "auto"}}), Contains(HasSubstr("until the layer has a fuel.shape")));
  EXPECT_THAT(warnings({{"layers", "plate"}}), Contains(HasSubstr("no other layer has flames")));
  EXPECT_THAT(refusal([] {
                static_cast<void>(Recipe{}.with(std::array{Setting{"solid", "true"}}));
              }),
              HasSubstr("only other layers go round a solid"));
}

TEST(Sparks, BurstAtOnceAndThenFall) {
  EXPECT_THAT(sparks_at(firework(), 0), IsEmpty());
  EXPECT_EQ(sparks_at(firework(), 1).size(), 100U);
  EXPECT_THAT(sparks_at(firework(), 12), IsEmpty());
  EXPECT_THAT(sparks_at(firework({{"start", "0.5"}}), 4), IsEmpty());
  EXPECT_EQ(sparks_at(firework({{"start", "0.5"}}), 6).size(), 100U);

  const Recipe fountain = firework({{"sparks.outward", "0.5"}});
  for (const Spark& spark : sparks_at(with(fountain, {{"sparks.gravity", "0"}}), 4)) EXPECT_LT(spark.head.y, 0.54);
  EXPECT_LT(mean_height(sparks_at(fountain, 4)), 0.45);
  EXPECT_GT(mean_height(sparks_at(fountain, 9)), mean_height(sparks_at(fountain, 4)) + 0.03);
}

TEST(Sparks, BounceOffAFloorThatIsThinnerThanTheirStep) {
  const Recipe recipe = firework({{"sparks.gravity", "8"},
                                  {"layers", "sparks, floor"},
                                  {"layer.floor.solid", "true"},
                                  {"layer.floor.fuel.shape", "rectangle"},
                                  {"layer.floor.fuel.position", "[0.5, 0.9]"},
                                  {"layer.floor.fuel.size", "[2, 0.02]"}});
  Simulation simulation{recipe, {}};
  std::ptrdiff_t rising = 0;
  for (int frame = 1; frame < 10; ++frame) {
    for (const Spark& spark : sparks_at(simulation, frame)) {
      EXPECT_LT(spark.head.y, 0.9);
      rising += static_cast<int>(frame > 3 && spark.head.y < spark.tail.y);
    }
  }
  EXPECT_GT(rising, 30);
  EXPECT_EQ(sparks_at(simulation, 6).size(), 100U);
  EXPECT_GT(mean_height(sparks_at(with(recipe, {{"layers", "sparks"}}), 6)), 1);
}

TEST(Sparks, ThatFloatFindTheirWayRoundASolid) {
  const Recipe recipe = under_a_plate({{"engine", "none"}, {"sparks.rate", "200"}, {"sparks.spread", "0"}});
  const std::vector<Spark> sparks = sparks_at(recipe, 0);
  for (const Spark& spark : sparks)
    EXPECT_FALSE(std::abs(spark.head.x - 0.5) < 0.15 && std::abs(spark.head.y - 0.5) < 0.04);
  EXPECT_GT(
      std::count_if(sparks.begin(), sparks.end(), [](auto& spark) { return std::abs(spark.head.x - 0.5) > 0.17; }), 10);
}

TEST(Sparks, KeepSomeOfTheFuelsSpeed) {
  const Recipe rising =
      firework({{"animate.fuel.position", R"([[0, [0.5, 1], "linear"], [2, [0.5, 0]]])"}, {"start", "1"}});
  const auto height = [&](const char* momentum) {
    return mean_height(sparks_at(with(rising, {{"sparks.momentum", momentum}}), 14));
  };
  EXPECT_LT(height("1"), height("0.3") - 0.03);
  EXPECT_LT(height("0.3"), height("0") - 0.01);
}

TEST(Sparks, LeaveTheWayThatTheFlamesGoAndTurnWithASwirl) {
  const Recipe upward = firework({{"sparks.outward", "0"}, {"sparks.gravity", "0"}});
  const std::vector<Spark> swirled = sparks_at(with(upward, {{"swirl", "0.7"}}), 5);
  EXPECT_FALSE(swirled.empty());
  for (const Spark& spark : swirled) EXPECT_GT(spark.head.x, 0.53);
  const Recipe turning =
      with(upward, {{"engine", "flow"}, {"start", "1"}, {"animate.flow.direction", "[[0, 0], [1, -90]]"}});
  const std::vector<Spark> turned = sparks_at(turning, 15);
  EXPECT_FALSE(turned.empty());
  for (const Spark& spark : turned) EXPECT_LT(spark.head.x, 0.48);
}

TEST(Sparks, LeaveAnUnbrokenTrail) {
  // One spark, thrown to the right across a fifth of the canvas in a frame.
  const Recipe recipe = live("flow", {{"fps", "10"},
                                      {"fuel.shape", "disc"},
                                      {"fuel.position", "[0.1, 0.8]"},
                                      {"fuel.size", "[0.05, 0.05]"},
                                      {"flow.direction", "90"},
                                      {"flow.speed", "0.3"},
                                      {"flow.height", "0.3"},
                                      {"flow.softness", "0"},
                                      {"sparks.burst", "1"},
                                      {"sparks.height", "2"},
                                      {"sparks.outward", "0"},
                                      {"sparks.spread", "0"},
                                      {"sparks.gravity", "0"},
                                      {"sparks.trail", "0.1"}});
  const double head = sparks_at(recipe, 3).at(0).head.x;
  ASSERT_GT(head, 0.35);
  Fire with_trail{recipe};
  Fire without{with(recipe, {{"sparks.trail", "0"}})};
  with_trail.seek(3);
  without.seek(3);
  for (int column = 10; column < head * 96 - 1; ++column)
    EXPECT_GT(heat_within(with_trail, "", {column / 96.0, 0}, {(column + 0.5) / 96, 1}), 0.1) << column;
  EXPECT_EQ(heat_within(without, "", {head - 0.02, 0}, {1, 1}), 0);
}

TEST(Sparks, BurstsAndTrailsKeepALoopExact) {
  for (const char* engine : {"flow", "volume"}) {
    expect_exact_loop(under_a_plate({{"engine", engine},
                                     {"sparks.burst", "5"},
                                     {"sparks.rate", "3"},
                                     {"sparks.life", "1.3"},
                                     {"sparks.trail", "0.05"}}));
  }
}

TEST(Sparks, PastTheirLimitsAreRefused) {
  const auto refused = [](Settings settings) { return refusal([&] { const Fire fire{firework(settings)}; }); };
  EXPECT_THAT(refused({{"sparks.burst", "5001"}}), HasSubstr("5000"));
  EXPECT_THAT(refused({{"sparks.burst", "5000"}, {"loop", "true"}, {"duration", "0.2"}}),
              HasSubstr("sparks.burst: 30000 sparks would be in the air at once, and the limit is 10000"));
  EXPECT_THAT(refused({{"engine", "flow"}, {"sparks.burst", "501"}, {"sparks.trail", "0.01"}}),
              HasSubstr("limit is 500 with trails"));
  EXPECT_THAT(Simulation(firework({{"sparks.trail", "0.01"}}), {}).warnings(),
              Contains(HasSubstr("a trail needs air")));
  EXPECT_THAT(Simulation(firework({{"fuel.shape", "auto"}, {"fuel.position", "auto"}}), {}).warnings(),
              Contains(HasSubstr("no fuel to fly from")));
}

}  // namespace
}  // namespace brazier::test
