#pragma once

#include <algorithm>
#include <optional>

#include "core/fuel/fuel_keys.h"

namespace brazier {

/// Where a text or a picture goes on the canvas, in pixels.
class Fitting {
 public:
  Fitting(const FuelKeys& keys, Size canvas) : canvas_{canvas}, centre_{keys.position} {
    constexpr Pair usual_share{0.8, 0.42};
    box_ = keys.size ? Pair{(*keys.size)[0] * canvas.height, (*keys.size)[1] * canvas.height}
                     : Pair{usual_share[0] * canvas.width, usual_share[1] * canvas.height};
  }

  [[nodiscard]] Size canvas() const { return canvas_; }
  [[nodiscard]] Pair box() const { return box_; }

  /// The most that something of this size can be enlarged within the box.
  [[nodiscard]] double scale_for(Pair size) const { return std::min(box_[0] / size[0], box_[1] / size[1]); }

  /// The top left corner of something of this size. Unless it is placed, it rests low, with the room above for flames.
  [[nodiscard]] Pair corner_for(Pair size) const {
    constexpr double floor = 0.88;
    const Pair centre = centre_.value_or(Pair{0.5, std::max(0.5, floor - size[1] / 2 / canvas_.height)});
    return {centre[0] * canvas_.width - size[0] / 2, centre[1] * canvas_.height - size[1] / 2};
  }

 private:
  Size canvas_;
  std::optional<Pair> centre_;
  Pair box_{};
};

}  // namespace brazier
