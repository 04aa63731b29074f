#include "io/write/gif_palette.h"

#include <climits>

#include "core/paint/color_math.h"

namespace brazier {
namespace {

Color one_bit_alpha(Color color) { return color.a < 128 ? Color{} : Color{color.r, color.g, color.b, 255}; }

int distance(Color a, Color b) {
  const auto square = [](int x) { return x * x; };
  return 2 * square(a.r - b.r) + 4 * square(a.g - b.g) + square(a.b - b.b) + 8 * square(a.a - b.a);
}

std::vector<Color> possible_colors(const Look& look, const Fuel& fuel) {
  std::vector<Color> colors;
  for (int shade = 0; shade <= look.last_shade; ++shade) {
    colors.push_back(look.table.colors[shade]);
    for (std::size_t at = shade; at < look.glowing.size(); at += 256) colors.push_back(look.glowing[at]);
    for (int step = 1; step <= 4 && look.draws_fuel; ++step) {
      colors.push_back(over(with_opacity(look.fuel_color, static_cast<float>(step) / 4), look.table.colors[shade]));
    }
  }
  for (std::size_t i = 0; look.draws_fuel && 3 * i < fuel.colors.size(); i += 1 + fuel.mask.size() / 20011) {
    if (fuel.mask[i] > 0) colors.push_back({fuel.colors[3 * i], fuel.colors[3 * i + 1], fuel.colors[3 * i + 2], 255});
  }
  std::transform(colors.begin(), colors.end(), colors.begin(), one_bit_alpha);
  return colors;
}

/// Takes the colour that is furthest from those taken, until all are taken or the palette is full (Gonzalez, 1985).
std::vector<Color> spread_out(const std::vector<Color>& candidates) {
  std::vector<Color> taken;
  std::vector<int> gaps(candidates.size(), INT_MAX);
  auto next = std::min_element(candidates.begin(), candidates.end(), [](Color a, Color b) { return a.a < b.a; }) -
              candidates.begin();
  while (taken.size() < 256 && gaps[next] > 0) {
    taken.push_back(candidates[next]);
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = std::min(gaps[i], distance(candidates[i], taken.back()));
    next = std::max_element(gaps.begin(), gaps.end()) - gaps.begin();
  }
  return taken;
}

}  // namespace

GifPalette::GifPalette(const Look& look, const Fuel& fuel)
    : is_exact_{look.is_indexed()},
      colors_{spread_out(possible_colors(look, fuel))},
      entry_of_rgb_(is_exact_ ? 0 : 1 << 21) {
  for (int shade = 0; shade <= look.last_shade; ++shade)
    entry_of_shade_[shade] = nearest(one_bit_alpha(look.table.colors[shade]));
}

std::uint8_t GifPalette::nearest(Color color) const {
  const auto nearer = [&](Color a, Color b) { return distance(a, color) < distance(b, color); };
  return static_cast<std::uint8_t>(std::min_element(colors_.begin(), colors_.end(), nearer) - colors_.begin());
}

void GifPalette::paint(Shot& shot) const {
  if (is_exact_) {
    for (std::uint8_t& shade : shot.paint_shades()) shade = entry_of_shade_[shade];
    return;
  }
  const std::span<std::uint8_t> rgba = shot.paint_rgba();
  const auto coarse = [](std::uint8_t channel) { return static_cast<std::uint8_t>((channel & 0xFE) | channel >> 7); };
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    std::atomic<std::uint16_t>& known = entry_of_rgb_[rgba[i] >> 1 << 14 | rgba[i + 1] >> 1 << 7 | rgba[i + 2] >> 1];
    if (known.load(std::memory_order_relaxed) == 0) {
      known.store(nearest({coarse(rgba[i]), coarse(rgba[i + 1]), coarse(rgba[i + 2]), 255}) + 1,
                  std::memory_order_relaxed);
    }
    rgba[i / 4] = rgba[i + 3] < 128 ? 0 : static_cast<std::uint8_t>(known.load(std::memory_order_relaxed) - 1);
  }
}

}  // namespace brazier
