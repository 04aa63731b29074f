#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/paint/frame.h"
#include "core/time/timeline.h"

namespace brazier {

/// Makes a layer's DrawnFuel for each moment. While the fuel stands still, frames share one.
class FuelDrawer {
 public:
  FuelDrawer(const Recipe& recipe, const Stage& stage);

  /// A drawing is used again once no frame holds it, so frames must be overwritten on the thread that calls this.
  std::shared_ptr<const DrawnFuel> draw(Timeline& timeline, const Moment& moment);

 private:
  void fit_to_canvas(const Fuel& fuel, Fuel& picture) const;
  void burn_away(const Timeline& timeline, const Timeline::Feed& feed, DrawnFuel& drawn);
  void cast_shadow(DrawnFuel& drawn);
  [[nodiscard]] int first_pixel(int block, int blocks, int pixels) const;

  Size canvas_;
  bool hard_;
  bool own_colors_;
  Size blocks_;  ///< the pixel style draws whole cells; the others, single pixels
  double block_size_;

  float lightness_ = 0;  ///< of the fuel's one colour
  Plane<float> light_;   ///< empty when there is no shadow
  Blur blur_;
  Enlarger enlarger_;
  Plane<float> shadow_;

  Timeline::KeptArrivals arrivals_;
  std::vector<std::shared_ptr<DrawnFuel>> drawings_;  ///< the first is the latest
  std::optional<Timeline::Feed> latest_;
};

}  // namespace brazier
