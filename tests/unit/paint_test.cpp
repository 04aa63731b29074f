#include <fmt/format.h>

#include <cmath>
#include <set>

#include "brazier/catalog.h"
#include "core/grid/enlarger.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

/// A field that runs from 0 on the left to 1 on the right.
std::vector<Color> ramp(Settings settings) {
  Fire fire{with(with({}, {{"engine", "noise"}, {"size", "[100, 8]"}, {"noise.formula", "x"}}), settings)};
  return pixels_of(fire);
}

std::set<std::array<int, 4>> colors_in(const std::vector<Color>& pixels) {
  std::set<std::array<int, 4>> colors;
  for (const Color pixel : pixels)
    colors.insert(pixel.a == 0 ? std::array<int, 4>{} : std::array<int, 4>{pixel.r, pixel.g, pixel.b, pixel.a});
  return colors;
}

TEST(Paint, SmoothFollowsItsStopsAndRange) {
  const std::vector<Color> pixels = ramp({{"paint.palette", R"([[0, "#000"], [0.5, "#f00"], [1, "#ff0"]])"},
                                          {"paint.range", "[0.2, 0.8]"},
                                          {"paint.fade", "0"}});
  EXPECT_EQ(pixels[10], (Color{0, 0, 0, 255}));
  EXPECT_NEAR(pixels[35].r, 132, 2);
  EXPECT_EQ(pixels[65].r, 255);
  EXPECT_NEAR(pixels[65].g, 132, 2);
  EXPECT_EQ(pixels[90], (Color{255, 255, 0, 255}));
}

TEST(Paint, AnOpaquePaletteFadesInWithoutGoingDark) {
  const std::vector<Color> pixels = ramp({{"paint.palette", "applet"}});
  EXPECT_LT(pixels[0].a, 3);
  EXPECT_NEAR(pixels[12].a, 128, 5);
  EXPECT_GT(pixels[12].r, 240);
  EXPECT_EQ(pixels[26].a, 255);
}

TEST(Paint, BandsAreFlatWithAntialiasedEdges) {
  const std::vector<Color> pixels = ramp(
      {{"paint.style", "bands"}, {"paint.levels", "[0.305, 0.7]"}, {"paint.palette", R"(["#000", "#f00", "#ff0"])"}});
  EXPECT_EQ(pixels[29].a, 0);
  EXPECT_EQ(pixels[30], (Color{255, 0, 0, 128}));
  EXPECT_EQ(pixels[31], (Color{255, 0, 0, 255}));
  EXPECT_EQ(pixels[69], (Color{255, 0, 0, 255}));
  EXPECT_EQ(pixels[70], (Color{255, 255, 0, 255}));
}

TEST(Paint, ABackgroundIsTheClearPictureLaidOverIt) {
  Fire clear{with(Recipe::preset("campfire"), {{"size", "[48, 48]"}})};
  Fire filled{with(Recipe::preset("campfire"), {{"size", "[48, 48]"}, {"background", "#2040c0"}})};
  const std::vector<Color> flames = pixels_of(clear);
  for (std::size_t i = 0; const Color pixel : pixels_of(filled)) {
    const Color flame = flames[i++];
    ASSERT_EQ(pixel.a, 255);
    ASSERT_NEAR(pixel.r, (flame.r * flame.a + 0x20 * (255 - flame.a)) / 255.0, 2);
    ASSERT_NEAR(pixel.b, (flame.b * flame.a + 0xc0 * (255 - flame.a)) / 255.0, 2);
  }
}

TEST(Paint, GlowAndSparksLeaveNoDarkRim) {
  const Recipe bare = with({}, {{"size", "[96, 96]"}});
  const auto covered = [](const Recipe& recipe) {
    Fire fire{recipe};
    int count = 0;
    for (const Color pixel : pixels_of(fire)) {
      EXPECT_TRUE(pixel.a == 0 || pixel.r > 200);
      count += pixel.a > 0 ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(covered(with(bare, {{"glow.strength", "0.6"}})), 1.5 * covered(bare));
  EXPECT_GT(covered(with(bare, {{"sparks.rate", "200"}})), 30 + covered(bare));
}

TEST(Paint, PixelArtHasOnlyThePalettesColoursAndHardAlpha) {
  for (const int side : {16, 32, 64}) {
    const Recipe recipe =
        with(Recipe::preset("pixel"),
             {{"size", fmt::format("[{0}, {0}]", side)}, {"sparks.rate", "20"}, {"glow.strength", "1"}});
    std::vector<Color> palette;
    for (const Stop& stop : palette_of(recipe)) palette.push_back(stop.color);
    Fire plain{recipe};
    Fire dithered{with(recipe, {{"paint.dither", "1"}})};
    EXPECT_EQ(colors_in(pixels_of(plain)), colors_in(palette));
    EXPECT_EQ(colors_in(pixels_of(dithered)), colors_in(palette));
    EXPECT_FALSE(same(pixels_of(plain), pixels_of(dithered)));
  }
}

TEST(Paint, PalettesAreReversedOrSortedByLightness) {
  const auto reds = [](const char* order) {
    std::vector<int> values;
    for (const Stop& stop :
         palette_of(with({}, {{"paint.palette", R"(["#888", "#fff", "#111"])"}, {"paint.order", order}})))
      values.push_back(stop.color.r);
    return values;
  };
  EXPECT_THAT(reds("reversed"), testing::ElementsAre(0x11, 0xff, 0x88));
  EXPECT_THAT(reds("lightness"), testing::ElementsAre(0x11, 0x88, 0xff));
}

TEST(Enlarger, SkipsNothingThatIsNotZero) {
  // A lone cell is as sparse as can be. With a floor under it, no column can be skipped.
  for (const int width : {100, 101, 333, 1000}) {
    for (int x = 0; x < 100; ++x) {
      Plane<float> lone{100, 6};
      Plane<float> raised{100, 6};
      raised.fill(1);
      lone[x % 6][x] = 1;
      raised[x % 6][x] = 2;
      Enlarger enlarger{lone.size(), {width, 9}, false};
      Plane<float> sparse;
      Plane<float> dense;
      enlarger.all(raised, dense);
      enlarger.all(lone, sparse);
      for (int i = 0; i < 9 * width; ++i)
        ASSERT_NEAR(sparse[i / width][i % width] + 1, dense[i / width][i % width], 1e-5);
    }
  }
}

}  // namespace
}  // namespace brazier::test
