// Steered air may go any way, and only the cells that it can take heat to are worked on.

#include <numeric>

#include "support/fires.h"

namespace brazier::test {
namespace {

class SteeredFlow : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(
    Each, SteeredFlow,
    testing::Values("swirl = -2", "swirl = 1\nflow.outward = true",
                    "swirl = 0.7\nanimate.flow.direction = [[0, -170, 'hold'], [0.1, 20], [0.2, 95]]",
                    "layers = ['fire', 'ball']\n[layer.ball]\nsolid = true\n"
                    "fuel = { shape = 'disc', size = [0.2, 0.2] }\n"
                    "animate.fuel.position = [[0, [0.3, 0.3]], [0.2, [0.6, 0.5]]]"));

/// What counts as hot goes by whole vectors, so a cell that is wrongly passed over would differ between their widths.
TEST_P(SteeredFlow, IsTheSameOnEveryInstructionSetAndComesRound) {
  const Recipe recipe = Recipe::parse(std::string{"size = [70, 64]\nduration = 0.4\nflow.min_rows = 64\n"
                                                  "flow.height = 0.3\nflow.speed = 2\nfuel.position = [0.5, 0.55]\n"} +
                                      GetParam());
  std::vector<float> first;
  on_every_target([&] {
    Fire fire{recipe};
    EXPECT_THAT(fire.warnings(), testing::IsEmpty());
    fire.seek(4);
    if (first.empty()) first = heat_of(fire);
    for (int frame = 0; frame < recipe.frame_count(); ++frame) fire.advance(1.0 / 30);
    EXPECT_TRUE(same(heat_of(fire), first));
  });
  EXPECT_GT(std::accumulate(first.begin(), first.end(), 0.0), 20);
}

}  // namespace
}  // namespace brazier::test
