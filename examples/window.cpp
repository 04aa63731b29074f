// Draw fire with the mouse. Left and Right change the preset, and Escape quits.

#include <SDL.h>
#include <brazier/catalog.h>
#include <brazier/fire.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

constexpr int width = 800;
constexpr int height = 450;

brazier::Fire light(std::string_view preset, const brazier::Fuel& fuel) {
  auto recipe = brazier::Recipe::preset(preset);
  recipe.set("size", "[" + std::to_string(width) + ", " + std::to_string(height) + "]");
  recipe.set("loop", "false");
  recipe.set("fuel.draw", "none");
  recipe.reset("burn.die");
  return {recipe, fuel};
}

// Stamps a disc all along the mouse's last move, so that a fast stroke has no gaps.
void draw_stroke(brazier::Fuel& fuel, const SDL_MouseMotionEvent& move) {
  constexpr int radius = 16;
  const int steps = std::max({1, std::abs(move.xrel), std::abs(move.yrel)});
  for (int step = 0; step <= steps; ++step) {
    const SDL_Point at{move.x - move.xrel * step / steps, move.y - move.yrel * step / steps};
    for (int y = std::max(0, at.y - radius); y < std::min(height, at.y + radius); ++y) {
      for (int x = std::max(0, at.x - radius); x < std::min(width, at.x + radius); ++x) {
        if (std::hypot(x - at.x, y - at.y) < radius) fuel.mask[y * width + x] = 255;
      }
    }
  }
}

int main(int /*argc*/, char** /*argv*/) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0) {
    SDL_Log("%s", SDL_GetError());
    return 1;
  }
  SDL_Texture* texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height);
  SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);

  const auto presets = brazier::presets();
  std::size_t chosen = &brazier::find_preset("campfire") - presets.data();
  brazier::Fuel fuel{width, height, std::vector<std::uint8_t>(std::size_t{width} * height), {}};
  std::vector<std::uint8_t> rgba(4 * fuel.mask.size());
  brazier::Fire fire = light(presets[chosen].name, fuel);
  SDL_SetWindowTitle(window, "campfire");
  SDL_MouseMotionEvent mouse{};
  mouse.x = width / 2;
  mouse.y = height * 3 / 4;

  bool running = true;
  for (Uint64 before = SDL_GetTicks64(); running; SDL_Delay(1)) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
      if (event.type == SDL_QUIT || key == SDLK_ESCAPE) running = false;
      if (event.type == SDL_MOUSEMOTION) draw_stroke(fuel, mouse = event.motion);
      if (key != SDLK_LEFT && key != SDLK_RIGHT) continue;
      chosen = (chosen + (key == SDLK_RIGHT ? 1 : presets.size() - 1)) % presets.size();
      fire = light(presets[chosen].name, fuel);
      SDL_SetWindowTitle(window, std::string{presets[chosen].name}.c_str());
    }
    mouse.xrel = mouse.yrel = 0;
    draw_stroke(fuel, mouse);

    const Uint64 now = SDL_GetTicks64();
    fire.set_fuel(fuel);
    fire.advance(std::min(0.1, static_cast<double>(now - before) / 1000));
    fire.paint(rgba);
    before = now;
    // The pointer is a torch. While a button is held, what it has drawn stays alight.
    if (SDL_GetMouseState(nullptr, nullptr) == 0) std::fill(fuel.mask.begin(), fuel.mask.end(), 0);

    SDL_UpdateTexture(texture, nullptr, rgba.data(), 4 * width);
    SDL_RenderClear(renderer);
    SDL_RenderCopy(renderer, texture, nullptr, nullptr);
    SDL_RenderPresent(renderer);
  }
  SDL_Quit();
  return 0;
}
