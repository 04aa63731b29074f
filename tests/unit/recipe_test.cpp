#include "brazier/catalog.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string parse_refusal(const std::string& toml) {
  return refusal([&] { Fire{Recipe::parse(toml, "f.toml")}; });
}

TEST(Recipe, EveryDefaultIsAValueOfItsOwnKey) {
  for (const Key& key : keys()) {
    Recipe recipe;
    recipe.set(key.name, key.default_value);
    EXPECT_EQ(recipe.get(key.name), key.default_value);
    EXPECT_TRUE(key.help.ends_with('.')) << key.name;
  }
}

TEST(Recipe, PresetsSurvivePrintAndParse) {
  for (const Preset& preset : presets()) {
    const Recipe recipe = Recipe::preset(preset.name);
    const Recipe again = Recipe::parse(recipe.to_toml());
    for (const Key& key : keys()) EXPECT_EQ(again.get(key.name), recipe.get(key.name));
  }
}

TEST(Recipe, ErrorsNameTheFileLineKeyAndCure) {
  EXPECT_EQ(parse_refusal("\n[paint]\npallete = \"fire\""),
            R"(f.toml:3: unknown key "paint.pallete"; did you mean "paint.palette"?)");
  EXPECT_EQ(parse_refusal("loop = 3"), "f.toml:1: loop: expected true or false, but found 3");
  EXPECT_THAT(parse_refusal("palette = \"fire\""), HasSubstr("did you mean \"paint.palette\""));
  EXPECT_THAT(parse_refusal("size = [8193, 2]"), HasSubstr("from 1 to 8192, but found [8193, 2]"));
  EXPECT_THAT(parse_refusal("wind = nan"), HasSubstr("but found nan"));
  EXPECT_THAT(parse_refusal("wind = inf"), HasSubstr("but found inf"));
  EXPECT_THAT(parse_refusal("seed = 1\nduration = 7201"), AllOf(HasSubstr("f.toml:2: duration"), HasSubstr("216000")));
  EXPECT_THAT(parse_refusal("novel = 1\nversion = 3"), HasSubstr("version: expected"));
  EXPECT_THAT(parse_refusal("seed = 1\nSEED = 2"), HasSubstr("already set on line 1"));
  EXPECT_THAT(parse_refusal("My fire\nseed = 1"), HasSubstr("f.toml:1:"));
  EXPECT_THAT(parse_refusal("fuel.shape = 'bar'\nfuel.text = 'a'"), HasSubstr("one kind of fuel"));
  EXPECT_THAT(parse_refusal("paint.levels = [0.5, 0.4]"), HasSubstr("rising"));
  EXPECT_THAT(parse_refusal("paint.colors = ['red']"), HasSubstr("found 1 for 4 levels"));
  EXPECT_THAT(parse_refusal("paint.palette = ['red', 'rde']"), HasSubstr("item 2 is \"rde\""));
  EXPECT_THAT(parse_refusal(std::string(65537, '#')), HasSubstr("64 KiB"));
}

TEST(Recipe, ReadsFilesAsPeopleSaveThem) {
  const Recipe typed = Recipe::parse("\xEF\xBB\xBF\r\n\tEngine\t= \"NOISE\"\r\n\r\n[Paint]\r\nStyle = 'Bands'");
  EXPECT_EQ(typed.to_toml(), Recipe::parse("engine = 'noise'\npaint.style = 'bands'").to_toml());
}

TEST(Recipe, StringsNeedNoQuotesAndTextStaysText) {
  Recipe recipe = with({}, {{"background", "000000"}, {"fuel.text", "1984"}, {"wind", ".5"}, {"loop", "False"}});
  EXPECT_EQ(recipe.get("background"), "\"000000\"");
  EXPECT_EQ(recipe.get("fuel.text"), "\"1984\"");
  EXPECT_EQ(recipe.get("wind"), "0.5");
  EXPECT_EQ(recipe.get("loop"), "false");
  recipe.set_text("fuel.text", "\"a\"\nseed = 2\\");
  EXPECT_EQ(Recipe::parse(recipe.to_toml()).get("fuel.text"), R"("\"a\"\nseed = 2\\")");
  EXPECT_THAT(refusal([&] { recipe.set_text("fuel.text", "\xFF"); }), HasSubstr("UTF-8"));
}

TEST(Recipe, OneKindOfFuelClearsTheOthers) {
  const Recipe recipe = with({}, {{"fuel.shape", "disc"}, {"fuel.size", "[0.1, 0.1]"}, {"fuel.text", "a"}});
  EXPECT_EQ(recipe.to_toml(), "version = 2\n\n[fuel]\ntext = \"a\"\n");
}

TEST(Recipe, NtscRatesAreExact) {
  EXPECT_EQ(with({}, {{"fps", "29.97"}}).frame_rate(), (FrameRate{30000, 1001}));
  EXPECT_EQ(with({}, {{"fps", "23.976"}}).frame_rate(), (FrameRate{24000, 1001}));
  EXPECT_EQ(with({}, {{"fps", "60000/1001"}}).frame_rate(), (FrameRate{60000, 1001}));
  EXPECT_EQ(with({}, {{"fps", "12.5"}}).frame_rate(), (FrameRate{25, 2}));
  EXPECT_EQ(with({}, {{"fps", "29.97"}, {"duration", "2"}}).frame_count(), 60);
  EXPECT_THAT(refusal([] { with({}, {{"fps", "30/0"}}); }), HasSubstr("fps: expected"));
}

TEST(Recipe, CopiesAreIndependentAndFailuresChangeNothing) {
  const Recipe original = with({}, {{"seed", "7"}});
  Recipe copy = original;
  copy.set("seed", "8");
  EXPECT_THROW(copy.set("seed", "-1"), Error);
  EXPECT_EQ(original.get("seed"), "7");
  EXPECT_EQ(copy.get("seed"), "8");
}

}  // namespace
}  // namespace brazier::test
