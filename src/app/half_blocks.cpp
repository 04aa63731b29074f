#include "app/half_blocks.h"

#include <fmt/format.h>

#include <algorithm>

namespace brazier::app {
namespace {

constexpr std::uint32_t no_ink = UINT32_MAX;
constexpr int foreground = 38;
constexpr int background = 48;

/// The nearer of xterm's 6x6x6 cube and its 24 greys.
std::uint32_t nearest_of_256(int r, int g, int b) {
  const auto step = [](int channel) { return channel < 48 ? 0 : std::max(1, (channel - 35) / 40); };
  const auto value = [&](int channel) { return step(channel) == 0 ? 0 : 55 + 40 * step(channel); };
  const auto miss = [&](int x, int y, int z) { return (r - x) * (r - x) + (g - y) * (g - y) + (b - z) * (b - z); };
  const int grey_step = std::clamp(((r + g + b) / 3 - 3) / 10, 0, 23);
  const int grey = 8 + 10 * grey_step;
  return miss(grey, grey, grey) < miss(value(r), value(g), value(b)) ? 232 + grey_step
                                                                     : 16 + 36 * step(r) + 6 * step(g) + step(b);
}

}  // namespace

HalfBlocks::HalfBlocks(Size size, bool true_color)
    : size_{size}, true_color_{true_color}, shown_(size.width * size.height / 2, {no_ink, no_ink}) {}

HalfBlocks::Ink HalfBlocks::ink_of(const std::uint8_t* pixel) const {
  const auto lit = [&](int channel) { return pixel[channel] * pixel[3] / 255; };
  return true_color_ ? lit(0) << 16 | lit(1) << 8 | lit(2) : nearest_of_256(lit(0), lit(1), lit(2));
}

void HalfBlocks::choose(int layer, Ink ink, Ink& chosen) {
  if (ink == chosen) return;
  chosen = ink;
  if (true_color_) {
    fmt::format_to(std::back_inserter(codes_), "\x1b[{};2;{};{};{}m", layer, ink >> 16, ink >> 8 & 255, ink & 255);
  } else {
    fmt::format_to(std::back_inserter(codes_), "\x1b[{};5;{}m", layer, ink);
  }
}

const std::string& HalfBlocks::show(std::span<const std::uint8_t> rgba) {
  codes_.clear();
  std::pair<Ink, Ink> pen{no_ink, no_ink};
  const std::size_t width = size_.width;
  for (std::size_t line = 0; line * width < shown_.size(); ++line) {
    bool is_in_place = false;
    for (std::size_t x = 0; x < width; ++x) {
      const std::uint8_t* upper = &rgba[4 * (2 * line * width + x)];
      const std::pair inks{ink_of(upper), ink_of(upper + 4 * width)};
      if (inks == shown_[line * width + x]) {
        is_in_place = false;
        continue;
      }
      shown_[line * width + x] = inks;
      if (!is_in_place) fmt::format_to(std::back_inserter(codes_), "\x1b[{};{}H", line + 1, x + 1);
      is_in_place = true;
      choose(foreground, inks.first, pen.first);
      choose(background, inks.second, pen.second);
      codes_ += "▀";
    }
  }
  return codes_;
}

}  // namespace brazier::app
