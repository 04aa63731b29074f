#include <gmock/gmock.h>

#include <fstream>
#include <map>

#include "brazier/catalog.h"
#include "brazier/error.h"
#include "brazier/export.h"
#include "brazier/load.h"
#include "io/read/resample.h"
#include "io/read/scene_loader.h"
#include "support/scratch_folder.h"

namespace brazier {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

TEST(LoadScene, TakesEveryFileFromTheReader) {
  const std::map<std::string, std::string> files{
      {"up/colors.hex", "102030\n405060\n"},
      {"up/face.ttf", read_file("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", 1 << 24)},
      {"up/dot.svg",
       R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="4" height="4"/></svg>)"}};
  std::vector<std::string> asked;
  const FileReader read = [&](const std::string& name, std::size_t) { return files.at(asked.emplace_back(name)); };

  Recipe recipe = Recipe::parse("paint.palette = 'up/colors.hex'\nfuel.font = 'up/face.ttf'\nfuel.text = 'A'");
  const Scene scene = load_scene(recipe, read);
  EXPECT_EQ(palette_of(scene.recipe).back().color, (Color{0x40, 0x50, 0x60, 255}));
  EXPECT_THAT(scene.fuel.mask, testing::Contains(255));
  recipe.set("fuel.image", "up/dot.svg");
  EXPECT_THAT(load_scene(recipe, read).fuel.mask, testing::Contains(255));
  EXPECT_THAT(asked, ElementsAre("up/colors.hex", "up/face.ttf", "up/colors.hex", "up/dot.svg"));
}

/// A BMP of two pixels, of which one is white and the other black.
std::string two_pixels(bool left_is_white) {
  using namespace std::string_literals;
  const std::string header = "BM\x22\0\0\0\0\0\0\0\x1A\0\0\0\x0C\0\0\0\2\0\1\0\1\0\x18\0"s;
  return header + (left_is_white ? "\xFF\xFF\xFF\0\0\0\0\0"s : "\0\0\0\xFF\xFF\xFF\0\0"s);
}

FileReader reader_of(std::map<std::string, std::string> files) {
  return [files = std::move(files)](const std::string& name, std::size_t) {
    if (!files.contains(name)) throw Error{"no " + name};
    return files.at(name);
  };
}

Recipe two_pixel_recipe(const std::string& image) {
  Recipe recipe = Recipe::parse("size = [2, 1]\nfps = 10\nfuel.fit = 'cover'\nfuel.channel = 'light'");
  recipe.set_text("fuel.image", image);
  return recipe;
}

TEST(LoadScene, NumberedFramesOutliveTheirReaderAndPlayInAnyOrder) {
  const Scene scene =
      load_scene(two_pixel_recipe("f%d.bmp"), reader_of({{"f7.bmp", two_pixels(true)}, {"f8.bmp", two_pixels(false)}}));
  EXPECT_THAT(scene.files, ElementsAre("f7.bmp", "f8.bmp"));
  EXPECT_THAT(scene.fuel.footage.ends, ElementsAre(DoubleEq(0.1), DoubleEq(0.2)));
  Fuel picture;
  scene.fuel.footage.read(1, picture);
  EXPECT_THAT(picture.mask, ElementsAre(0, 255));
  scene.fuel.footage.read(0, picture);
  EXPECT_THAT(picture.mask, ElementsAre(255, 0));
}

TEST(LoadScene, NumberedFramesThatAreRepaintedAfterLoadingAreAnError) {
  const test::ScratchFolder scratch;
  const std::string start = (scratch.path / "repainted-").string();
  const auto paint = [&](const char* number, const std::string& bytes) {
    std::ofstream{start + number + ".bmp", std::ios::binary} << bytes;
  };
  for (const char* number : {"1", "2"}) paint(number, two_pixels(true));
  const Scene scene = load_scene(two_pixel_recipe(start + "%d.bmp"));
  paint("2", two_pixels(false) + "longer");
  Fuel picture;
  EXPECT_THAT([&] { scene.fuel.footage.read(1, picture); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("changed")));
}

TEST(LoadScene, ListsTheAnimationsOfAnAtlas) {
  const FileSource files{reader_of({{"a.sheet.json", R"({"frames": {"run1": {}, "run2": {}, "hop1": {}}})"}})};
  EXPECT_THAT(animations_of(two_pixel_recipe("a.sheet.png"), files), ElementsAre("run", "hop"));
  EXPECT_THAT(animations_of(two_pixel_recipe("gone.json"), files), testing::IsEmpty());
}

TEST(Resample, AveragesAreasAndNeverBleedsTheColourOfAClearPixel) {
  Bitmap picture{Size{3, 1}};
  std::copy_n(std::vector<Color>{{0, 0, 90, 255}, {0, 0, 180, 255}, {255, 0, 0, 0}}.begin(), 3,
              picture.pixels().begin());
  const Bitmap shrunk = resized(picture.view(), {2, 1});
  EXPECT_EQ(shrunk.at(0, 0), (Color{0, 0, 120, 255}));
  EXPECT_EQ(shrunk.at(1, 0), (Color{0, 0, 180, 85}));
  const Bitmap enlarged = resized(picture.view(), {6, 2});
  EXPECT_EQ(enlarged.at(0, 0), (Color{0, 0, 90, 255}));
  EXPECT_EQ(enlarged.at(4, 1), (Color{0, 0, 180, 64}));
}

TEST(LoadScene, AVideoComesFromTheReaderToo) {
  const std::string video =
      "YUV4MPEG2 W2 H1 F5:1 Cmono XCOLORRANGE=FULL\nFRAME\n\xFF\1"
      "FRAME\n\1\xFF";
  const Scene scene = load_scene(two_pixel_recipe("not on disk.y4m"), reader_of({{"not on disk.y4m", video}}));
  EXPECT_THAT(scene.fuel.footage.ends, ElementsAre(DoubleEq(0.2), DoubleEq(0.4)));
  Fuel picture;
  scene.fuel.footage.read(1, picture);
  EXPECT_THAT(picture.mask, ElementsAre(testing::Lt(3), 255));
}

TEST(LoadScene, CanBeStoppedBetweenFrames) {
  Recipe recipe = two_pixel_recipe("sheet.bmp");
  recipe.set("fuel.grid", "[2, 1]");
  const auto stop_at_third = [checks = 0]() mutable {
    if (++checks == 3) throw Cancelled{};
  };
  EXPECT_THROW(static_cast<void>(load_scene(recipe, reader_of({{"sheet.bmp", two_pixels(true)}}), stop_at_third)),
               Cancelled);
}

}  // namespace
}  // namespace brazier
