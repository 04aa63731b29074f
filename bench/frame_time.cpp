// The native side of bench/wasm.js. It prints the processor time of a preset's frame at 512x512, in milliseconds.

#include <fmt/format.h>

#include <ctime>
#include <string>
#include <vector>

#include "brazier/fire.h"

int main(int count, char** arguments) {
  if (count != 3) return fmt::print(stderr, "usage: frame_time PRESET FRAMES\n"), 2;
  brazier::Recipe recipe = brazier::Recipe::preset(arguments[1]);
  recipe.set("size", "[512, 512]");
  recipe.set("loop", "false");
  brazier::Fire fire{recipe};
  std::vector<std::uint8_t> pixels(std::size_t{4} * 512 * 512);
  const int frames = std::stoi(arguments[2]);
  const std::clock_t start = std::clock();
  for (int frame = 1; frame <= frames; ++frame) {
    fire.seek(frame);
    fire.paint(pixels);
  }
  fmt::print("{}\n", 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames);
}
