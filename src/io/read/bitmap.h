#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "brazier/color.h"
#include "brazier/recipe.h"
#include "io/read/owned.h"

namespace brazier {

struct Rect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/// Pixels with straight alpha.
class Bitmap {
 public:
  /// Clear.
  explicit Bitmap(Size size);

  /// Whether the bytes start as a PNG or a JPEG does.
  static bool recognises(std::string_view bytes);
  /// Upright, if a camera has noted its turn. Throws Error, and above 100 megapixels does so before decoding.
  static Bitmap decode(std::string_view bytes, std::string_view name);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Color at(int x, int y) const {
    const std::uint8_t* pixel = pixels_ + y * stride_ + x * channels_;
    return {pixel[0], pixel[1], pixel[2], channels_ == 4 ? pixel[3] : std::uint8_t{255}};
  }
  /// Only for a bitmap that was made clear.
  void set(int x, int y, Color color) { std::memcpy(pixels_ + y * stride_ + x * channels_, &color, sizeof color); }

  /// A part, at another size.
  [[nodiscard]] Bitmap resized(Rect part, Size size) const;
  /// Replaces a part of `target`, which may reach past its edges. A `blocky` picture keeps its pixels square.
  void stretch_onto(Bitmap& target, Rect place, bool blocky) const;

 private:
  /// Takes the reference.
  explicit Bitmap(GdkPixbuf* pixbuf);

  Owned<GdkPixbuf, g_object_unref> pixbuf_;
  Size size_;
  std::uint8_t* pixels_;
  std::ptrdiff_t stride_;
  std::ptrdiff_t channels_;
};

}  // namespace brazier
