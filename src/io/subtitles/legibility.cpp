#include "io/subtitles/legibility.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/subtitles/ink.h"

namespace brazier {
namespace {

/// WCAG's ratio, from 1 to 21. It asks 3 of large text, and 4.5 of any.
double contrast(Color a, Color b) {
  const auto linear = [](double byte) { return std::pow(byte / 255, 2.2); };
  const auto luminance = [&](Color c) {
    return 0.05 + 0.2126 * linear(c.r) + 0.7152 * linear(c.g) + 0.0722 * linear(c.b);
  };
  return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

struct InkPatch {
  Box ink;
  Color color;
  bool is_fill;
  bool is_border;
};

void add_patches(const ASS_Image* pieces, std::vector<InkPatch>& patches) {
  for (const ASS_Image* piece = pieces; piece != nullptr; piece = piece->next) {
    if (color_of(*piece).a < 96 || ink_of(*piece).empty()) continue;
    patches.push_back({ink_of(*piece), color_of(*piece), piece->type == ASS_Image::IMAGE_TYPE_CHARACTER,
                       piece->type == ASS_Image::IMAGE_TYPE_OUTLINE});
  }
}

void add_bare_colors(const std::vector<InkPatch>& patches, double thinnest_border, std::vector<Color>& colors) {
  const bool has_fill = std::any_of(patches.begin(), patches.end(), [](auto& patch) { return patch.is_fill; });
  for (const InkPatch& letters : patches) {
    const auto sets_off = [&](const InkPatch& border) {
      const Box& in = letters.ink;
      const Box& out = border.ink;
      // A \clip may cut both on some sides.
      const int width = std::max({in.left - out.left, in.top - out.top, out.right - in.right, out.bottom - in.bottom});
      return border.is_border && in.within(out) == in && width >= thinnest_border &&
             contrast(border.color, letters.color) >= 2;
    };
    const bool is_bare = !has_fill || (letters.is_fill && std::none_of(patches.begin(), patches.end(), sets_off));
    if (is_bare && std::find(colors.begin(), colors.end(), letters.color) == colors.end())
      colors.push_back(letters.color);
  }
}

}  // namespace

std::vector<Color> bare_colors(Typesetter& typesetter, const Sign& sign, const AssClock& clock) {
  constexpr int samples = 8;
  constexpr double borders_a_letter = 60;
  const std::int64_t first = sign.lines.front().first_frame;
  const std::int64_t frames = clock.first_frame_from(sign.end) - first;
  std::vector<Color> colors;
  for (int sample = 0; sample < samples; ++sample) {
    const std::int64_t frame = first + frames * (2 * sample + 1) / (2 * std::int64_t{samples});
    std::vector<InkPatch> patches;
    for (const auto* lines : {&sign.lines, &sign.unchosen}) {
      for (const Appearance& line : *lines) {
        if (line.first_frame <= frame && frame < line.end_frame())
          add_patches(typesetter.draw_in_own_colors(*line.cue, clock.milliseconds(frame)), patches);
      }
    }
    add_bare_colors(patches, sign.lines.front().letter_height / borders_a_letter, colors);
  }
  return colors;
}

std::optional<float> legible_heat(std::span<const Color> letters, std::span<const float> levels,
                                  std::span<const Color> bands) {
  std::optional<float> heat;
  for (const Color letter : letters) {
    if (contrast(letter, bands.back()) >= 3) continue;
    // A letter that touches no flame looks unlit, so the coolest band is kept if it can be told from it at all.
    std::size_t kept = 0;
    while (kept < bands.size() && contrast(letter, bands[kept]) >= (kept == 0 ? 1.5 : 4.5)) ++kept;
    if (kept == bands.size()) continue;
    heat = std::min(heat.value_or(1), ((kept == 0 ? 0 : levels[kept - 1]) + levels[kept]) / 2);
  }
  return heat;
}

/// A chamfer distance: a sweep from the top left, and one back.
void CoolRim::fit_to(const Fuel& letters) {
  constexpr float unreached = 1e6;
  constexpr float diagonal = std::numbers::sqrt2_v<float>;
  const int width = letters.width;
  const int height = letters.height;
  distances_.resize(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      distances_[y][x] = letters.mask[static_cast<std::size_t>(y) * width + x] >= 64 ? 0 : unreached;
  }
  for (const int step : {1, -1}) {
    for (int y = step > 0 ? 1 : height - 2; y >= 0 && y < height; y += step) {
      float* row = distances_[y];
      const float* before = distances_[y - step];
      for (int x = step > 0 ? 1 : width - 2; x > 0 && x < width - 1; x += step) {
        row[x] = std::min(
            {row[x], std::min(row[x - step], before[x]) + 1, std::min(before[x - 1], before[x + 1]) + diagonal});
      }
    }
  }
}

void CoolRim::cool(HeatMap& field) const {
  // In letter heights. The rim must outlast the blur of the hot bands beside it.
  constexpr float rim = 0.07F;
  constexpr float ramp = 0.2F;
  const Size grid = field.size();
  field.transform([&](float heat, int x, int y) {
    if (heat <= heat_) return heat;
    const float distance = distances_[(2 * y + 1) * distances_.height() / (2 * grid.height)]
                                     [(2 * x + 1) * distances_.width() / (2 * grid.width)];
    return std::min(heat, heat_ + std::max(0.0F, distance / letter_height_ - rim) / ramp);
  });
}

}  // namespace brazier
