// Random scenes, with layers, keyframes and fuel that moves, all the way to their files.

#include <librsvg/rsvg.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "brazier/export.h"
#include "io/media/system_media.h"
#include "io/read/moving_picture.h"
#include "io/read/owned.h"
#include "support/fires.h"
#include "support/live.h"
#include "support/recipe_dice.h"
#include "support/scratch_folder.h"

namespace brazier::test {
namespace {

class AnyScene : public testing::TestWithParam<int> {
 protected:
  /// Draws until the keys suit each other. A refusal must name its key.
  void SetUp() override {
    if (dice.below(3) == 0) fuel = walking_torch();
    for (int refusals = 0; !fire; ++refusals) {
      ASSERT_LT(refusals, 50);
      recipe = drawn();
      try {
        fire.emplace(recipe, fuel);
      } catch (const Error& error) {
        ASSERT_THAT(error.what(), testing::HasSubstr(find_key(error.key()).name)) << recipe.to_toml();
      }
    }
  }

  Recipe drawn() {
    Recipe scene;
    dice.set_keys(scene, 8);
    for (const Key& key : keys()) dice.set_keyframes(scene, key, 16, 0.4, "");
    scene.set("engine", dice.one_of(burning_engines()));
    scene.set("size", dice.one_of(std::array{"[40, 40]", "[67, 21]", "[16, 50]"}));
    scene.set("fps", dice.one_of(std::array{"10", "20", "30"}));
    scene.set("duration", "0.6");
    scene.set("start", "0");
    scene.set("volume.quality", "draft");
    const bool ends = dice.below(4) == 0;
    for (const char* key : {"burn.ignite", "burn.die"}) scene.set(key, ends ? "0.2" : "0");
    if (!ends) scene.reset("volume.blast");
    scene.set("layers", dice.one_of(std::array{"[]", "[]", "a, b", "a, b, c"}));
    for (const std::string& layer : scene.layers()) {
      const std::string scope = "layer." + layer + '.';
      dice.set_keys(scene, 16, scope);
      for (const Key& key : keys()) dice.set_keyframes(scene, key, 16, 0.4, scope);
      scene.set(scope + "engine", dice.one_of(engines()).name);
      for (const char* key : {"burn.ignite", "burn.die", "volume.blast", "volume.quality"}) scene.reset(scope + key);
      scene.set(scope + "start", ends ? "0.1" : "0");
    }
    // At their ends these make a run-in take seconds, and any_recipe_test.cpp has those ends.
    for (const std::string& scope : scopes_of(scene)) {
      if (!ends) scene.reset(scope + "end");
      scene.set(scope + "heat.rows", std::to_string(4 + dice.below(80)));
      for (const char* key : {"flow.tongues", "flow.speed", "volume.speed"}) {
        scene.reset(scope + key);
        if (find_key(key).animates) scene.reset(scope + "animate." + key);
      }
    }
    if (dice.below(4) != 0) bring_into_view(scene);
    steer(scene, ends);
    is_loop = !ends && scene.get("loop") == "true";
    return scene;
  }

  /// Left to the dice, these would seldom meet, or be within their limits.
  void steer(Recipe& scene, bool ends) {
    for (const std::string& scope : scopes_of(scene)) {
      const auto sometimes = [&](const char* key, const char* value) {
        if (dice.below(3) == 0) scene.set(scope + key, value);
      };
      for (const char* key : {"sparks.burst", "sparks.trail"}) scene.reset(scope + key);
      sometimes("sparks.burst", "7");
      sometimes("sparks.trail", "0.06");
      sometimes("swirl", "0.7");
      if (!scope.empty()) sometimes("solid", "true");
      if (!ends || dice.below(3) == 0) continue;
      scene.set(scope + "burn.from", "path");
      sometimes("fuel.shape", "wave");
      sometimes("burn.reveal", "true");
      sometimes("burn.consume", "true");
    }
  }

  static std::vector<std::string> scopes_of(const Recipe& scene) {
    std::vector<std::string> scopes{""};
    for (const std::string& layer : scene.layers()) scopes.push_back("layer." + layer + '.');
    return scopes;
  }

  /// Left to the dice, most fuel is off the canvas or too small to see.
  static void bring_into_view(Recipe& scene) {
    for (const std::string& scope : scopes_of(scene)) {
      for (const char* key : {"fuel.size", "fuel.pivot", "fuel.scale", "animate.fuel.scale"}) scene.reset(scope + key);
      scene.set(scope + "animate.fuel.position", "[[0, [0.3, 0.8]], [0.3, [0.7, 0.6]]]");
    }
  }

  static Fuel walking_torch() {
    Fuel torch = torch_at(0.3);
    torch.footage = {{0.1, 0.2, 0.3}, [](int index, Fuel& picture) { place_torch(picture, 0.3 + 0.2 * index); }};
    return torch;
  }

  RecipeDice dice{GetParam()};
  ScratchFolder scratch;
  Recipe recipe;
  Fuel fuel;
  std::optional<Fire> fire;
  bool is_loop = false;
};

INSTANTIATE_TEST_SUITE_P(Seeded, AnyScene, testing::Range(0, seed_count(15)));

/// The size and the seconds of a picture file, as libpng, giflib or libwebp decodes it.
std::pair<Size, double> decoded(const std::string& path) {
  std::vector<std::string> warnings;
  const auto picture = open_bitmap_file(read_file(path, 1 << 26), path, system_media(), warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  const Size size = picture->frame(0)->size();
  double seconds = 0;
  for (int index = 0; picture->frame(index) != nullptr; ++index) seconds += picture->seconds().value_or(0);
  return {size, seconds};
}

TEST_P(AnyScene, ClosesItsLoopOrSaysSoAndMakesWholeFiles) {
  SCOPED_TRACE(recipe.to_toml());
  const std::vector<Color> first = pixels_of(*fire);
  if (is_loop && !testing::Value(fire->warnings(), testing::Contains(testing::HasSubstr("does not close")))) {
    for (int frame = 0; frame < recipe.frame_count(); ++frame) fire->advance(1 / recipe.frame_rate().per_second());
    EXPECT_TRUE(same(pixels_of(*fire), first));
  }

  const auto named = [&](const char* name) { return Output{(scratch.path / name).string()}; };
  const std::array outputs{named(dice.one_of(std::array{"f.gif", "f.apng", "f.webp"})), named("f.json"),
                           named("f.svg")};
  ExportOptions options;
  options.fuel = fuel;
  export_fire(recipe, outputs, options);

  const auto [size, seconds] = decoded(outputs[0].path);
  EXPECT_EQ(size, recipe.size());
  EXPECT_NEAR(seconds, 0.6, 0.011);
  EXPECT_EQ(nlohmann::json::parse(read_file(outputs[1].path, 1 << 26))["w"], size.width);
  const Owned<RsvgHandle, g_object_unref> svg{rsvg_handle_new_from_file(outputs[2].path.c_str(), nullptr)};
  EXPECT_NE(svg, nullptr);
}

}  // namespace
}  // namespace brazier::test
