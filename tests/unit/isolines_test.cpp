#include <rapidcheck.h>

#include <numbers>
#include <random>

#include "core/kernels/compare.h"
#include "support/fires.h"
#include "support/outlines.h"
#include "support/plain.h"

namespace brazier::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using Points = std::vector<Point>;

/// Ten pixels a cell, so that cells' centres are at 5, 15, 25 ...
Rings traced(const std::vector<std::vector<float>>& rows, float level = 0.5F) {
  const Size grid{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
  const auto heat = [&](Point at) { return rows[static_cast<int>(at.y)][static_cast<int>(at.x)]; };
  return isolines_of(sampled(grid, heat), level, {10 * grid.width, 10 * grid.height});
}

std::vector<double> areas(const Rings& rings) {
  std::vector<double> found;
  for (std::size_t i = 0; i < rings.ends.size(); ++i) found.push_back(signed_area(rings.ring(i)));
  return found;
}

TEST(Isolines, OneHotCellIsAClockwiseDiamond) {
  const Rings rings = traced({{0, 0, 0}, {0, 1, 0}, {0, 0, 0}});
  EXPECT_EQ(rings.points, (Points{{10, 15}, {15, 10}, {20, 15}, {15, 20}}));
  EXPECT_THAT(areas(rings), ElementsAre(50));
}

TEST(Isolines, CrossingsLieBetweenCellsByTheirHeat) {
  EXPECT_EQ(traced({{0, 0, 0}, {0.5F, 1, 0}, {0, 0, 0}}, 0.75F).points,
            (Points{{10, 15}, {15, 12.5F}, {17.5F, 15}, {15, 17.5F}}));
}

TEST(Isolines, AHoleRunsAgainstItsOuterRing) {
  EXPECT_THAT(areas(traced({{1, 1, 1}, {1, 0, 1}, {1, 1, 1}})), ElementsAre(900, -50));
}

TEST(Isolines, ASaddleIsJoinedOnlyIfItsMeanIsAboveTheLevel) {
  for (const std::vector<std::vector<float>>& saddle :
       {std::vector<std::vector<float>>{{1, 0}, {0, 1}}, {{0, 1}, {1, 0}}}) {
    EXPECT_THAT(areas(traced(saddle, 0.25F)), ElementsAre(400 - 2 * (7.5 * 7.5 - 2.5 * 2.5 / 2)));
    EXPECT_THAT(areas(traced(saddle, 0.75F)), ElementsAre(7.5 * 7.5 - 2.5 * 2.5 / 2, 7.5 * 7.5 - 2.5 * 2.5 / 2));
  }
}

TEST(Isolines, ShapesCloseAlongTheCanvasEdge) {
  EXPECT_EQ(traced({{1}}).points, (Points{{0, 0}, {10, 0}, {10, 10}, {0, 10}}));
  EXPECT_EQ(traced({{0, 0}, {1, 1}}).points, (Points{{0, 10}, {5, 10}, {15, 10}, {20, 10}, {20, 20}, {0, 20}}));
}

TEST(Isolines, NoRingIsWithoutArea) {
  EXPECT_TRUE(traced({{0, 0}, {0, 0}}).points.empty());
  EXPECT_TRUE(traced({{0.5F, 0.5F}, {0.5F, 0.5F}}).points.empty());
  EXPECT_TRUE(traced({{0, 0, 0}, {0, 0.5000001F, 0}, {0, 0, 0}}).points.empty());
  EXPECT_THAT(areas(traced({{1, 1, 1, 1}, {1, 0.5F, 0.5F, 1}, {1, 1, 1, 1}})), ElementsAre(1200));
}

TEST(Isolines, ADiscHasItsArea) {
  const auto cone = [](Point at) { return 1 - length(at - Point{70, 30}) / 40; };
  EXPECT_THAT(areas(isolines_of(sampled({140, 60}, cone), 0.5F, {140, 60})),
              ElementsAre(DoubleNear(400 * std::numbers::pi, 1)));
}

TEST(Isolines, RingsFilledAgainAreTheThresholdedField) {
  EXPECT_TRUE(rc::check([](unsigned seed) {
    // Widths around a word of bits, and heats so few that saddles, ties and holes are everywhere.
    const Size grid{*rc::gen::element(1, 2, 7, 63, 64, 65, 128), *rc::gen::element(1, 2, 5)};
    std::mt19937 random{seed};
    const Plane<float> heat = sampled(grid, [&](Point /*at*/) { return static_cast<float>(random() % 5) / 4; });
    constexpr std::array levels{0.3F, 0.5F};
    Isolines isolines;
    const std::span<const Rings> found = isolines.trace(heat, levels, {2 * grid.width, 3 * grid.height});
    for (std::size_t i = 0; i < levels.size(); ++i) {
      for (int cell = 0; cell < grid.width * grid.height; ++cell) {
        const auto [y, x] = std::div(cell, grid.width);
        const Point centre{2 * static_cast<float>(x) + 1, 3 * static_cast<float>(y) + 1.5F};
        if (heat[y][x] != levels[i]) RC_ASSERT(winding(found[i], centre) == (heat[y][x] > levels[i] ? 1 : 0));
      }
      for (const double area : areas(found[i])) RC_ASSERT(area != 0);
    }
  }));
}

TEST(Isolines, TheCompareKernelMatchesAPlainLoop) {
  constexpr std::array levels{0.0F, 0.25F, 0.5F};
  constexpr std::size_t stride = 8;
  for (const int count : {1, 63, 64, 65, 400}) {
    // Runs that are all cold, all hot, mixed, and mixed by one cell.
    const auto runs = [](Point at) {
      return at.x < 70 || at.x == 255.5F ? 0 : at.x < 330 ? 1 : std::fmod(at.x, 4.0F) / 6;
    };
    const Plane<float> heat = sampled({count, 1}, runs);
    std::vector<std::uint64_t> expected(stride * levels.size());
    for (std::size_t i = 0; i < levels.size(); ++i) plain::compare(heat[0], levels[i], &expected[i * stride], count);
    on_every_target([&] {
      std::vector<std::uint64_t> bits(expected.size());
      kernels::compare_row(heat[0], levels, bits.data(), stride, count);
      EXPECT_EQ(bits, expected);
    });
  }
}

}  // namespace
}  // namespace brazier::test
