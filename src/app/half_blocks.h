#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "brazier/recipe.h"

namespace brazier::app {

/// Shows pictures in a terminal, two pixels a character. Only the characters that change are sent.
class HalfBlocks {
 public:
  /// `size` is in pixels, and its height is even.
  HalfBlocks(Size size, bool true_color);

  /// The escape codes that turn the last picture into this one, laid over black.
  const std::string& show(std::span<const std::uint8_t> rgba);

 private:
  /// 0xRRGGBB, or an entry of the 256-colour palette.
  using Ink = std::uint32_t;

  [[nodiscard]] Ink ink_of(const std::uint8_t* pixel) const;
  void choose(int layer, Ink ink, Ink& chosen);

  Size size_;
  bool true_color_;
  std::vector<std::pair<Ink, Ink>> shown_;
  std::string codes_;
};

}  // namespace brazier::app
