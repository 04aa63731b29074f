// Whole frames through the public API, beside the classic loop.

#include <cstring>

#include "brazier/catalog.h"
#include "brazier/fire.h"
#include "race.h"
#include "support/plain.h"
#include "target.h"

namespace brazier::bench {
namespace {

constexpr Size full_hd{1920, 1080};
constexpr std::size_t pixel_count = std::size_t{full_hd.width} * full_hd.height;

Recipe at_full_hd(std::string_view preset) {
  Recipe recipe = Recipe::preset(preset);
  recipe.set("size", fmt::format("[{}, {}]", full_hd.width, full_hd.height));
  recipe.set("loop", "false");
  return recipe;
}

plain::Bytes cells_of(Fire& fire) {
  plain::Bytes cells;
  for (const float heat : fire.field().heat) cells.push_back(static_cast<std::uint8_t>(std::lround(heat * 127)));
  return cells;
}

void run() {
  Recipe recipe = at_full_hd("applet");
  recipe.set("cell", "1");
  std::vector<Color> palette;
  for (const Stop& stop : palette_of(recipe)) palette.push_back(stop.color);
  std::vector<Color> theirs(pixel_count);
  std::vector<std::uint8_t> ours(sizeof(Color) * pixel_count);
  const auto next_frame_of = [&](Fire& fire) {
    fire.advance(1.0 / 30);
    fire.paint(ours);
  };

  Fire applet{recipe};
  plain::Bytes cells = cells_of(applet);
  const Work classic = [&] {
    plain::five_cell_step(cells.data(), full_hd.width, full_hd.height);
    plain::look_up(cells, palette.data(), theirs.data());
  };
  // The plain loop is spared the seeding: it is given ours.
  next_frame_of(applet);
  const std::ptrdiff_t seeded = std::ptrdiff_t{2} * full_hd.width;
  const plain::Bytes after = cells_of(applet);
  std::copy(after.end() - seeded, after.end(), cells.end() - seeded);
  classic();
  const std::string_view heat = "five-cell heat step and RGBA, 1080p";
  require_agreement(std::memcmp(ours.data(), theirs.data(), ours.size()) == 0, heat);

  plain::Bytes copy(pixel_count);
  race(
      on_target(heat), "the plain scalar loop", [&] { next_frame_of(applet); }, classic);
  race(
      on_target(heat), "memcpy and memset of the same bytes", [&] { next_frame_of(applet); },
      [&] {
        std::memcpy(copy.data(), cells.data(), pixel_count);
        std::memset(ours.data(), copy[pixel_count / 2], ours.size());
      });

  // Frames differ in cost, so each side does a second's worth.
  const auto thirty_times = [](const Work& work) {
    return [work] {
      for (int i = 0; i < 30; ++i) work();
    };
  };
  // A larger cell is a coarser field, enlarged. The plain loop has a cell for each pixel.
  Recipe flow = at_full_hd("campfire");
  for (const char* cell : {"3", "1"}) {
    flow.set("cell", cell);
    Fire campfire{flow};
    race(on_target(fmt::format("30 whole campfire frames with glow, 1080p, `cell = {}`", cell)),
         "the plain scalar heat loop", thirty_times([&] { next_frame_of(campfire); }), thirty_times(classic));
  }
}

}  // namespace
}  // namespace brazier::bench

int main() { brazier::bench::on_best_targets(brazier::bench::run); }
