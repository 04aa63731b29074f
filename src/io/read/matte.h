#pragma once

#include "core/fuel/fuel_keys.h"
#include "io/read/bitmap.h"

namespace brazier {

/// Tells what burns in a picture from what does not.
class Matte {
 public:
  /// Settles `auto`, and finds the background.
  Matte(const Bitmap& whole, FuelChannel channel);

  /// The box around all that burns: without width if nothing does.
  [[nodiscard]] Rect bounds(const Bitmap& picture) const;
  /// The picture with how well it burns as its alpha.
  [[nodiscard]] Bitmap cut_out(const Bitmap& picture) const;

 private:
  /// From 0 to 255.
  [[nodiscard]] int strength(Color color) const;
  [[nodiscard]] Color cut_from_background(const Bitmap& picture, int x, int y) const;

  FuelChannel channel_;
  Color background_;
};

}  // namespace brazier
