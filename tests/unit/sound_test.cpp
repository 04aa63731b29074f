// Keys that follow sound, and a recipe that follows its backdrop.

#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "core/engines/engine_list.h"
#include "core/keys/entries.h"
#include "core/keys/track.h"
#include "core/recipe/clip_shape.h"
#include "io/read/footage_time.h"
#include "io/read/sound_meter.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

constexpr int samples_a_second = 8000;

/// A second of it, with a low thud at 0.3 and one that is cut off by the end.
std::vector<float> thuds() {
  std::vector<float> samples(samples_a_second);
  for (const int start : {2400, 7800}) {
    for (int i = 0; i < 200; ++i) samples[start + i] = static_cast<float>(std::sin(i * 0.06));
  }
  return samples;
}

TEST(FollowingSound, IsOneEntryHoweverItIsWritten) {
  for (const char* toml :
       {"[animate]\nflow.height = { to = 0.8, Sound = 'Bass', from = 0.3 }",
        "[animate.flow.height]\nsound = 'bass'\nfrom = 0.3\nto = 0.8", "animate.flow.height = ['bass', 0.3, 0.8]"}) {
    const Recipe recipe = Recipe::parse(toml);
    EXPECT_EQ(recipe.get("animate.flow.height"), R"(["bass", 0.3, 0.8])");
    EXPECT_THAT(recipe.to_toml(), testing::HasSubstr(R"(flow.height = { sound = "bass", from = 0.3, to = 0.8 })"));
  }
}

TEST(FollowingSound, ShrinksWithItsFireAndIsNotRetimed) {
  const Recipe recipe =
      Recipe::parse("fuel = { shape = 'disc', size = [0.6, 0.1] }\nanimate.flow.height = ['bass', 0.4, 0.8]");
  EXPECT_EQ(recipe.with(std::array{Setting{"duration", "5"}}).get("animate.flow.height"), R"(["bass", 0.4, 0.8])");
  const Recipe narrow = recipe.with(std::array{Setting{"size", "64x256"}});
  const Value::List& entry = Entries::of(narrow).keyframes("flow.height")->list();
  EXPECT_LT(entry[1].number(), 0.3);
  EXPECT_NEAR(entry[2].number(), 2 * entry[1].number(), 1e-5);
}

TEST(FollowingSound, LoopsExactly) {
  SoundMeter meter{samples_a_second, 1};
  meter.add(thuds());
  Entries entries = Entries::of(with(Recipe::preset("beat"), {{"size", "[48, 27]"}, {"duration", "1"}, {"fps", "10"}}));
  entries.sound_levels = std::make_shared<SoundLevels>(meter.levels());
  Fire fire{Entries::as_recipe(entries)};
  const std::vector<Color> first = pixels_of(fire);
  for (int frame = 0; frame < 10; ++frame) fire.advance(0.1);
  EXPECT_TRUE(same(pixels_of(fire), first));
}

TEST(SoundMeter, HearsTheSameInAnyBlocksAndPassesOverWhatIsNoNumber) {
  std::vector<float> samples = thuds();
  SoundMeter whole{samples_a_second, 1};
  whole.add(samples);
  samples[100] = NAN;
  SoundMeter bit_by_bit{samples_a_second, 1};
  for (const float& sample : samples) bit_by_bit.add({&sample, 1});
  EXPECT_EQ(bit_by_bit.levels().bands, whole.levels().bands);
  EXPECT_EQ(whole.levels().bands[1].size(), SoundLevels::per_second);
}

TEST(ClipShape, APresetsLoopGoesRoundAsOftenAsFits) {
  const Recipe preset = Entries::yielding(Recipe::parse("animate.fuel.angle = [[0, 0, 'linear'], [2, 360]]"));
  const Recipe shaped = shaped_to(preset, {{}, {}, 6.3});
  const Track angle{shaped, "fuel.angle", 0.0, stage_of(shaped)};
  for (const double lap : {0, 1, 2}) EXPECT_NEAR(angle.at(2.1 * (lap + 0.25)), 90, 0.01);
}

TEST(ClipShape, ATallBackdropShrinksTheFlamesButNotWhatIsTyped) {
  const ClipShape tall{Size{90, 180}, {}, {}};
  const Recipe preset = Entries::yielding(Recipe::parse("layers = ['a']\nflow.height = 0.6"));
  EXPECT_EQ(shaped_to(preset, tall).get("layer.a.flow.height"), "0.3");
  EXPECT_EQ(shaped_to(preset.with(std::array{Setting{"flow.height", "0.5"}}), tall).get("layer.a.flow.height"), "0.5");
}

TEST(ClipShape, SavedKeyframesKeepTheirTimes) {
  const Recipe saved = Recipe::parse("loop = false\nburn.die = 1\nanimate.wind = [[0, 0], [7, 1]]");
  const Recipe shaped = shaped_to(saved, {Size{90, 160}, FrameRate{30000, 1001}, 10.01});
  EXPECT_EQ(shaped.frame_count(), 300);
  for (const char* key : {"animate.wind", "burn.die", "end"}) EXPECT_EQ(shaped.get(key), saved.get(key));
}

TEST(SteadyRate, SeesThroughRoundedTimes) {
  const auto rate_of = [](double fps, int frames) {
    std::vector<double> ends;
    for (int i = 1; i <= frames; ++i) ends.push_back(std::round(1000 * i / fps) / 1000);
    return steady_rate(ends, 0.001, std::nullopt);
  };
  EXPECT_EQ(rate_of(30, 100), (FrameRate{30, 1}));
  EXPECT_EQ(rate_of(30 / 1.001, 100), (FrameRate{30000, 1001}));
  EXPECT_EQ(rate_of(12.5, 100), (FrameRate{25, 2}));
  EXPECT_EQ(rate_of(0.5, 3), std::nullopt);
}

}  // namespace
}  // namespace brazier::test
