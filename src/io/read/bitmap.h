#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/fuel/pixel_view.h"
#include "core/grid/box.h"

namespace brazier {

constexpr std::size_t max_picture_pixels = 100'000'000;

/// Throws Error for no pixels, or more than the limit. `name` is the file's.
Size checked_picture_size(std::uint64_t width, std::uint64_t height, std::string_view name);

/// RGBA with straight alpha, in rows from the top.
class Bitmap {
 public:
  /// Clear.
  explicit Bitmap(Size size);
  /// A copy, with a turn undone, as Exif numbers it.
  explicit Bitmap(const PixelView& picture, int orientation = 1);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] PixelView view() const;
  [[nodiscard]] Color at(int x, int y) const { return pixels_[start_of(y) + x]; }
  [[nodiscard]] std::span<Color> pixels() { return pixels_; }
  [[nodiscard]] std::span<const Color> pixels() const { return pixels_; }
  [[nodiscard]] std::span<Color> row(int y) { return pixels().subspan(start_of(y), size_.width); }
  [[nodiscard]] std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(pixels_.data()); }

 private:
  [[nodiscard]] std::size_t start_of(int y) const { return static_cast<std::size_t>(y) * size_.width; }

  Size size_;
  std::vector<Color> pixels_;
};

/// Undoes a turn, as Exif numbers it.
Bitmap upright(Bitmap picture, int orientation);

}  // namespace brazier
