// Firelight, haze, additive flames and the passes, through the public API.

#include <cmath>
#include <numeric>

#include "support/fires.h"

namespace brazier::test {
namespace {

constexpr int lit_side = 64;
constexpr std::size_t lit_pixels = std::size_t{lit_side} * lit_side;
using FloatPixels = std::vector<std::array<float, 4>>;

Recipe small_fire(Settings more = {}) {
  return with(with({}, {{"size", "[64, 64]"}, {"duration", "0.5"}, {"glow.strength", "0"}, {"flow.height", "0.35"}}),
              more);
}

Fuel wall_of(const auto& color_at) {
  auto pixels = std::make_shared<std::vector<std::uint8_t>>();
  for (std::size_t at = 0; at < lit_pixels; ++at) {
    const Color color = color_at(static_cast<int>(at % lit_side), static_cast<int>(at / lit_side));
    pixels->insert(pixels->end(), {color.r, color.g, color.b, color.a});
  }
  Fuel fuel;
  fuel.backdrop = [pixels](int /*frame*/) { return pixels; };
  return fuel;
}

Fuel flat_wall(Color color) {
  return wall_of([&](int /*x*/, int /*y*/) { return color; });
}

Color stripe_at(int x, int /*y*/) { return x % 4 < 2 ? Color{20, 20, 20, 255} : Color{90, 90, 90, 255}; }

std::vector<Color> painted(const Recipe& recipe, const Fuel& fuel = {}) {
  Fire fire{recipe, fuel};
  return pixels_of(fire);
}

std::span<float> floats_in(FloatPixels& pixels) { return {pixels.front().data(), 4 * pixels.size()}; }

FloatPixels pass_of(Fire& fire, Pass pass) {
  FloatPixels pixels(lit_pixels);
  fire.paint_pass(pass, floats_in(pixels));
  return pixels;
}

constexpr std::size_t at(int x, int y) { return std::size_t{lit_side} * y + x; }

TEST(Backdrop, ShowsAsItIsWhereNothingActsOnIt) {
  const std::vector<Color> alone = painted(small_fire());
  const auto unlit = painted(small_fire({{"light.strength", "0"}, {"haze.strength", "0"}}), wall_of(stripe_at));
  const auto out = painted(small_fire({{"strength", "0"}}), wall_of(stripe_at));
  for (int y = 0; y < lit_side; ++y) {
    for (int x = 0; x < lit_side; ++x) {
      const Color top = alone[at(x, y)];
      ASSERT_EQ(out[at(x, y)], stripe_at(x, y));
      ASSERT_NEAR(unlit[at(x, y)].g, (top.g * top.a + stripe_at(x, y).g * (255 - top.a)) / 255.0, 0.51);
    }
  }
}

TEST(Backdrop, OfAnotherSizeOrNotLoadedIsRefused) {
  Fire fire{small_fire({{"size", "[32, 32]"}}), flat_wall({})};
  EXPECT_THAT(refusal([&] { pixels_of(fire); }), testing::HasSubstr("32x32 needs 4096 bytes"));
  EXPECT_THAT(refusal([&] { Fire{small_fire({{"backdrop", "wall.png"}})}; }), testing::HasSubstr("load_scene"));
}

TEST(Firelight, HasTheFlamesColourAndFallsOffWithDistance) {
  const Fuel night = flat_wall({30, 30, 30, 255});
  const std::vector<Color> warm = painted(small_fire(), night);
  const Color near = warm[at(10, 50)];
  EXPECT_GT(near.r, near.g + 10);
  EXPECT_GT(near.g, near.b);
  EXPECT_GT(near.r, warm[at(2, 2)].r + 15);
  const Color cold = painted(small_fire({{"paint.palette", "blue"}}), night)[at(10, 50)];
  EXPECT_GT(cold.b, cold.r + 10);
}

TEST(Firelight, LeavesASkyBlue) {
  const Color sky = painted(small_fire(), flat_wall({120, 170, 230, 255}))[at(10, 50)];
  EXPECT_LT(sky.r, 135);
  EXPECT_GT(sky.b, 220);
}

TEST(Firelight, FlickersWithTheFlames) {
  Fire fire{small_fire({{"duration", "2"}})};
  std::vector<float> light;
  for (int frame = 0; frame < 60; ++frame) {
    fire.seek(frame);
    light.push_back(pass_of(fire, Pass::light)[at(20, 30)][0]);
  }
  const auto [least, most] = std::minmax_element(light.begin(), light.end());
  EXPECT_GT(*most, 1.2F * *least);
}

Recipe with_pillar(const char* layers, Settings more = {}) {
  return with(small_fire({{"layers", layers},
                          {"layer.pillar.engine", "none"},
                          {"layer.pillar.fuel.shape", "rectangle"},
                          {"layer.pillar.fuel.position", "[0.5, 0.3]"},
                          {"layer.pillar.fuel.size", "[0.125, 0.5]"},
                          {"layer.pillar.fuel.color", "#404040"}}),
              more);
}

TEST(Firelight, FallsOnDrawnFuelAndKeepsItsShape) {
  const std::vector<Color> unlit = painted(with_pillar(R"(["fire", "pillar"])"));
  const std::vector<Color> lit = painted(with_pillar(R"(["fire", "pillar"])", {{"light.strength", "1"}}));
  EXPECT_EQ(unlit[at(32, 30)], (Color{64, 64, 64, 255}));
  EXPECT_GT(lit[at(32, 30)].r, lit[at(32, 30)].b + 20);
  EXPECT_GT(lit[at(32, 30)].r, lit[at(32, 8)].r + 10);
  for (std::size_t i = 0; i < lit_pixels; ++i) ASSERT_EQ(lit[i].a, unlit[i].a);
}

TEST(Haze, BendsWhatIsAboveTheFireAndNotWhatIsFarFromIt) {
  const std::vector<Color> bent =
      painted(small_fire({{"light.strength", "0"}, {"haze.strength", "2"}}), wall_of(stripe_at));
  int moved = 0;
  for (int y = 10; y < 22; ++y) {
    for (int x = 28; x < 36; ++x) moved += static_cast<int>(bent[at(x, y)] != stripe_at(x, y));
    EXPECT_EQ(bent[at(1, y)], stripe_at(1, y));
  }
  EXPECT_GT(moved, 20);
}

TEST(Haze, BendsDrawnLayersBehindTheFlamesOnly) {
  const auto behind = [](const char* haze) {
    return painted(with_pillar(R"(["pillar", "fire"])", {{"haze.strength", haze}}));
  };
  const auto in_front = [](const char* haze) {
    return painted(with_pillar(R"(["fire", "pillar"])", {{"haze.strength", haze}}));
  };
  const std::vector<Color> still = behind("0");
  const std::vector<Color> bent = behind("3");
  EXPECT_FALSE(
      std::equal(still.begin(), still.begin() + at(0, 24), bent.begin(), [](Color a, Color b) { return a.a == b.a; }));
  EXPECT_TRUE(same(in_front("0"), in_front("3")));
}

TEST(Lighting, LoopsWithNoJumpAndHasTheSameBitsOnEveryTarget) {
  const Recipe recipe = small_fire({{"paint.additive", "0.5"}, {"animate.light.strength", "[[0, 0.5], [0.25, 2]]"}});
  const std::vector<Color> first = painted(recipe, wall_of(stripe_at));
  on_every_target([&] {
    Fire fire{recipe, wall_of(stripe_at)};
    fire.seek(recipe.frame_count());
    EXPECT_TRUE(same(pixels_of(fire), first));
  });
  Fire fire{recipe};
  const auto change_of_haze_after = [&](int frame) {
    fire.seek(frame);
    const FloatPixels before = pass_of(fire, Pass::haze);
    fire.advance(1.0 / 30);
    const FloatPixels after = pass_of(fire, Pass::haze);
    return std::inner_product(before.begin(), before.end(), after.begin(), 0.0, std::plus{},
                              [](auto& a, auto& b) { return std::abs(a[0] - b[0]); });
  };
  EXPECT_LT(change_of_haze_after(recipe.frame_count() - 1), 1.3 * change_of_haze_after(5));
}

TEST(Lighting, ThatCanDoNothingIsRefusedWhenTyped) {
  const auto typed = [](const char* key) {
    return refusal([&] { (void)small_fire().with(std::array{Setting{key, "2"}}); });
  };
  EXPECT_THAT(typed("light.strength"), testing::HasSubstr("nothing for the light to fall on"));
  EXPECT_THAT(typed("haze.strength"), testing::HasSubstr("nothing behind the hot air"));
  EXPECT_THAT(refusal([] { small_fire({{"passes", "normals"}}); }), testing::HasSubstr(R"(did you mean "normal")"));
}

std::vector<Color> premultiplied(const Recipe& recipe) {
  std::vector<Color> pixels(lit_pixels);
  Fire{recipe}.paint_premultiplied({reinterpret_cast<std::uint8_t*>(pixels.data()), sizeof(Color) * lit_pixels});
  return pixels;
}

TEST(Additive, FlamesKeepTheirLightAndCoverNothing) {
  const std::vector<Color> covering = premultiplied(small_fire());
  const std::vector<Color> adding = premultiplied(small_fire({{"paint.additive", "1"}}));
  const std::vector<Color> on_grey = painted(small_fire({{"paint.additive", "1"}, {"background", "#404040"}}));
  EXPECT_GT(covering[at(32, 54)].a, 200);
  for (std::size_t i = 0; i < lit_pixels; ++i) {
    ASSERT_EQ(adding[i], (Color{covering[i].r, covering[i].g, covering[i].b, 0}));
    ASSERT_NEAR(on_grey[i].g, std::min(255, 64 + covering[i].g), 1);
  }
}

TEST(Additive, SmokeStillCovers) {
  const Recipe smoky =
      with(Recipe::preset("chimney"), {{"size", "[64, 64]"}, {"loop", "false"}, {"volume.quality", "draft"}});
  const std::vector<Color> covering = premultiplied(smoky);
  const std::vector<Color> adding = premultiplied(with(smoky, {{"paint.additive", "1"}}));
  int thick = 0;
  for (std::size_t i = 0; i < at(0, 32); ++i) {
    ASSERT_NEAR(adding[i].a, covering[i].a, 1);
    thick += static_cast<int>(adding[i].a > 60);
  }
  EXPECT_GT(thick, 20);
}

TEST(Linear, IsThePaintedFrameWhereItIsCoolAndManyTimesWhiteAtItsCore) {
  Fire fire{small_fire({{"background", "#204060"}})};
  FloatPixels linear(lit_pixels);
  fire.paint_linear(floats_in(linear));
  EXPECT_THAT(linear.front(), testing::Pointwise(testing::FloatNear(1e-4F), {0.01444F, 0.05127F, 0.11697F, 1.0F}));
  const FloatPixels emission = pass_of(fire, Pass::emission);
  const auto by_red = [](auto& a, auto& b) { return a[0] < b[0]; };
  const auto core = std::max_element(linear.begin(), linear.end(), by_red);
  EXPECT_GT((*core)[0], 4);
  EXPECT_NEAR(emission[core - linear.begin()][0], (*core)[0], 0.01);
  EXPECT_THAT(emission.front(), testing::Each(0));
}

TEST(Passes, LightAndHazeEndWithinASprite) {
  Fire fire{small_fire()};
  const FloatPixels light = pass_of(fire, Pass::light);
  const FloatPixels haze = pass_of(fire, Pass::haze);
  EXPECT_GT(light[at(32, 44)][0], 0.1);
  EXPECT_GT(haze[at(32, 30)][2], 0.1);
  for (int i = 0; i < lit_side; ++i) {
    for (const std::size_t edge : {at(i, 0), at(i, lit_side - 1), at(0, i), at(lit_side - 1, i)}) {
      ASSERT_LT(light[edge][0], 1e-3);
      ASSERT_LT(haze[edge][2], 0.02);
    }
  }
}

Recipe sliding_disc() {
  return small_fire({{"engine", "none"},
                     {"fuel.shape", "disc"},
                     {"fuel.size", "[0.5, 0.5]"},
                     {"loop", "false"},
                     {"animate.fuel.position", R"([[0, [0.5, 0.5], "linear"], [1, [1, 0.25]]])"}});
}

TEST(Passes, NormalsFaceOutOfADiscWithGreenUp) {
  Fire fire{sliding_disc()};
  const FloatPixels normals = pass_of(fire, Pass::normal);
  EXPECT_LT(normals[at(19, 32)][0], -0.3);
  EXPECT_GT(normals[at(44, 32)][0], 0.3);
  EXPECT_GT(normals[at(32, 19)][1], 0.3);
  EXPECT_GT(normals[at(32, 32)][2], 0.98);
  for (const auto& [x, y, z, alpha] : normals) ASSERT_NEAR(x * x + y * y + z * z, 1, 1e-5);
}

TEST(Passes, MotionIsInPixelsAFrameWithGreenUp) {
  Fire disc{sliding_disc()};
  const std::array<float, 4> past_its_edge = pass_of(disc, Pass::motion)[at(51, 32)];
  EXPECT_NEAR(past_its_edge[0], 32.0 / 30, 0.01);
  EXPECT_NEAR(past_its_edge[1], 16.0 / 30, 0.01);
  Fire fire{small_fire()};
  EXPECT_GT(pass_of(fire, Pass::motion)[at(32, 42)][1], 0.3);
}

}  // namespace
}  // namespace brazier::test
