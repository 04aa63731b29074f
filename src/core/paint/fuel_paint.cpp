#include "core/paint/fuel_paint.h"

#include <cstring>

#include "core/color/color_math.h"
#include "core/grid/portable_math.h"

namespace brazier {
namespace {

Color with_alpha_of(Color color, Color other) { return {color.r, color.g, color.b, other.a}; }

/// Blue goes first and red last, as it does in toast.
Color darkened(Color color, float share, Color end) {
  const float left = 1 - share;
  const auto channel = [](std::uint8_t from, std::uint8_t to, float kept) {
    return static_cast<std::uint8_t>(mix<float>(to, from, kept));
  };
  return {channel(color.r, end.r, left * (1 + 0.55F * share)), channel(color.g, end.g, left * (1 - 0.6F * share)),
          channel(color.b, end.b, left * left * left * left), color.a};
}

/// The palette's cool reds would be pink over a light colour, so there an ember cools through gold instead.
Color ember_over(const Look& look, Color color, std::uint8_t ember) {
  if (look.style == Style::pixel) return look.embers[ember];
  const float coolest = 0.62F * lightness(color);
  const Color glow = look.embers[static_cast<int>(mix(coolest, 255.0F, static_cast<float>(ember) / 255))];
  return with_alpha_of(glow, look.embers[ember]);
}

}  // namespace

Color charred(const Look& look, Color color, std::uint8_t scorch, std::uint8_t ember) {
  const bool hard = look.style == Style::pixel;
  if (hard && scorch >= 128) color = with_alpha_of(look.char_color, color);
  if (!hard && scorch > 0) color = darkened(color, static_cast<float>(scorch) / 255, look.char_color);
  return ember > 0 ? with_alpha_of(over(ember_over(look, color, ember), with_alpha_of(color, {0, 0, 0, 255})), color)
                   : color;
}

void cool_behind_fuel(const Look& look, const LayerFrame& frame, int y, std::uint8_t* shades) {
  const int width = frame.fuel->picture.width;
  const std::uint8_t* shadow = &frame.fuel->shadow[area({width, y})];
  // No further than where the flames are still solid, or there would be a hole in them.
  const int coolest = look.style == Style::bands ? look.shades_per_band : look.last_shade / 4;
  const auto opacity = static_cast<int>(256 * frame.fuel_opacity);
  for (int x = 0; x < width; ++x) shades[x] -= std::max(0, shades[x] - coolest) * shadow[x] * opacity >> 16;
}

void paint_fuel(const Look& look, const LayerFrame& frame, int y, std::uint8_t* rgba) {
  const float opacity = look.style == Style::pixel ? std::round(frame.fuel_opacity) : frame.fuel_opacity;
  if (opacity == 0) return;
  const DrawnFuel& drawn = *frame.fuel;
  const Fuel& picture = drawn.picture;
  std::size_t at = area({picture.width, y});
  for (int x = 0; x < picture.width; ++x, ++at, rgba += sizeof(Color)) {
    if (picture.mask[at] == 0) continue;
    Color color = look.fuel_color;
    if (!picture.colors.empty())
      color = {picture.colors[3 * at], picture.colors[3 * at + 1], picture.colors[3 * at + 2], 255};
    if (!drawn.scorch.empty()) color = charred(look, color, drawn.scorch[at], drawn.ember[at]);
    if (picture.mask[at] == 255 && opacity == 1 && color.a == 255) {
      std::memcpy(rgba, &color, sizeof color);
      continue;
    }
    const Color top = with_opacity(color, opacity * static_cast<float>(picture.mask[at]) / 255);
    if (top.a == 0) continue;
    const Color result = over(top, {rgba[0], rgba[1], rgba[2], rgba[3]});
    std::memcpy(rgba, &result, sizeof result);
  }
}

}  // namespace brazier
