// Fronts that run along the fuel.

#include <algorithm>

#include "core/fuel/route.h"
#include "io/read/svg_geometry.h"
#include "io/read/svg_strokes.h"
#include "support/live.h"

namespace brazier::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int sheet_side = 100;

/// Lines of some width on a square sheet. Places are fractions of it.
Plane<float> sheet_with(const std::vector<Stroke>& strokes, double width = 0.04) {
  Plane<float> sheet{sheet_side, sheet_side};
  for (const Stroke& stroke : strokes) {
    for (std::size_t i = 1; i < stroke.size(); ++i) {
      for (int step = 0; step <= sheet_side; ++step) {
        const Pair at{mix(stroke[i - 1][0], stroke[i][0], 1.0 * step / sheet_side),
                      mix(stroke[i - 1][1], stroke[i][1], 1.0 * step / sheet_side)};
        const auto cell_at = [&](int axis, double side) {
          return static_cast<int>(std::lround((at[axis] + side * width / 2) * sheet_side));
        };
        for (int y = cell_at(1, -1); y < cell_at(1, 1); ++y)
          std::fill(sheet[y] + cell_at(0, -1), sheet[y] + cell_at(0, 1), 1);
      }
    }
  }
  return sheet;
}

void expect_in_order(const Route& route, const Stroke& places) {
  for (std::size_t i = 1; i < places.size(); ++i)
    EXPECT_LT(route.distance_to(places[i - 1]), route.distance_to(places[i])) << i;
}

const Stroke& hairpin() {
  static const Stroke stroke{{0.1, 0.2}, {0.9, 0.2}, {0.9, 0.4}, {0.2, 0.4}};
  return stroke;
}

TEST(Route, RunsAlongALineAndNotAcrossTheGap) {
  const Route route{sheet_with({hairpin()}), 1, {}};
  expect_in_order(route, hairpin());
  EXPECT_NEAR(route.length(), 1.7, 0.15);
  EXPECT_THAT(route.trouble(), IsEmpty());
  const Pair place = route.pick(1.2F, 1.3F, 7).value_or(Pair{});
  EXPECT_NEAR(route.distance_to(place), 1.25, 0.06);
}

TEST(Route, GoesStraightOnWhereALineCrossesItself) {
  const Stroke loop{{0.1, 0.6}, {0.7, 0.6}, {0.7, 0.2}, {0.4, 0.2}, {0.4, 0.9}};
  expect_in_order({sheet_with({loop}), 1, {}}, loop);
}

TEST(Route, SpreadsBothWaysFromAnOriginAndLeapsToTheNearestPiece) {
  const Stroke far{{0.1, 0.9}, {0.5, 0.9}};
  const Stroke near{{0.1, 0.6}, {0.5, 0.6}};
  const Route route{sheet_with({hairpin(), far, near}), 1, {.origin = Pair{0.95, 0.3}}};
  EXPECT_NEAR(route.distance_to({0.5, 0.2}), route.distance_to({0.5, 0.4}), 0.03);
  expect_in_order(route, {{0.9, 0.3}, {0.1, 0.2}, near[0], near[1], far[1], far[0]});
}

TEST(Route, WritesLettersInReadingOrder) {
  // Two lines of two strokes, of which the first has a dot that is above all else.
  const Plane<float> page = sheet_with({{{0.2, 0.15}, {0.2, 0.4}},
                                        {{0.2, 0.07}, {0.2, 0.08}},
                                        {{0.7, 0.15}, {0.7, 0.4}},
                                        {{0.1, 0.6}, {0.1, 0.9}},
                                        {{0.6, 0.55}, {0.6, 0.9}}});
  expect_in_order({page, 1, {}}, {{0.2, 0.15}, {0.2, 0.4}, {0.2, 0.07}, {0.7, 0.15}, {0.1, 0.8}, {0.6, 0.6}});
  expect_in_order({page, 1, {.right_to_left = true}}, {{0.7, 0.4}, {0.2, 0.15}, {0.2, 0.07}, {0.6, 0.8}, {0.1, 0.6}});
}

TEST(Route, FollowsTheStrokesThatWereDrawnAndThenWritesTheRest) {
  const Stroke across{{0.9, 0.5}, {0.1, 0.5}};
  const Stroke up{{0.5, 0.9}, {0.5, 0.1}};
  const Stroke unlisted{{0.1, 0.1}, {0.3, 0.1}};
  const std::vector<Stroke> strokes{{{0.1, 0.95}, {0.4, 0.7}}, across, up};
  const Route route{sheet_with({across, up, unlisted}), 1, {.strokes = strokes}};
  expect_in_order(route, {across[0], {0.5, 0.5}, across[1], up[0], up[1], unlisted[0], unlisted[1]});
  EXPECT_LT(route.distance_to(across[0]), 0.03);
}

TEST(Route, SaysWhyItHasNoPath) {
  EXPECT_THAT(Route(sheet_with({{{0.5, 0.5}, {0.6, 0.5}}}, 0.4), 1, {}).trouble(), HasSubstr("as wide as it is long"));
  Plane<float> specks{200, 200};
  for (int i = 0; i < 100 * 100; ++i) specks[i / 100 * 2][i % 100 * 2] = 1;
  EXPECT_THAT(Route(specks, 1, {}).trouble(), HasSubstr("separate specks"));
  EXPECT_EQ(Route(Plane<float>{9, 9}, 1, {}).length(), 0);
  EXPECT_THAT(Fire{live("flow", {{"burn.from", "path"}, {"burn.ignite", "1"}, {"fuel.shape", "disc"}})}.warnings(),
              Contains(HasSubstr("has no path to follow")));
}

MATCHER_P2(IsAt, x, y, "") { return brazier::distance_between(arg, {1.0 * x, 1.0 * y}) < 1e-6; }

TEST(SvgStrokes, ReadPathDataAsItIsAbbreviated) {
  const std::vector<Stroke> strokes = svg_path("m1,1 1e1-.5.5+2H3v1zM0 0a5 5 0 0110 0q5 5 10 0t10 0 ? L9 9");
  ASSERT_EQ(strokes.size(), 2U);
  EXPECT_THAT(strokes[0],
              testing::ElementsAre(IsAt(1, 1), IsAt(11, 0.5), IsAt(11.5, 2.5), IsAt(3, 2.5), IsAt(3, 3.5), IsAt(1, 1)));
  for (const Pair place : {Pair{5, -5}, {15, 2.5}, {25, -2.5}})
    EXPECT_THAT(strokes[1], Contains(IsAt(place[0], place[1])));
  EXPECT_THAT(strokes[1].back(), IsAt(30, 0));
}

constexpr std::string_view drawing = R"svg(<?xml version="1.0"?><svg viewBox="10 0 50 50"><!-- <line x2="9"/> -->
<defs><line x2="9"/></defs><g transform='translate(10) rotate(90, 5, 5)' id="a>b"><line x2="10" y2="0"/></g>
<circle cx="20" cy="20" r="5"></circle></svg>)svg";

TEST(SvgStrokes, AreOnThePageAndInOrder) {
  const std::vector<Stroke> strokes = svg_strokes(drawing, {200, 100});
  ASSERT_EQ(strokes.size(), 2U);
  EXPECT_THAT(strokes[0], testing::ElementsAre(IsAt(70, 0), IsAt(70, 20)));
  EXPECT_THAT(strokes[1].front(), IsAt(80, 40));
  EXPECT_THAT(strokes[1][strokes[1].size() / 4], IsAt(70, 50));
}

TEST(SvgStrokes, SurviveEveryTruncation) {
  for (std::size_t length = 0; length < drawing.size(); ++length)
    EXPECT_LE(svg_strokes(drawing.substr(0, length), {1, 1}).size(), 2U);
}

/// As a fraction of the width.
float hottest_column(Fire& fire) {
  const Field field = fire.field();
  const auto hottest = std::max_element(field.heat.begin(), field.heat.end()) - field.heat.begin();
  return static_cast<float>(hottest % field.columns) / static_cast<float>(field.columns);
}

Recipe cord(Settings more = {}) {
  return with(live("flow", {{"fuel.shape", "wave"},
                            {"fuel.position", "[0.5, 0.5]"},
                            {"flow.softness", "0"},
                            {"flow.height", "0.1"},
                            {"flow.min_rows", "48"},
                            {"burn.from", "path"},
                            {"duration", "3"},
                            {"fps", "10"}}),
              more);
}

TEST(Path, AFuseBurnsOnlyAtItsHeadAndGoesWithItsFuel) {
  const Recipe fuse = cord({{"burn.die", "3"}, {"burn.consume", "true"}});
  for (const auto& [key, value, way] : {std::tuple{"fuel.angle", "0", 1.0F},
                                        {"fuel.angle", "180", -1.0F},
                                        {"animate.fuel.angle", "[[0, 175], [3, 185]]", -1.0F},
                                        {"burn.origin", "[1, 0.5]", -1.0F}}) {
    SCOPED_TRACE(value);
    Fire fire{with(fuse, {{key, value}})};
    EXPECT_THAT(fire.warnings(), IsEmpty());
    for (const auto& [frame, place] : {std::pair{6, -0.26F}, {13, 0.0F}, {20, 0.26F}}) {
      fire.seek(frame);
      EXPECT_NEAR(hottest_column(fire), 0.5F + way * place, 0.1) << frame;
    }
  }
}

TEST(Path, LeadsIntoALoopThatIsExact) {
  const Recipe always = cord({{"loop", "true"}, {"duration", "2"}});
  Fire written{with(always, {{"burn.ignite", "1"}, {"burn.reveal", "true"}})};
  Fire steady{always};
  EXPECT_THAT(heat_of(written), testing::Each(0));
  written.seek(2);
  EXPECT_LT(hottest_column(written), 0.4);
  written.seek(20);
  EXPECT_TRUE(same(heat_of(written), heat_of(steady)));
}

}  // namespace
}  // namespace brazier::test
