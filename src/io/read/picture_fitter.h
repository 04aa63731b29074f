#pragma once

#include <optional>

#include "brazier/fuel.h"
#include "core/fuel/fitting.h"
#include "core/fuel/matte.h"
#include "io/read/bitmap.h"

namespace brazier {

/// Fills in the fuel's size, mask and colours.
void fill_fuel(const Bitmap& canvas, Fuel& fuel);

/// Resamples pictures of one size to where the core's fitting puts them.
class PictureFitter {
 public:
  /// Throws Error if nothing burns. `pitch` is as MatteSurvey finds it, or none for a drawing, which is smooth even
  /// in the pixel style.
  PictureFitter(const Recipe& recipe, const MatteSurvey::Finding& found, Size picture_size, std::optional<int> pitch);

  /// What burns of a picture, no larger than it will be on the canvas.
  [[nodiscard]] Bitmap cut_out(const Bitmap& picture) const;
  /// As fill_fuel(), from what cut_out() gave.
  void put_on_canvas(const Bitmap& cut, Fuel& fuel) const;
  /// Where a place on the picture, in its pixels, then is: in fractions of the canvas.
  [[nodiscard]] Pair place_of(Pair pixel) const;

  friend bool operator==(const PictureFitter&, const PictureFitter&) = default;

 private:
  Matte matte_;
  Size canvas_;
  bool is_blocky_;
  Placement placement_;
};

}  // namespace brazier
