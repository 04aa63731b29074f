// A loop's fields, kept while it is proved, against the same frames simulated again.

#include "core/scene/simulation.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

TEST(KeptLoop, IsTheSameHoweverMuchOfItFits) {
  const Recipe recipe = with(Recipe::preset("campfire"), {{"size", "[80, 400]"}, {"duration", "0.4"}});
  const auto play = [&](double bytes, double& stepped) {
    Simulation simulation{recipe, {}};
    simulation.keep_loop(bytes);
    simulation.seek(0);
    simulation.watch([&](double frames) { stepped += frames; });
    Frame frame;
    std::vector<float> heat;
    for (int number = 0; number < recipe.frame_count(); ++number) {
      simulation.seek(number);
      simulation.capture(frame);
      const Plane<float>& values = frame.layers[0].field.values;
      for (int y = 0; y < values.height(); ++y) heat.insert(heat.end(), values[y], values[y] + values.width());
    }
    return heat;
  };
  std::array<double, 3> stepped{};
  const std::vector<float> afresh = play(0, stepped[0]);
  EXPECT_TRUE(play(300e3, stepped[1]) == afresh);
  EXPECT_TRUE(play(1e9, stepped[2]) == afresh);
  EXPECT_THAT(stepped, testing::ElementsAre(11, testing::AllOf(testing::Gt(0), testing::Lt(11)), 0));
}

}  // namespace
}  // namespace brazier::test
