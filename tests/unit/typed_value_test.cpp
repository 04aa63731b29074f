#include <tuple>

#include "core/color/color_math.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using Case = std::tuple<const char*, const char*, const char*>;

std::string typing_refusal(const char* key, const char* text) {
  return refusal([&] { Recipe{}.set(key, text); });
}

TEST(TypedValue, IsWhatThePersonMeant) {
  for (const auto& [key, typed, meant] : std::initializer_list<Case>{
           {"size", "512*256", "[512, 256]"},
           {"size", "512×256", "[512, 256]"},
           {"size", " 512 X 256 px", "[512, 256]"},
           {"size", "512,256", "[512, 256]"},
           {"size", "512 256", "[512, 256]"},
           {"size", "064", "[64, 64]"},
           {"size", "720P", "[1280, 720]"},
           {"size", "4K", "[3840, 2160]"},
           {"ass.video_size", "Full HD", "[1920, 1080]"},
           {"ass.video_size", "Auto", "\"auto\""},
           {"duration", "2s", "2"},
           {"duration", "0,5", "0.5"},
           {"duration", "0,125 s", "0.125"},
           {"duration", "500ms", "0.5"},
           {"duration", "1.5 min", "90"},
           {"duration", "1:30", "90"},
           {"ass.start", "0:01:23.50", "83.5"},
           {"fps", "30fps", "30"},
           {"fps", "29,97", "29.97"},
           {"fps", "23,976", "23.976"},
           {"fps", "30000/1001 FPS", "\"30000/1001\""},
           {"seed", "007", "7"},
           {"wind", "-.5", "-0.5"},
           {"flow.height", "40%", "0.4"},
           {"flow.direction", "−30°", "-30"},
           {"cell", "4px", "4"},
           {"tile", "Yes", "true"},
           {"loop", "0", "false"},
           {"fuel.position", "0.5,0.25", "[0.5, 0.25]"},
           {"fuel.position", "(50%, .25)", "[0.5, 0.25]"},
           {"fuel.position", "0,5;0,25", "[0.5, 0.25]"},
           {"paint.levels", "0.1,0.4", "[0.1, 0.4]"},
           {"paint.levels", "0.1", "[0.1]"},
           {"paint.palette", "red,yellow", R"(["red", "yellow"])"},
           {"paint.palette", "[#f00, rgba(9, 9, 9, 0.5)]", R"x(["#f00", "rgba(9, 9, 9, 0.5)"])x"},
           {"paint.palette", "blue", "\"blue\""},
           {"paint.palette", "red, hot.gpl", "\"red, hot.gpl\""},
           {"paint.colors", "red", R"(["red"])"},
           {"background", "255,136,0", "\"rgb(255,136,0)\""},
           {"fuel.text", "1,000s", "\"1,000s\""},
       }) {
    Recipe recipe;
    recipe.set(key, typed);
    EXPECT_EQ(recipe.get(key), meant) << key << '=' << typed;
  }
}

TEST(TypedValue, TwoMeaningsOrNoneAreRefused) {
  for (const auto& [key, typed, cause] : std::initializer_list<Case>{
           {"size", "2K", "2048x1080 or 2560x1440"},
           {"size", "8193x16", "expected WIDTHxHEIGHT in pixels, each from 1 to 8192"},
           {"size", "512x", "WIDTHxHEIGHT"},
           {"size", "16:9", "WIDTHxHEIGHT"},
           {"size", "1,920", "WIDTHxHEIGHT"},
           {"size", "1x2x3", "WIDTHxHEIGHT"},
           {"duration", "1,500", "may be 1.5 or 1500"},
           {"duration", "60 frames", "expected a number"},
           {"duration", "1:75", "expected a number"},
           {"wind", "2s", "expected a number"},
           {"seed", "1,5", "expected a whole number"},
           {"paint.palette", "red,yelow", "item 2 is \"yelow\""},
           {"background", "rgb(256,0,0)", "expected a colour"},
       }) {
    EXPECT_THAT(typing_refusal(key, typed), HasSubstr(cause)) << key << '=' << typed;
  }
}

TEST(TypedValue, ColoursAreAsInCss) {
  for (const auto& [typed, hex] : std::initializer_list<std::pair<const char*, const char*>>{
           {"rgb(255,136,0)", "#ff8800ff"},
           {"RGBA(255, 136, 0, 0.5)", "#ff880080"},
           {"rgb(100% 0% 20% / 20%)", "#ff003333"},
           {"hsl(32, 100%, 50%)", "#ff8800ff"},
           {"hsla(-90deg 50% 40% / .2)", "#66339933"},
           {"RebeccaPurple", "#663399ff"},
           {"red", "#ff0000ff"},
           {"0xFF8800", "#ff8800ff"},
           {"none", "#00000000"},
       }) {
    EXPECT_EQ(to_hex(parse_color(typed).value_or(Color{1, 2, 3, 4})), hex) << typed;
  }
  for (const char* text : {"", "rgb(1,2)", "rgb(1,2,3", "rgb(1,2,3,4)", "lab(1 2 3)", "dark", "red#ff0000 rosybrown"})
    EXPECT_FALSE(parse_color(text)) << text;
}

TEST(TypedValue, ANameIsGuessedOnlyIfItIsNear) {
  for (const auto& [typed, meant] : std::initializer_list<std::pair<const char*, const char*>>{
           {"wnid", "wind"},
           {"flow_height", "flow.height"},
           {"flow.turb", "flow.turbulence"},
           {"glow.colour", "glow.color"},
           {"flow.cooling", "heat.cooling"},
           {"flow.wind", "wind"},
           {"sheet.pad", "sheet.padding"},
       }) {
    EXPECT_THAT(typing_refusal(typed, "1"), HasSubstr(std::string{"did you mean \""} + meant + '"'));
  }
  for (const std::string& message :
       {typing_refusal("steam.volume", "1"), typing_refusal("flow.hue", "1"), typing_refusal("", "1"),
        typing_refusal("sparks.color", "red"), typing_refusal("sparks.speed", "1"),
        typing_refusal("paint.palette", "zebra"), typing_refusal("noise.formula", "q"),
        refusal([] { static_cast<void>(Recipe::preset("xylophone")); })}) {
    EXPECT_THAT(message, Not(HasSubstr("did you mean")));
    EXPECT_THAT(message, testing::AnyOf(HasSubstr("lists them"), HasSubstr("expected")));
  }
}

}  // namespace
}  // namespace brazier::test
