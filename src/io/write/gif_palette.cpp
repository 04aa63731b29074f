#include "io/write/gif_palette.h"

#include <bit>

#include "io/write/bytes.h"
#include "io/write/gif_colors.h"

namespace brazier {
namespace {

constexpr int hash_bits = 17;
constexpr int whole = 64;

/// Bayer's ordered dither, 8 by 8: a threshold below `whole`.
constexpr std::array<std::array<std::uint8_t, 8>, 8> thresholds = [] {
  std::array<std::array<std::uint8_t, 8>, 8> table{};
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 8; ++x) {
      for (int bit = 0; bit < 3; ++bit) table[y][x] = table[y][x] << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
  }
  return table;
}();

/// For a veil. A few stray dots read as dirt, and a few holes as damage, so both ends of alpha are left out.
int least_solid_at(int x, int y) {
  constexpr int faintest = 8;
  constexpr int densest = 240;
  return faintest + thresholds[y % 8][x % 8] * (densest - faintest) / (whole - 1);
}

}  // namespace

GifPalette::GifPalette(const Picture& picture, const Fuel& fuel)
    : picture_{&picture},
      is_pixel_art_{std::all_of(picture.layers.begin(), picture.layers.end(),
                                [](const Picture::Layer& layer) { return layer.look.style == Style::pixel; })},
      has_veil_{has_veil(picture)},
      colors_{gif_colors(picture, fuel)},
      mixes_(picture.index().empty() ? 1 << hash_bits : 0) {
  std::transform(picture.index().begin(), picture.index().end(), entry_of_shade_.begin(),
                 [&](Color color) { return nearest(one_bit_alpha(color, has_veil_ ? 1 : half_solid)); });
}

std::uint8_t GifPalette::nearest(Color color) const {
  int best = INT32_MAX;
  for (std::size_t i = 0; i < colors_.size(); ++i)
    best = std::min(best, gap(color, colors_[i]) << 8 | static_cast<int>(i));
  return static_cast<std::uint8_t>(best);
}

GifPalette::Mix GifPalette::mix_for(Color color) const {
  // A pattern costs bytes, and nobody sees a miss of one level. Pixel art has its own dither.
  const int unseen = weighted_dot(1, 1, 1, 1, 1, 1);
  Mix mix{color, nearest(color)};
  const Color first = colors_[mix.first];
  const int miss = gap(color, first);
  if (miss <= unseen || is_pixel_art_) return mix;

  // The partner that leaves the least error, counting a little against one whose dots would stand out.
  constexpr float grain = 0.04F;
  auto least = static_cast<float>(miss);
  for (std::size_t i = has_clear() ? 1 : 0; i < colors_.size(); ++i) {
    const Color second = colors_[i];
    const auto along = static_cast<float>(weighted_dot(color.r - first.r, color.g - first.g, color.b - first.b,
                                                       second.r - first.r, second.g - first.g, second.b - first.b));
    if (along <= 0) continue;
    const auto length = static_cast<float>(gap(first, second));
    const float share = along / length;
    const float error = static_cast<float>(miss) - share * along + grain * share * length;
    if (error >= least) continue;
    least = error;
    mix.second = static_cast<std::uint8_t>(i);
    mix.share = static_cast<std::uint16_t>(share * whole);
  }
  return mix;
}

GifPalette::Mix GifPalette::remembered_mix_for(Color color) const {
  if (color.a == 0) return {};
  std::atomic<Mix>& place = mixes_[std::bit_cast<std::uint32_t>(color) * 0x9E3779B1U >> (32 - hash_bits)];
  Mix mix = place.load(std::memory_order_relaxed);
  if (mix.color != color) place.store(mix = mix_for(color), std::memory_order_relaxed);
  return mix;
}

std::span<std::uint8_t> GifPalette::paint_indexed(OutputFrame& frame) const {
  const std::span<std::uint8_t> shades = frame.paint_shades();
  if (!has_veil_) {
    // A copy, which no store to a shade can change.
    std::transform(shades.begin(), shades.end(), shades.begin(),
                   [entries = entry_of_shade_](std::uint8_t shade) { return entries[shade]; });
    return shades;
  }
  const std::span<const Color> index = picture_->index();
  std::uint8_t* shade = shades.data();
  for (int y = 0; y < picture_->size.height; ++y) {
    for (int x = 0; x < picture_->size.width; ++x, ++shade)
      *shade = index[*shade].a < least_solid_at(x, y) ? 0 : entry_of_shade_[*shade];
  }
  return shades;
}

std::span<std::uint8_t> GifPalette::paint(OutputFrame& frame) const {
  if (!picture_->index().empty()) return paint_indexed(frame);
  const Size size = picture_->size;
  const std::span<std::uint8_t> entries = frame.paint_rgba();
  const Color* pixel = as_colors(entries).data();
  std::uint8_t* entry = entries.data();
  Mix mix;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const Color color = one_bit_alpha(*pixel++, has_veil_ ? least_solid_at(x, y) : half_solid);
      if (std::bit_cast<std::uint32_t>(color) != std::bit_cast<std::uint32_t>(mix.color))
        mix = remembered_mix_for(color);
      *entry++ = thresholds[y % 8][x % 8] < mix.share ? mix.second : mix.first;
    }
  }
  return entries.first(area(size));
}

}  // namespace brazier
