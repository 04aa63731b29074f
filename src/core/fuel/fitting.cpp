#include "core/fuel/fitting.h"

#include <fmt/format.h>

#include <cmath>

#include "brazier/error.h"

namespace brazier {
namespace {

// Shares of the canvas.
constexpr double across_flames = 0.8;
constexpr double along_flames = 0.42;
constexpr double amid_flames = 0.5;
constexpr double behind_fuel = 0.12;

Pair way_of_flames(double turns) {
  if (std::abs(turns) <= 1.0 / 8) return {0, -1};
  return std::abs(turns) >= 3.0 / 8 ? Pair{0, 1} : Pair{std::copysign(1.0, turns), 0};
}

int nearest_pixel(double place) { return static_cast<int>(std::lround(place)); }

Size scaled_by(Size size, double scale) {
  return {std::max(1, nearest_pixel(size.width * scale)), std::max(1, nearest_pixel(size.height * scale))};
}

Placement placement_of(const Box& part, const Box& place) {
  const Size from = part.size();
  const Size to = place.size();
  return {part, {std::min(from.width, to.width), std::min(from.height, to.height)}, place};
}

Box centred_in(Size outer, Size inner) {
  return Box::at((outer.width - inner.width) / 2, (outer.height - inner.height) / 2, inner);
}

/// The middle of the picture, in whole pixels of its own, so it may reach a little past the canvas.
Placement covering(Size whole, Size canvas) {
  const double scale = std::max(1.0 * canvas.width / whole.width, 1.0 * canvas.height / whole.height);
  const auto seen = [&](int length, int most) { return std::min(static_cast<int>(std::ceil(length / scale)), most); };
  const Size part{seen(canvas.width, whole.width), seen(canvas.height, whole.height)};
  return placement_of(centred_in(whole, part), centred_in(canvas, scaled_by(part, scale)));
}

}  // namespace

Fitting::Fitting(const Recipe& recipe, double heading, bool outward)
    : keys_{recipe}, canvas_{recipe.size()}, ahead_{outward ? Pair{0, 0} : way_of_flames(heading)} {
  const auto share = [&](int axis) {
    if (outward) return amid_flames;
    return ahead_[axis] != 0 ? along_flames : across_flames;
  };
  box_ = keys_.size ? Pair{(*keys_.size)[0] * canvas_.height, (*keys_.size)[1] * canvas_.height}
                    : Pair{share(0) * canvas_.width, share(1) * canvas_.height};
}

Pair Fitting::corner_for(Pair size) const {
  const auto start = [&](int axis, double pixels) {
    const double from_middle = std::max(0.0, 0.5 - behind_fuel - size[axis] / 2 / pixels);
    return (keys_.position ? (*keys_.position)[axis] : 0.5 - ahead_[axis] * from_middle) * pixels - size[axis] / 2;
  };
  return {start(0, canvas_.width), start(1, canvas_.height)};
}

int Fitting::whole_scale_for(Size art) const {
  const double scale = scale_for(pair_of(art));
  // A box that was given is a limit, and our own only a guide.
  if (keys_.size) return static_cast<int>(scale + 1e-6);
  return std::min({nearest_pixel(scale), canvas_.width / art.width, canvas_.height / art.height});
}

Placement Fitting::place(Size whole, const Box& bounds, std::optional<int> pitch) const {
  if (bounds.empty())
    throw Error{fmt::format("nothing in {} burns: it is blank, or needs another fuel.channel", keys_.image)};
  if (keys_.fit == FuelFit::cover) return covering(whole, canvas_);
  // Whoever gives a size means the whole picture, margins and all.
  const Box part = keys_.size ? Box::whole(whole) : bounds;
  const Size art = scaled_by(part.size(), 1.0 / pitch.value_or(1));
  const int whole_scale = pitch ? whole_scale_for(art) : 0;
  const Size size =
      whole_scale > 0 ? scaled_by(art, whole_scale) : scaled_by(part.size(), scale_for(pair_of(part.size())));
  const Pair corner = corner_for(pair_of(size));
  const Box place = Box::at(nearest_pixel(corner[0]), nearest_pixel(corner[1]), size);
  return whole_scale > 0 ? Placement{part, art, place, true} : placement_of(part, place);
}

}  // namespace brazier
