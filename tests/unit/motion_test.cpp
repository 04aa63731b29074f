// What holds for every flat engine: loops, sizes, rates, wind, tiling, fuel, and clips that ignite and die.

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "support/fires.h"

namespace brazier::test {
namespace {

/// Where the field is above a level, in canvas heights from the canvas's middle and top, averaged over the clip.
struct Figure {
  double area = 0;
  double x = 0;
  double spread = 0;  ///< the mean distance from the middle
  double height = 0;  ///< from the 5th percentile of the area to the 95th
  double top = 0;
  double edges = 0;  ///< crossings of the level along all rows, for each canvas height of them
};

Figure figure_of(const Recipe& recipe, float level) {
  Fire fire{recipe};
  const int frames = recipe.frame_count();
  Figure figure;
  std::vector<double> rows(fire.field().rows);
  const auto count = static_cast<double>(rows.size());
  for (int frame = 0; frame < frames; ++frame) {
    fire.seek(frame);
    const Field field = fire.field();
    const float* heat = field.heat.data();
    for (double& row : rows) {
      for (int x = 0; x < field.columns; ++x, ++heat) {
        if (*heat <= level) continue;
        row += 1 / (count * count * frames);
        const double aside = (x + 0.5 - field.columns / 2.0) / (count * count * count * frames);
        figure.x += aside;
        figure.spread += std::abs(aside);
        figure.edges += x > 0 && heat[-1] <= level ? 1 / (count * frames) : 0;
      }
    }
  }
  std::partial_sum(rows.begin(), rows.end(), rows.begin());
  figure.area = rows.back();
  const auto percentile = [&](double share) {
    return static_cast<double>(std::lower_bound(rows.begin(), rows.end(), share * figure.area) - rows.begin()) / count;
  };
  figure.x /= figure.area;
  figure.spread /= figure.area;
  figure.top = percentile(0.05);
  figure.height = percentile(0.95) - figure.top;
  return figure;
}

struct Sample {
  const char* preset;
  float level;
};

void PrintTo(const Sample& sample, std::ostream* out) { *out << sample.preset; }

class AnyEngine : public testing::TestWithParam<Sample> {
 protected:
  static Recipe small(Settings settings = {}) {
    return with(with(Recipe::preset(GetParam().preset), {{"size", "[64, 64]"}, {"duration", "1"}}), settings);
  }
  static Figure figure(Settings settings) { return figure_of(small(settings), GetParam().level); }
};

class SmoothEngine : public AnyEngine {};

const std::array samples{Sample{"campfire", 0.15F}, Sample{"contour", 0.53F}, Sample{"droplets", 0.13F},
                         Sample{"blue", 0.2F}};
INSTANTIATE_TEST_SUITE_P(Each, AnyEngine, testing::ValuesIn(samples), testing::PrintToStringParamName{});
INSTANTIATE_TEST_SUITE_P(Each, SmoothEngine, testing::ValuesIn(samples.begin(), samples.end() - 1),
                         testing::PrintToStringParamName{});

TEST_P(AnyEngine, GivesTheSameBitsOnEveryTarget) {
  const Recipe recipe = small(
      {{"size", "[75, 50]"}, {"wind", "0.3"}, {"glow.strength", "0.4"}, {"flow.rhythm", "0.3"}, {"duration", "0.3"}});
  Fire best{recipe};
  on_every_target([&] {
    Fire fire{recipe};
    EXPECT_TRUE(same(heat_of(fire), heat_of(best)));
    EXPECT_TRUE(same(pixels_of(fire), pixels_of(best)));
  });
}

TEST(Flow, ALargeBlurredFlameHasTheSameBitsOnEveryTarget) {
  const Recipe recipe = with(
      Recipe::preset("campfire"),
      {{"size", "[45, 401]"}, {"loop", "false"}, {"flow.height", "0.1"}, {"flow.speed", "2"}, {"flow.shutter", "0.2"}});
  Fire best{recipe};
  on_every_target([&] {
    Fire fire{recipe};
    EXPECT_TRUE(same(heat_of(fire), heat_of(best)));
  });
}

TEST_P(AnyEngine, SeeksInAnyOrder) {
  for (const char* loop : {"true", "false"}) {
    Fire fire{small({{"loop", loop}})};
    std::vector<std::vector<float>> frames;
    for (int frame = 0; frame < 30; ++frame) {
      fire.seek(frame);
      frames.push_back(heat_of(fire));
    }
    for (const int frame : {17, 3, 29, 0}) {
      fire.seek(frame);
      EXPECT_TRUE(same(heat_of(fire), frames[frame])) << frame;
    }
  }
}

TEST_P(AnyEngine, SeedsDiffer) {
  Fire one{small({{"seed", "1"}})};
  Fire two{small({{"seed", "2"}})};
  EXPECT_GT(difference(heat_of(one), heat_of(two)), 5);
}

TEST_P(AnyEngine, BurnsEveryShapeWhereItIsPutAndLeansWithTheWind) {
  for (const char* shape : {"bar", "disc", "ring", "rectangle", "outline"}) {
    const Figure burning =
        figure({{"fuel.shape", shape}, {"fuel.position", "[0.35, 0.7]"}, {"fuel.size", "[0.3, 0.25]"}});
    EXPECT_GT(burning.area, 0.03) << shape;
    EXPECT_NEAR(burning.x, -0.15, 0.04) << shape;
    EXPECT_LT(burning.top, 0.59) << shape;
  }
  EXPECT_GT(figure({{"fuel.shape", "disc"}, {"wind", "0.5"}}).x, 0.02);
  EXPECT_LT(figure({{"fuel.shape", "disc"}, {"wind", "-0.5"}}).x, -0.02);
}

TEST_P(AnyEngine, TilesWithNoSeam) {
  Fire fire{small({{"tile", "true"}, {"wind", "0.3"}, {"fuel.shape", "bar"}, {"duration", "3"}})};
  const int columns = fire.field().columns;
  std::vector<double> steps(columns);
  for (int frame = 0; frame < 90; ++frame) {
    fire.seek(frame);
    const std::span<const float> heat = fire.field().heat;
    for (int i = 0; i < std::ssize(heat); ++i)
      steps[i % columns] += std::abs(heat[i] - heat[i - i % columns + (i + 1) % columns]);
  }
  const auto [least, most] = std::minmax_element(steps.begin(), steps.end() - 1);
  EXPECT_LT(steps.back(), 1.15 * *most);
  EXPECT_GT(steps.back(), 0.85 * *least);
}

bool is_empty(Fire& fire) {
  const std::vector<Color> pixels = pixels_of(fire);
  return std::all_of(pixels.begin(), pixels.end(), [](Color pixel) { return pixel.a == 0; });
}

TEST_P(AnyEngine, IgniteLoopAndDieJoinExactly) {
  const Recipe recipe = small({{"sparks.rate", "30"}, {"glow.strength", "0.3"}});
  Fire loop{recipe};
  Fire ignite{with(recipe, {{"burn.ignite", "0.4"}})};
  Fire die{with(recipe, {{"burn.die", "0.8"}})};
  EXPECT_TRUE(is_empty(ignite));
  EXPECT_FALSE(is_empty(loop));
  EXPECT_TRUE(same(pixels_of(die), pixels_of(loop)));
  for (Fire* fire : {&loop, &ignite, &die}) fire->seek(29);
  EXPECT_TRUE(same(pixels_of(ignite), pixels_of(loop)));
  EXPECT_TRUE(is_empty(die));
}

TEST_P(AnyEngine, AFuseCatchesFromItsSide) {
  for (const auto& [side, sign] : {std::pair{"left", -1}, std::pair{"right", 1}}) {
    const Figure early = figure({{"fuel.shape", "bar"}, {"burn.ignite", "2"}, {"burn.from", side}, {"loop", "false"}});
    EXPECT_GT(sign * early.x, 0.15) << side;
  }
}

TEST_P(SmoothEngine, KeepsItsHeightAtAnySizeAndRate) {
  const Figure usual = figure({{"size", "[128, 128]"}, {"fps", "12"}, {"duration", "2"}});
  EXPECT_NEAR(figure({{"size", "[1024, 1024]"}, {"fps", "12"}, {"duration", "2"}}).height / usual.height, 1, 0.1);
  EXPECT_NEAR(figure({{"size", "[128, 128]"}, {"fps", "60"}, {"duration", "2"}}).height / usual.height, 1, 0.1);
}

TEST_P(SmoothEngine, KeepsItsSpeedAtAnyRate) {
  // The same moments must show nearly the same picture, where moments one slow frame apart do not.
  Fire slow{small({{"fps", "12"}})};
  Fire fast{small({{"fps", "60"}})};
  double across = 0;
  double along = 0;
  for (int frame = 1; frame < 12; ++frame) {
    const std::vector<float> before = heat_of(slow);
    slow.seek(frame);
    fast.seek(5 * frame);
    across += difference(heat_of(slow), heat_of(fast));
    along += difference(heat_of(slow), before);
  }
  EXPECT_LT(across, 0.25 * along);
}

TEST_P(SmoothEngine, AWiderCanvasHasMoreTonguesAndNotWiderOnes) {
  const auto edges_at = [&](int aspect) {
    return figure({{"size", fmt::format("[{}, 64]", 64 * aspect)},
                   {"fuel.shape", "bar"},
                   {"tile", "true"},
                   {"duration", "2"},
                   {"metaball.rate", std::to_string(60 * aspect)}})
        .edges;
  };
  EXPECT_NEAR(edges_at(6) / edges_at(2), 3, 0.6);
}

TEST(Flow, KeysDoWhatTheySay) {
  const auto figure = [](Settings settings) {
    return figure_of(
        with(with({}, {{"size", "[64, 64]"}, {"duration", "1"}, {"fuel.shape", "bar"}, {"flow.height", "0.25"}}),
             settings),
        0.15F);
  };
  const Figure usual = figure({});
  EXPECT_NEAR(figure({{"flow.height", "0.5"}}).height / usual.height, 1.8, 0.3);
  EXPECT_NEAR(figure({{"flow.speed", "2"}}).height / usual.height, 1, 0.15);
  // One layer, since the tongues of several fill each other's gaps.
  const auto tongues = [&](const char* width) {
    const Figure one = figure({{"flow.layers", "1"}, {"flow.tongues", width}});
    return one.edges / one.area;
  };
  EXPECT_GT(tongues("0.05"), 1.5 * tongues("0.15"));
  const auto spread = [&](const char* taper) {
    return figure({{"fuel.shape", "disc"}, {"flow.height", "0.6"}, {"flow.taper", taper}}).spread;
  };
  EXPECT_LT(spread("1.5"), 0.75 * spread("-1"));
  EXPECT_LT(figure({{"flow.breakup", "0"}, {"flow.flicker", "0"}, {"flow.turbulence", "0"}}).edges, 0.6 * usual.edges);
  EXPECT_GT(figure({{"fuel.shape", "disc"}, {"fuel.position", "[0.5, 0.5]"}, {"flow.direction", "90"}}).x, 0.07);
}

}  // namespace
}  // namespace brazier::test
