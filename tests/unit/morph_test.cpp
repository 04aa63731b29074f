#include <gtest/gtest.h>

#include <random>

#include "io/morph/normal_equations.h"

namespace brazier::test {
namespace {

Curve random_curve(std::mt19937& random, int vertices) {
  std::uniform_real_distribution<float> coordinate{0, 100};
  Curve curve;
  for (int i = 0; i < 3 * vertices; ++i) curve.controls.push_back({coordinate(random), coordinate(random)});
  return curve;
}

TEST(Curve, KeepsItsShapeWhenSplit) {
  std::mt19937 random{1};
  const Curve whole = random_curve(random, 3);
  for (const float segment : {0.0F, 1.0F, 2.0F}) {
    Curve split = whole;
    split.split(segment + 0.25F);
    ASSERT_EQ(split.vertices(), 4);
    EXPECT_LT(length(split.at(segment + 0.5F).point - whole.at(segment + 0.125F).point), 1e-3);
    EXPECT_LT(length(split.at(segment + 1.5F).point - whole.at(segment + 0.625F).point), 1e-3);
  }
}

TEST(NormalEquations, FindTheKeyframesThatTheSpringsWereTakenFrom) {
  std::mt19937 random{2};
  for (const int vertices : {2, 3, 4, 11}) {
    const std::array truth{random_curve(random, vertices), random_curve(random, vertices)};
    std::array guess{random_curve(random, vertices), random_curve(random, vertices)};
    NormalEquations equations{truth[0].controls.size(), 2};
    for (const float share : {0.0F, 0.4F, 1.0F}) {
      const Curve wanted = Curve::mixed(truth[0], truth[1], share);
      const Curve had = Curve::mixed(guess[0], guess[1], share);
      Springs springs{had.controls.size()};
      for (int i = 0; i < 8 * vertices; ++i) {
        const float place = static_cast<float>(i) / 8;
        const Curve::Spot spot = had.at(place);
        springs.add(spot.first, spot.weights, Stiffness::of(direction(spot.velocity), 3, 1),
                    wanted.at(place).point - spot.point);
      }
      equations.add(springs, std::array{1 - share, share});
    }
    equations.solve(0, std::array{guess.data(), &guess[1]});
    for (std::size_t key = 0; key < 2; ++key) {
      for (std::size_t i = 0; i < truth[key].controls.size(); ++i)
        EXPECT_LT(length(guess[key].controls[i] - truth[key].controls[i]), 0.01)
            << vertices << " vertices, control " << i;
    }
  }
}

}  // namespace
}  // namespace brazier::test
