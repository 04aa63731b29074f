// A whole frame of the volume engine: beside the classic loop, on two threads, steered, and in memory.

#include <sys/resource.h>

#include <array>
#include <chrono>

#include "brazier/export.h"
#include "brazier/fire.h"
#include "race.h"
#include "support/plain.h"

namespace brazier::bench {
namespace {

void race_frame() {
  constexpr Size full_hd{1920, 1080};
  constexpr int frames = 10;
  plain::Bytes cells(std::size_t{full_hd.width} * full_hd.height, 100);
  const std::vector<Color> palette(256);
  std::vector<Color> theirs(cells.size());
  const Recipe recipe = Recipe::preset("bonfire");
  Fire fire{recipe};
  std::vector<std::uint8_t> ours(sizeof(Color) * fire.size().width * fire.size().height);
  // Frames differ, so the best of single ones would flatter us.
  const Work some_frames = [&] {
    for (int frame = 0; frame < frames; ++frame) {
      fire.advance(1.0 / 30);
      fire.paint(ours);
    }
  };
  const Work classic = [&] {
    plain::five_cell_step(cells.data(), full_hd.width, full_hd.height);
    plain::look_up(cells, palette.data(), theirs.data());
  };
  fire.paint(ours);
  const int rounds = recipe.frame_count() / frames;
  double our_mean = 0;
  double their_mean = 0;
  for (int round = 0; round < rounds; ++round) {
    our_mean += best_seconds(some_frames) / frames / rounds;
    their_mean += best_seconds(classic) / rounds;
  }
  print_row("a whole `bonfire` frame, 512x512", "the plain 1080p heat loop", our_mean, their_mean);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("| `bonfire` at 512x512, peak memory | {} MB |\n", usage.ru_maxrss / 1024);
}

/// Both sides have the same layers, so that only the steering differs.
void race_steering() {
  Recipe base = Recipe::preset("bonfire");
  base.set("layers", R"(["fire", "pot"])");
  base.set("layer.pot.engine", "none");
  base.set("layer.pot.sparks.rate", "0");
  base.set("layer.pot.fuel.shape", "disc");
  base.set("layer.pot.fuel.size", "[0.2, 0.2]");
  base.set("layer.pot.animate.fuel.position", "[[0, [0.4, 0.55]], [1.5, [0.6, 0.55]]]");
  const auto seconds_for = [](const Recipe& recipe) {
    Fire fire{recipe};
    std::vector<std::uint8_t> pixels(sizeof(Color) * fire.size().width * fire.size().height);
    fire.paint(pixels);
    return best_seconds([&] {
      for (int frame = 0; frame < 30; ++frame) {
        fire.advance(1.0 / 30);
        fire.paint(pixels);
      }
    });
  };
  const double unsteered = seconds_for(base);
  for (const auto& [name, key, value] :
       {std::array{"a second of `bonfire` round a moving solid", "layer.pot.solid", "true"},
        std::array{"a second of `bonfire` in a swirl", "layer.fire.swirl", "0.5"}}) {
    Recipe steered = base;
    steered.set(key, value);
    print_row(name, "the same, unsteered", seconds_for(steered), unsteered);
  }
}

void race_threads() {
  const auto seconds_on = [](int threads) {
    ExportOptions options;
    options.threads = threads;
    const auto start = std::chrono::steady_clock::now();
    export_fire(Recipe::preset("bonfire"), std::array{Output{"/dev/null", "rgba"}}, options);
    return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
  };
  print_row("all of `bonfire`, two threads", "one thread", seconds_on(2), seconds_on(1));
}

}  // namespace
}  // namespace brazier::bench

int main() {
  brazier::bench::race_frame();
  brazier::bench::race_steering();
  brazier::bench::race_threads();
}
