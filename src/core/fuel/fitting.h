#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "core/fuel/fuel_keys.h"
#include "core/grid/box.h"

namespace brazier {

/// How a picture gets to the canvas. Whoever has the pixels does the resampling.
struct Placement {
  Box part;   ///< of the picture
  Size cut;   ///< the size at which the part's matte is cut: after shrinking and before enlarging, while rims are thin
  Box place;  ///< on the canvas, and perhaps past its edges
  bool keeps_pixels = false;  ///< each of the art's own is a whole square of the canvas's

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// Where a text or a picture goes on the canvas, in pixels.
class Fitting {
 public:
  /// `heading` is the flames' way, in turns clockwise from up. Flames that go `outward` have none.
  Fitting(const Recipe& recipe, double heading, bool outward = false);

  [[nodiscard]] Size canvas() const { return canvas_; }
  [[nodiscard]] Pair box() const { return box_; }

  /// The most that something of this size can be enlarged within the box.
  [[nodiscard]] double scale_for(Pair size) const { return std::min(box_[0] / size[0], box_[1] / size[1]); }

  /// The top left corner of something of this size. Unless it is placed, it rests on the side that the flames leave.
  [[nodiscard]] Pair corner_for(Pair size) const;

  /// For a picture of size `whole`, in which `bounds` holds all that burns. Throws Error if that is nothing. Pixel art,
  /// whose pixels are squares of `pitch`, is given a whole scale unless it is far too large.
  [[nodiscard]] Placement place(Size whole, const Box& bounds, std::optional<int> pitch = {}) const;

 private:
  /// 0 if it has to be shrunk.
  [[nodiscard]] int whole_scale_for(Size art) const;

  FuelKeys keys_;
  Size canvas_;
  Pair ahead_;  ///< the flames' way, to the nearest right angle
  Pair box_{};
};

}  // namespace brazier
