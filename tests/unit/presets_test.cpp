#include <fmt/format.h>

#include <cmath>

#include "brazier/catalog.h"
#include "brazier/load.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  for (const Preset& preset : presets()) names.emplace_back(preset.name);
  return names;
}

class EveryPreset : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Each, EveryPreset, testing::ValuesIn(preset_names()), [](const auto& info) {
  std::string name = info.param;
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

/// The most opaque pixel on each edge: top, left, right, bottom.
std::array<int, 4> edge_alphas(const std::vector<Color>& pixels, Size size) {
  std::array<int, 4> alphas{};
  const auto see = [&](int edge, int index) { alphas[edge] = std::max<int>(alphas[edge], pixels[index].a); };
  for (int x = 0; x < size.width; ++x) {
    see(0, x);
    see(3, (size.height - 1) * size.width + x);
  }
  for (int y = 0; y < size.height; ++y) {
    see(1, y * size.width);
    see(2, (y + 1) * size.width - 1);
  }
  return alphas;
}

/// The heat; or where there is smoke alone, how much it covers.
std::vector<float> substance_of(Fire& fire, const Recipe& recipe) {
  if (recipe.get("volume.brightness") != "0") return heat_of(fire);
  std::vector<float> cover;
  for (const Color color : pixels_of(fire)) cover.push_back(static_cast<float>(color.a) / 255);
  return cover;
}

TEST_P(EveryPreset, IsInAGroupOfTheGallery) {
  EXPECT_THAT(find_preset(GetParam()).group, testing::AnyOf("Realistic", "Stylised", "Cartoon and vector", "Pixel art",
                                                            "Titles and transitions", "The classics"));
}

TEST_P(EveryPreset, LoopsExactlyAndStaysInsideItsCanvas) {
  Recipe preset = Recipe::preset(GetParam());
  // Recipes are the same fire at any size, and those made for video would take minutes here.
  if (const auto [width, height] = preset.size(); height > 320)
    preset.set("size", fmt::format("[{}, {}]", width * 180 / height, 180));
  if (const auto [width, height] = preset.size();
      preset.get("engine") == "\"volume\"" && preset.get("cell") == "\"auto\"")
    preset.set("size", fmt::format("[{}, {}]", width * 48 / height, 48));
  const Scene scene = load_scene(preset);
  const Recipe& recipe = scene.recipe;
  Fire fire{recipe, scene.fuel};
  EXPECT_TRUE(fire.warnings().empty());
  const std::vector<float> first = substance_of(fire, recipe);
  const std::vector<Color> first_pixels = pixels_of(fire);
  const bool fills_canvas =
      recipe.get("background") != "\"none\"" || recipe.get("paint.fade") == "0" || recipe.get("overflow") == "true";
  const bool stands_on_bottom = recipe.get("engine") == "\"heat\"" || recipe.get("engine") == "\"noise\"";
  const std::size_t clear_edges = fills_canvas ? 0 : recipe.get("tile") == "true" ? 1 : stands_on_bottom ? 3 : 4;

  std::vector<double> changes;
  std::vector<float> last = first;
  for (int frame = 1; frame <= recipe.frame_count(); ++frame) {
    // Advancing, not seeking, so that a loop has to come round by itself.
    fire.advance(1 / recipe.frame_rate().per_second());
    const std::vector<float> heat = substance_of(fire, recipe);
    double& change = changes.emplace_back();
    for (std::size_t i = 0; i < heat.size(); i += 7) change += std::abs(heat[i] - last[i]);
    last = heat;
    const std::array alphas = edge_alphas(pixels_of(fire), fire.size());
    for (std::size_t edge = 0; edge < clear_edges; ++edge)
      ASSERT_EQ(alphas[edge], 0) << "frame " << frame << ", edge " << edge;
  }
  if (recipe.get("loop") == "false") return;
  EXPECT_TRUE(same(last, first));
  EXPECT_TRUE(same(pixels_of(fire), first_pixels));
  EXPECT_GT(*std::max_element(first.begin(), first.end()), 0.3);
  // The step across the loop point is like any other: neither a jump nor a doubled frame.
  const auto [least, most] = std::minmax_element(changes.begin(), changes.end() - 1);
  EXPECT_LT(changes.back(), 1.2 * *most);
  EXPECT_GT(changes.back(), 0.8 * *least);
}

}  // namespace
}  // namespace brazier::test
