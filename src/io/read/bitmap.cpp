#include "io/read/bitmap.h"

#include <fmt/format.h>

#include <utility>

#include "brazier/error.h"
#include "core/grid/plane.h"
#include "io/read/byte_reader.h"

namespace brazier {

Size checked_picture_size(std::uint64_t width, std::uint64_t height, std::string_view name) {
  if (width == 0 || height == 0) throw damaged(name, "it has no size");
  if (width > max_picture_pixels / height) {
    throw Error{fmt::format("{} is {}x{} pixels, and the limit is {} megapixels", name, width, height,
                            max_picture_pixels / 1'000'000)};
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Bitmap::Bitmap(Size size) : size_{size}, pixels_(area(size)) {}

Bitmap::Bitmap(const PixelView& picture, int orientation) : Bitmap{picture.size} {
  const bool is_on_its_side = orientation > 4;
  const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  if (is_on_its_side) std::swap(size_.width, size_.height);
  auto next = pixels_.begin();
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      const int column = is_on_its_side ? y : x;
      const int line = is_on_its_side ? x : y;
      *next++ = picture.at(from_right ? picture.size.width - 1 - column : column,
                           from_bottom ? picture.size.height - 1 - line : line);
    }
  }
}

PixelView Bitmap::view() const {
  return {reinterpret_cast<const std::uint8_t*>(pixels_.data()), size_, std::ptrdiff_t{4} * size_.width};
}

Bitmap upright(Bitmap picture, int orientation) {
  if (orientation == 1) return picture;
  return Bitmap{picture.view(), orientation};
}

}  // namespace brazier
