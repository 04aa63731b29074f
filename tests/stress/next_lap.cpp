// next_lap RECIPE: fails unless the frame after a loop's last is its first, or a warning says that it will not be.
// No file can show that, since it ends a frame too soon.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include "brazier/fire.h"
#include "brazier/load.h"

namespace {

std::vector<std::uint8_t> painted(brazier::Fire& fire) {
  std::vector<std::uint8_t> rgba(std::size_t{4} * fire.size().width * fire.size().height);
  fire.paint(rgba);
  return rgba;
}

bool says_so(const std::string& warning) {
  return warning.find("does not close") != std::string::npos || warning.find("does not divide") != std::string::npos;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) return 2;
  const brazier::Scene scene = brazier::load_scene(brazier::load_recipe(arguments[1]));
  brazier::Fire fire{scene.recipe, scene.fuel};
  if (std::ranges::any_of(fire.warnings(), says_so) || std::ranges::any_of(scene.warnings, says_so)) return 0;
  const std::vector<std::uint8_t> first = painted(fire);
  for (int frame = 0; frame < scene.recipe.frame_count(); ++frame)
    fire.advance(1 / scene.recipe.frame_rate().per_second());
  if (painted(fire) == first) return 0;
  std::cerr << "the loop does not close, and no warning says so\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
