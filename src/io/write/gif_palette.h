#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "io/write/writer.h"

namespace brazier {

/// The one palette of a GIF. It comes from the recipe and not from the frames, so it cannot flicker. When any pixel can
/// be clear, entry 0 is the clear one.
class GifPalette {
 public:
  GifPalette(const Look& look, const Fuel& fuel);

  [[nodiscard]] const std::vector<Color>& colors() const { return colors_; }
  [[nodiscard]] bool has_clear() const { return colors_.front().a == 0; }

  /// Leaves an entry's number for each pixel in `shot.pixels`. Any number of threads may call it.
  void paint(Shot& shot) const;

 private:
  [[nodiscard]] std::uint8_t nearest(Color color) const;

  bool is_exact_;
  std::vector<Color> colors_;
  std::array<std::uint8_t, 256> entry_of_shade_{};
  mutable std::vector<std::atomic<std::uint16_t>> entry_of_rgb_;  ///< one more than the entry, filled in as needed
};

}  // namespace brazier
