// A loop that is kept while it is proved, against the same frames simulated again.

#include "core/scene/simulation.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

struct Played {
  std::vector<float> cells;  ///< the heat and its velocity
  double frames_stepped = 0;
};

/// Once round, and then to and fro.
Played play_keeping(const Recipe& recipe, double bytes) {
  Simulation simulation{recipe, {}};
  simulation.keep_loop(bytes);
  simulation.seek(0);
  Played played;
  simulation.watch([&](double frames) { played.frames_stepped += frames; });
  Frame frame;
  for (const int number : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 3, 30, 1}) {
    simulation.seek(number);
    simulation.capture(frame, true);
    const LayerFrame& fire = frame.layers[0];
    for (const Plane<float>* plane : {&fire.field.values, &fire.velocity.x, &fire.velocity.y}) {
      for (int y = 0; y < plane->height(); ++y)
        played.cells.insert(played.cells.end(), (*plane)[y], (*plane)[y] + plane->width());
    }
  }
  return played;
}

class KeptLoop : public testing::TestWithParam<const char*> {};

TEST_P(KeptLoop, IsTheSameHoweverMuchOfItFits) {
  const Recipe recipe = Recipe::parse(std::string{"version = 2\nsize = [64, 64]\nduration = 0.4\n"} + GetParam());
  const Played afresh = play_keeping(recipe, 0);
  const Played partly = play_keeping(recipe, 30e3);
  const Played wholly = play_keeping(recipe, 1e9);
  EXPECT_TRUE(partly.cells == afresh.cells);
  EXPECT_TRUE(wholly.cells == afresh.cells);
  EXPECT_LT(partly.frames_stepped, afresh.frames_stepped);
  EXPECT_LT(wholly.frames_stepped, partly.frames_stepped);
}

INSTANTIATE_TEST_SUITE_P(
    Each, KeptLoop,
    testing::Values("", "tile = true\nflow.shutter = 0.5", "flow.outward = true\nswirl = 0.5",
                    "animate.flow.direction = [[0, -20], [0.2, 30]]", "sparks = { rate = 30, trail = 0.02 }",
                    "fuel.shape = 'disc'\nanimate.fuel.position = [[0, [0.3, 0.8]], [0.2, [0.6, 0.8]]]",
                    R"(layers = ["fire", "pot"]
[layer.pot]
engine = "none"
solid = true
fuel = { shape = "disc", size = [0.2, 0.2] }
animate.fuel.position = [[0, [0.4, 0.5]], [0.2, [0.6, 0.5]]])"));

TEST(KeptLoops, OneThatNeedsASecondLapIsTheSameAndSavesMostOfIt) {
  const Recipe recipe = with(Recipe::preset("portal"), {{"size", "[96, 96]"}, {"duration", "1.5"}});
  const auto frames_to_settle = [&](double bytes) {
    Simulation simulation{recipe, {}};
    double frames = 0;
    simulation.keep_loop(bytes);
    simulation.watch([&](double more) { frames += more; });
    simulation.seek(0);
    return frames;
  };
  EXPECT_LT(frames_to_settle(1e9), frames_to_settle(0) - recipe.frame_count() / 2.0);
  EXPECT_TRUE(play_keeping(recipe, 1e9).cells == play_keeping(recipe, 0).cells);
}

}  // namespace
}  // namespace brazier::test
