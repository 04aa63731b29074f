#include "core/paint/smoke_look.h"

#include <algorithm>

#include "core/color/color_math.h"
#include "core/paint/palette.h"

namespace brazier {
namespace {

/// Shadows are a little blue, from the sky.
Color smoke_in_shade(Color lit, float shade) {
  const auto darkened = [](std::uint8_t channel, int percent) {
    return static_cast<std::uint8_t>(channel * percent / 100);
  };
  return blend({darkened(lit.r, 9), darkened(lit.g, 9), darkened(lit.b, 12), lit.a}, lit, shade);
}

Color smoke_in_daylight(const Recipe& recipe) {
  if (const std::optional<Color> given = parse_color(SmokePaintKeys{recipe}.lit.text())) return *given;
  // Past the middle, since most of the smoke is in shadow.
  Color tint = color_at(palette_of(recipe), 0.6);
  tint.a = 255;
  return tint;
}

}  // namespace

SmokeLook::SmokeLook(const Recipe& recipe) {
  const Color lit = smoke_in_daylight(recipe);
  const PaintKeys keys{recipe};
  band_colors = {smoke_in_shade(lit, 0.35F), smoke_in_shade(lit, 0.65F), lit};
  dither = static_cast<float>(keys.dither);
  if (keys.style == Style::smooth) {
    for (int shade = 0; shade < 256; ++shade) table.set(shade, smoke_in_shade(lit, static_cast<float>(shade) / 255));
    return;
  }
  Color below = with_opacity(band_colors.front(), 0);
  int shade = 0;
  table.set(shade, below);
  for (Color band : band_colors) {
    if (keys.style == Style::pixel) band.a = 255;
    for (int step = 1; step <= shades_per_band; ++step)
      table.set(++shade, over(with_opacity(band, static_cast<float>(step) / shades_per_band), below));
    below = table.colors[shade];
  }
}

void SmokeLook::read_tones(const HeatMap& field, int y, float* out) {
  // The outline is where the alpha is 0.4. Well inside it, only the shade counts.
  std::transform(field.smoke_alpha[y], field.smoke_alpha[y] + field.smoke_alpha.width(), field.smoke_shade[y], out,
                 [](float alpha, float shade) { return std::clamp(1.5F * alpha - 0.4F, 0.0F, 0.28F + 0.65F * shade); });
}

}  // namespace brazier
