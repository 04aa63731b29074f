// Writes a burning word as a GIF and as an animated SVG, from one simulation.

#include <brazier/export.h>

#include <iostream>
#include <vector>

int main() {
  try {
    auto recipe = brazier::load_recipe("campfire");  // or a .toml file
    recipe.set("size", "[320, 160]");
    recipe.set_text("fuel.text", "Hello");
    const std::vector<brazier::Output> outputs{{"hello.gif"}, {"hello.svg"}};
    brazier::export_fire(recipe, outputs);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
