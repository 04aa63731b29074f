#include "io/write/sheet_page.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/scene/passes.h"
#include "io/write/bleed.h"
#include "io/write/bytes.h"
#include "io/write/png_chunks.h"

namespace brazier {
namespace {

/// What a pass is where there is no fire.
Color color_at_rest(Pass pass) {
  const std::array<float, 4> rest{0, 0, pass == Pass::normal ? 1.0F : 0, pass == Pass::normal ? 0 : 1.0F};
  std::array<std::uint8_t, 4> bytes{};
  encode_pass(pass, rest, 1, bytes);
  return as_colors(bytes).front();
}

Pair reach_of(std::span<const float> vectors) {
  float across = 0;
  float up = 0;
  for (std::size_t i = 0; i < vectors.size(); i += 4) {
    across = std::max(across, std::abs(vectors[i]));
    up = std::max(up, std::abs(vectors[i + 1]));
  }
  return {across, up};
}

/// Each byte of a vector, for a scale that is `1 / share` times as large.
std::array<std::uint8_t, 256> rescaled_bytes(double share) {
  std::array<std::uint8_t, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    // No byte is halfway, so 128 stands for rest.
    const double value = byte == 128 ? 0 : (byte - 127.5) * share;
    table[byte] = static_cast<std::uint8_t>(std::clamp(128 + value, 0.0, 255.0));
  }
  return table;
}

void paint_heat(OutputFrame& frame) {
  const std::size_t count = frame.paint_shades().size();
  frame.pixels.resize(sizeof(Color) * count);
  const std::span<Color> colors = as_colors(frame.pixels);
  // From the end, so that no shade is overwritten before it is read.
  for (std::size_t i = count; i-- > 0;) colors[i] = {frame.pixels[i], frame.pixels[i], frame.pixels[i], 255};
}

}  // namespace

SheetPage::SheetPage(const SheetKeys& keys, const Picture& picture, std::optional<Pass> pass)
    : keys_{&keys}, picture_{&picture}, pass_{pass} {
  if (pass) {
    blank_ = color_at_rest(*pass);
  } else if (keys.pixels == SheetPixels::additive || keys.pixels == SheetPixels::heat) {
    blank_ = {0, 0, 0, 255};
  }
}

void SheetPage::paint_colors(OutputFrame& frame) const {
  switch (keys_->pixels) {
    case SheetPixels::straight:
      for (Color& color : as_colors(frame.paint_rgba())) color = color.a == 0 ? blank_ : color;
      break;
    case SheetPixels::premultiplied: frame.paint_premultiplied(); break;
    case SheetPixels::additive:
      for (Color& color : as_colors(frame.paint_premultiplied())) color.a = 255;
      break;
    case SheetPixels::heat: paint_heat(frame); break;
  }
}

Patch SheetPage::cut(OutputFrame& frame) const {
  Pair reach{};
  if (pass_) {
    frame.floats.resize(4 * area(picture_->size));
    frame.pixels.resize(frame.floats.size());
    frame.paint_pass(*pass_, frame.floats);
    if (holds_vectors()) reach = reach_of(frame.floats);
    const double scale = std::max(reach[0], reach[1]);
    encode_pass(*pass_, frame.floats, scale > 0 ? static_cast<float>(scale) : 1, frame.pixels);
  } else {
    paint_colors(frame);
  }
  Patch patch{as_colors(frame.pixels), picture_->size.width, blank_};
  patch.reach = reach;
  return patch;
}

bool SheetPage::shows(const Patch& patch) const {
  constexpr int faintest = 8;
  const bool is_straight = keys_->pixels == SheetPixels::straight;
  const auto light_of = [](Color color, int alpha) {
    return std::array<int, 4>{color.r * alpha / 255, color.g * alpha / 255, color.b * alpha / 255, color.a};
  };
  std::array empty =
      light_of(keys_->pixels == SheetPixels::heat ? blank_ : picture_->background, picture_->background.a);
  empty[3] = std::max<int>(empty[3], blank_.a);
  return std::any_of(patch.pixels.begin(), patch.pixels.end(), [&](Color color) {
    const std::array light = light_of(color, is_straight ? color.a : 255);
    return !std::equal(light.begin(), light.end(), empty.begin(),
                       [](int a, int b) { return std::abs(a - b) < faintest; });
  });
}

std::optional<double> SheetPage::unify_scale(std::span<Patch> patches, Size cell) const {
  if (!holds_vectors()) return std::nullopt;
  double scale = 0;
  for (const Patch& patch : patches)
    scale = std::max({scale, patch.reach[0] / cell.width, patch.reach[1] / cell.height});
  if (scale == 0) return scale;
  // It is short enough to type into a material.
  constexpr double digits = 1e5;
  scale = std::ceil(scale * digits) / digits;
  for (Patch& patch : patches) {
    const double own = std::max(patch.reach[0], patch.reach[1]);
    const std::array reds = rescaled_bytes(own / (scale * cell.width));
    const std::array greens = rescaled_bytes(own / (scale * cell.height));
    for (Color& color : patch.pixels) color = {reds[color.r], greens[color.g], color.b, color.a};
  }
  return scale;
}

std::string SheetPage::png(std::vector<Patch> patches, const SheetLayout& layout, const Box& kept) const {
  const auto [width, height] = picture_->size;
  const int extrude = keys_->extrude;
  std::vector<std::uint8_t> rgba(sizeof(Color) * area(layout.size));
  const std::span<Color> sheet = as_colors(rgba);
  std::fill(sheet.begin(), sheet.end(), blank_);
  for (int i = 0; i < layout.frames; ++i) {
    const Patch patch = std::move(patches[i]);
    const Box box = layout.box_of(i);
    for (int y = -extrude; y < layout.frame.height + extrude; ++y) {
      Color* row = &sheet[area({layout.size.width, box.top + y}) + box.left];
      const int from_y = std::clamp(kept.top + y, 0, height - 1);
      for (int x = -extrude; x < layout.frame.width + extrude; ++x) {
        // Past the canvas's edge, a fire that tiles goes on with its other side, and any other repeats the edge.
        const int from_x = kept.left + x;
        row[x] = patch.at(picture_->tile ? wrapped(from_x, width) : std::clamp(from_x, 0, width - 1), from_y);
      }
    }
  }
  if (!pass_ && keys_->pixels == SheetPixels::straight) bleed(sheet, layout.size);
  return png::still(layout.size, {}, rgba, pass_ ? png::Effort::fast : png::Effort::small);
}

}  // namespace brazier
