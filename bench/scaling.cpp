// What ten times the work costs, and what it costs to put layers together.

#include <array>

#include "brazier/export.h"
#include "race.h"

namespace brazier::bench {
namespace {

void render(const Recipe& recipe, const char* format) {
  ExportOptions options;
  options.threads = 1;
  export_fire(recipe, std::array{Output{"/dev/null", format}}, options);
}

void scale(std::string_view work, std::string_view toml, std::string_view key, std::string_view small,
           std::string_view large) {
  const auto seconds_at = [&](std::string_view value) {
    Recipe recipe = Recipe::parse(toml);
    recipe.set(key, value);
    const Work whole = [&] { render(recipe, "apng"); };
    return std::min({best_seconds(whole), best_seconds(whole), best_seconds(whole)});
  };
  fmt::print("| ten times the {} | {:.1f} times the time |\n", work, seconds_at(large) / seconds_at(small));
}

/// Gusts to and fro, over two seconds.
std::string keyframes(int count) {
  std::string list;
  for (int i = 0; i < count; ++i) list += fmt::format("[{}, {}], ", 2.0 * i / count, i % 2 * 0.2);
  return '[' + list + ']';
}

/// Bare frames, since encoding one file would cost the layers less than encoding four.
void race_layers() {
  std::array recipes{Recipe::preset("smoke"), Recipe::preset("campfire"), Recipe::preset("torch"),
                     Recipe::preset("spirit")};
  for (Recipe& recipe : recipes) {
    recipe.set("size", "[512, 512]");
    recipe.set("duration", "2");
    recipe.set("fps", "30");
  }
  race(
      "four layers, 512x512", "the four rendered alone", [&] { render(Recipe::stack(recipes), "rgba"); },
      [&] {
        for (const Recipe& recipe : recipes) render(recipe, "rgba");
      });
}

/// A drum twice a second, as a WAV of 16 bits.
std::string drums(int seconds) {
  constexpr int rate = 44100;
  const int count = rate * seconds;
  std::string file = "RIFF";
  const auto add = [&](int number, int bytes) {
    for (int i = 0; i < bytes; ++i) file += static_cast<char>(number >> 8 * i);
  };
  add(36 + 2 * count, 4);
  file += "WAVEfmt ";
  for (const int word : {16, 0x10001, rate, 2 * rate, 0x100002}) add(word, 4);
  file += "data";
  add(2 * count, 4);
  for (int i = 0; i < count; ++i) add(i % (rate / 2) < rate / 10 ? 40 * (i % 600 - 300) : 0, 2);
  return file;
}

/// On a small canvas, so that the frames hide little of what the sound costs.
void scale_sound() {
  const Recipe recipe =
      Recipe::preset("beat").with(std::array{Setting{"size", "64x36"}, Setting{"sound", "drums.wav"}});
  const auto seconds_for = [&](int length) {
    ExportOptions options;
    options.threads = 1;
    options.read = [file = drums(length)](const std::string& /*name*/, std::size_t /*max_bytes*/) { return file; };
    return best_seconds([&] { export_fire(recipe, std::array{Output{"/dev/null", "rgba"}}, options); });
  };
  fmt::print("| ten times the sound | {:.1f} times the time |\n", seconds_for(60) / seconds_for(6));
}

constexpr std::string_view pot = R"(
size = [512, 512]
layers = ["fire", "pot"]
layer.pot = { engine = "none", solid = true, fuel = { shape = "disc", position = [0.5, 0.5], size = [0.3, 0.3] } }
)";

void run() {
  race_layers();
  scale("pixels: `flow`", "", "size", "[360, 360]", "[1138, 1138]");
  scale("pixels and cells: `flow`", "cell = 1\ntile = true", "size", "[800, 256]", "[8000, 256]");
  scale("pixels and cells: `noise`", "engine = 'noise'\ncell = 1", "size", "[360, 360]", "[1138, 1138]");
  scale("pixels and cells: `heat`", "engine = 'heat'\ncell = 1", "size", "[360, 360]", "[1138, 1138]");
  scale("pixels: `volume`", "engine = 'volume'\nduration = 1", "size", "[360, 360]", "[1138, 1138]");
  scale("frames: `flow`", "", "duration", "4", "40");
  scale("layers", "glow.strength = 0.3", "layers", "a", "a, b, c, d, e, f, g, h, i, j");
  scale("keyframes", "", "animate.wind", keyframes(20), keyframes(200));
  scale_sound();
  scale("sparks of a burst", "size = [640, 360]\nloop = false\nengine = 'none'\nfuel.shape = 'disc'", "sparks.burst",
        "500", "5000");
  scale("sparks with trails", "size = [640, 360]\nloop = false\nsparks.trail = 0.02", "sparks.burst", "50", "500");
  scale("sparks that bounce", pot, "layer.fire.sparks.burst", "500", "5000");
  scale("balls", "engine = 'metaball'\nsize = [360, 360]", "metaball.rate", "100", "1000");
}

}  // namespace
}  // namespace brazier::bench

int main() { brazier::bench::run(); }
