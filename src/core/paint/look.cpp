#include "core/paint/look.h"

#include <fmt/format.h>

#include "core/color/color_math.h"
#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"
#include "core/grid/portable_math.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

constexpr std::size_t dither_thresholds = 16;

bool is_opaque(const Palette& palette) {
  return std::all_of(palette.begin(), palette.end(), [](const Stop& stop) { return stop.color.a == 255; });
}

/// The fade takes its colour from where it ends: a palette's black end, made translucent, would be a dark rim.
Color gradient_color(const Palette& palette, double position, double fade) {
  if (position >= fade) return color_at(palette, position);
  return with_opacity(color_at(palette, fade), static_cast<float>(smoothstep(position / fade)));
}

/// The palette with each colour either solid or clear. Its fade becomes one clear stop, so that no colour is lost.
Palette hardened(Palette palette, double fade) {
  for (Stop& stop : palette) stop.color.a = stop.color.a < 128 ? 0 : 255;
  if (fade > 0) {
    const double start = std::min(fade / 2, 1 / static_cast<double>(palette.size()));
    for (Stop& stop : palette) stop.position = mix(start, 1.0, stop.position);
    palette.insert(palette.begin(), {0, with_opacity(palette.front().color, 0)});
  }
  return palette;
}

/// Of the two stops around a position, the later if more than `threshold` of the way to it has been gone.
const Stop& stop_for(const Palette& palette, double position, double threshold) {
  const auto after = std::find_if(palette.begin(), palette.end(), [&](auto& stop) { return stop.position > position; });
  if (after == palette.begin()) return *after;
  const Stop& before = *(after - 1);
  return after != palette.end() && position > mix(before.position, after->position, threshold) ? *after : before;
}

std::vector<Color> band_colors_of(const Recipe& recipe, const PaintKeys& keys, const Palette& palette) {
  const std::size_t count = keys.levels.list().size();
  std::vector<Color> colors;
  if (keys.colors.is_text()) {
    // The bands share the stops out, and each takes the hottest of its share.
    for (std::size_t i = 1; i <= count; ++i) colors.push_back(palette[(i * palette.size() - 1) / count].color);
    return colors;
  }
  const Value::List& given = keys.colors.list();
  if (!given.empty() && given.size() != count) {
    throw key_error(recipe, "paint.colors",
                    fmt::format("found {} for {} levels; expected one for each, or none", given.size(), count));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const double position = static_cast<double>(i + 1) / static_cast<double>(count);
    colors.push_back(given.empty()          ? color_at(palette, position)
                     : given[i].is_number() ? color_at(palette, given[i].number())
                                            : parse_color(given[i].text()).value());
  }
  return colors;
}

std::vector<Color> gradient_shades(const Palette& palette, double fade, int count) {
  std::vector<Color> shades(count);
  for (int shade = 0; shade < count; ++shade) shades[shade] = gradient_color(palette, shade / (count - 1.0), fade);
  return shades;
}

std::vector<Color> pixel_shades(const Palette& palette, int count) {
  std::vector<Color> shades(count);
  for (int shade = 0; shade < count; ++shade) shades[shade] = stop_for(palette, shade / (count - 1.0), 0.5).color;
  return shades;
}

/// Texture filters and video mix in the colour of clear pixels, where black would be a dark fringe.
void bleed_into_clear(std::vector<Color>& shades) {
  for (auto shade = std::ssize(shades) - 2; shade >= 0; --shade) {
    if (shades[shade].a == 0) shades[shade] = with_opacity(shades[shade + 1], 0);
  }
}

/// A thin veil of deep red is pink on a page and a dark film on a sky, so a red fire lends its glow a hotter colour.
bool is_deep_red(Color color) { return color.r > 2 * color.b && 5 * color.g < 2 * color.r; }

Color glow_color(const Palette& palette) {
  double position = 0.33;
  while (position < 0.6 && is_deep_red(color_at(palette, position))) position += 0.02;
  return color_at(palette, position);
}

Color glow_color(const std::vector<Color>& bands) {
  const auto found = std::find_if_not(bands.begin(), bands.end(), is_deep_red);
  return found != bands.end() ? *found : bands.front();
}

std::vector<Color> over_glow(const std::vector<Color>& shades, Color glow, double strength, int last_step,
                             Color background) {
  std::vector<Color> table(std::size_t{256} * (last_step + 1));
  for (int step = 0; step <= last_step; ++step) {
    const Color behind = over(with_opacity(glow, static_cast<float>(strength * step / last_step)), background);
    std::transform(shades.begin(), shades.end(), table.begin() + std::ptrdiff_t{256} * step,
                   [&](Color flame) { return flame.a == 0 ? behind : over(flame, behind); });
  }
  return table;
}

/// Each band is laid over those below it, as in the vector formats.
std::vector<Color> band_shades(const std::vector<Color>& bands, int steps) {
  std::vector<Color> shades{with_opacity(bands.front(), 0)};
  for (const Color band : bands) {
    const Color below = shades.back();
    for (int step = 1; step <= steps; ++step) {
      shades.push_back(over(with_opacity(band, static_cast<float>(step) / static_cast<float>(steps)), below));
    }
  }
  return shades;
}

std::vector<std::array<std::uint8_t, 256>> dither_tables(const Palette& palette, int last_shade, double width) {
  std::vector<std::array<std::uint8_t, 256>> tables(dither_thresholds);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const double threshold = 0.5 + width * ((static_cast<double>(i) + 0.5) / dither_thresholds - 0.5);
    for (int shade = 0; shade <= last_shade; ++shade) {
      const double position = stop_for(palette, static_cast<double>(shade) / last_shade, threshold).position;
      tables[i][shade] = static_cast<std::uint8_t>(std::lround(position * last_shade));
    }
  }
  return tables;
}

Color char_for(const Palette& palette, Style style) {
  const auto solid = std::find_if(palette.begin(), palette.end(), [](auto& stop) { return stop.color.a >= 128; });
  Color color = style == Style::pixel && solid != palette.end() ? solid->color : color_at(palette, 0.25);
  color.a = 255;
  return style == Style::pixel ? color : brazier::blend({10, 8, 8, 255}, color, 0.11F);
}

std::array<Color, 256> ember_colors(const Palette& palette, Style style) {
  std::array<Color, 256> colors;
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const double heat = static_cast<double>(i) / 255;
    const auto shown = static_cast<float>(smoothstep(2.6 * heat));
    colors[i] = style == Style::pixel ? with_opacity(stop_for(palette, heat, 0.5).color, std::round(shown))
                                      : with_opacity(color_at(palette, heat), shown);
  }
  return colors;
}

void check_range(const Recipe& recipe, const PaintKeys& keys) {
  constexpr std::string_view problem = "expected the lower heat first, and a higher one after it";
  if (const Value* keyframes = Entries::of(recipe).keyframes("paint.range")) {
    for (const Value& value : values_in(*keyframes)) {
      const Value::List& range = value.list();
      if (range[0].number() >= range[1].number()) throw key_error(recipe, "animate.paint.range", problem);
    }
  }
  if (keys.range[0] >= keys.range[1]) throw key_error(recipe, "paint.range", problem);
}

}  // namespace

Look::Look(const Recipe& recipe, Color background)
    : stage{stage_of(recipe)},
      blend{ClipKeys{recipe}.blend},
      opacity{recipe, "opacity", ClipKeys{recipe}.opacity, stage},
      has_flames{plume_of(recipe).has_flames},
      range{recipe, "paint.range", PaintKeys{recipe}.range, stage},
      glow{recipe},
      glow_strength{recipe, "glow.strength", glow.strength, stage},
      glow_radius{recipe, "glow.radius", glow.radius, stage} {
  const PaintKeys keys{recipe};
  const Palette palette = palette_of(recipe);
  check_range(recipe, keys);
  style = keys.style;
  for (const Value& level : keys.levels.list()) levels.push_back(static_cast<float>(level.number()));
  band_colors = band_colors_of(recipe, keys, palette);

  std::vector<Color> shades;
  if (style == Style::bands) {
    shades_per_band = std::clamp((keys.shades - 1) / static_cast<int>(levels.size()), 1, 16);
    shades = band_shades(band_colors, shades_per_band);
  } else {
    const double fade = is_opaque(palette) && palette.front().color != background ? keys.fade : 0;
    const Palette hard = hardened(palette, fade);
    shades = style == Style::pixel ? pixel_shades(hard, keys.shades) : gradient_shades(palette, fade, keys.shades);
    if (style == Style::pixel && keys.dither > 0) dithered = dither_tables(hard, keys.shades - 1, keys.dither);
  }
  last_shade = static_cast<int>(shades.size()) - 1;
  bleed_into_clear(shades);
  for (int shade = 0; shade <= last_shade; ++shade) table.set(shade, over(shades[shade], background));

  if (glow.strength > 0 && has_flames && style != Style::pixel) {
    const Color color = glow.color.value_or(style == Style::bands ? glow_color(band_colors) : glow_color(palette));
    if (style == Style::bands) glow.color = color;
    last_glow = std::max(1, static_cast<int>(std::lround(glow.strength * (keys.shades - 1))));
    glowing = over_glow(shades, color, glow.strength, last_glow, background);
  }

  if (plume_of(recipe).has_smoke) smoke.emplace(recipe);

  draws_fuel = brazier::draws_fuel(recipe);
  char_color = char_for(palette, style);
  fuel_color = FuelKeys{recipe}.color.value_or(char_color);
  embers = ember_colors(palette, style);
}

Look::Exposure Look::exposure_at(double seconds) const {
  const auto [low, high] = range.pair_at(seconds);
  return {static_cast<float>(low), static_cast<float>(last_shade / std::max(high - low, 1e-9))};
}

}  // namespace brazier
