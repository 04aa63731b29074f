#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "io/write/output_frame.h"

namespace brazier {

/// The one palette of a GIF, and the way from pixels to its entries. A colour that the palette misses visibly is made
/// of two entries, in a pattern that is fixed to the canvas: what stands still in the picture cannot shimmer. So is
/// the alpha of a veil.
class GifPalette {
 public:
  GifPalette(const Picture& picture, const Fuel& fuel);

  [[nodiscard]] const std::vector<Color>& colors() const { return colors_; }
  /// If so, it is entry 0.
  [[nodiscard]] bool has_clear() const { return colors_.front().a == 0; }

  /// An entry's number for each pixel, within `frame.pixels`. Any number of threads may call it.
  std::span<std::uint8_t> paint(OutputFrame& frame) const;

 private:
  struct alignas(8) Mix {
    Color color;
    std::uint8_t first = 0;
    std::uint8_t second = 0;
    std::uint16_t share = 0;  ///< of `second`, in 64ths
  };

  [[nodiscard]] std::span<std::uint8_t> paint_indexed(OutputFrame& frame) const;
  [[nodiscard]] std::uint8_t nearest(Color color) const;
  [[nodiscard]] Mix mix_for(Color color) const;
  [[nodiscard]] Mix remembered_mix_for(Color color) const;

  const Picture* picture_;
  bool is_pixel_art_;
  bool has_veil_;
  std::vector<Color> colors_;
  std::array<std::uint8_t, 256> entry_of_shade_{};
  /// By a hash of the colour. Threads may overwrite each other's, which costs time and changes no result.
  mutable std::vector<std::atomic<Mix>> mixes_;
};

}  // namespace brazier
