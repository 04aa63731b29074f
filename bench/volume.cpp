// A whole frame of the volume engine: beside the classic loop, on two threads, steered, and in memory.

#include <sys/resource.h>

#include <array>
#include <chrono>
#include <ctime>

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
  std::vector<std::uint8_t> pixels(sizeof(Color) * base.size().width * base.size().height);
  const auto steered = [&](const char* key, const char* value) {
    Recipe recipe = base;
    recipe.set(key, value);
    return Fire{recipe};
  };
  std::array fires{Fire{base}, steered("layer.pot.solid", "true"), steered("layer.fire.swirl", "0.5")};
  std::array<double, 3> seconds{};
  for (Fire& fire : fires) fire.paint(pixels);
  // The fires take turns at each frame, so that a slow spell of the machine falls on all three.
  for (int frame = 0; frame < base.frame_count(); ++frame) {
    for (std::size_t i = 0; i < fires.size(); ++i) {
      const std::clock_t start = std::clock();
      fires[i].advance(1.0 / 30);
      fires[i].paint(pixels);
      seconds[i] += static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / base.frame_count();
    }
  }
  print_row("a `bonfire` frame round a moving solid", "the same, unsteered", seconds[1], seconds[0]);
  print_row("a `bonfire` frame in a swirl", "the same, unsteered", seconds[2], seconds[0]);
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
