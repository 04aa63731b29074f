#include "core/time/burn_front.h"

#include <limits>
#include <utility>

#include "core/engines/fractal_noise.h"
#include "core/fuel/fuel_places.h"
#include "core/fuel/posing.h"

namespace brazier {
namespace {

/// The noise is one square that repeats, so that it costs the same on any canvas, and can be read at any scale.
constexpr int noise_side = 512;
/// In units of the front's scale: the side of that square, and how far a front usually strays.
constexpr double noise_size = 1.1;
constexpr double least_scale = 0.35;
constexpr float raggedness = 0.04F;
constexpr float patchiness = 0.16F;

float noise_at(const Plane<float>& noise, double x, double y) {
  // Across it joins itself, and down it is mirrored.
  const double across = (x - std::floor(x)) * noise_side;
  const double down = std::abs(y - 2 * std::floor(y / 2 + 0.5)) * (noise_side - 1);
  const auto left = static_cast<int>(across);
  const auto top = static_cast<int>(down);
  const auto row = [&](int at) { return mix(noise[at][left], noise[at][left + 1], static_cast<float>(across - left)); };
  return mix(row(top), row(top + 1), static_cast<float>(down - top));
}

}  // namespace

BurnFront::BurnFront(FrontWay way, std::optional<Pair> origin, const Stage& stage, Hash seed)
    : way_{way}, origin_{origin}, aspect_{stage.aspect}, noise_{noise_side, noise_side + 1} {
  FractalNoise noise{{.feature_width = 0.25, .feature_height = 0.25, .octaves = 6, .gain = 0.52},
                     {noise_side, 1.0 / noise_side, 1},
                     {},
                     seed};
  noise.set_time(0);
  noise.rows(0, 1.0 / noise_side, 1, 0, noise_);
  for (int y = 0; y < noise_.height(); ++y) extend_row(noise_[y], noise_side, 2, true);
}

void BurnFront::fit_to(const Plane<float>& fuel) {
  const Box bounds = fuel_bounds(fuel);
  if (bounds.empty()) return;
  const Pair extent{aspect_ * bounds.size().width / fuel.width(), 1.0 * bounds.size().height / fuel.height()};
  scale_ = static_cast<float>(std::clamp(1.8 * std::min(extent[0], extent[1]), least_scale, 1.0));
  centre_ = origin_.value_or(
      Pair{0.5 * (bounds.left + bounds.right) / fuel.width(), 0.5 * (bounds.top + bounds.bottom) / fuel.height()});
  first_ = std::numeric_limits<float>::max();
  float last = -first_;
  for (int y = bounds.top; y < bounds.bottom; ++y) {
    for (int x = bounds.left; x < bounds.right; ++x) {
      if (fuel[y][x] == 0) continue;
      const float distance = distance_to({(x + 0.5) / fuel.width(), (y + 0.5) / fuel.height()});
      first_ = std::min(first_, distance);
      last = std::max(last, distance);
    }
  }
  span_ = last - first_;
}

void BurnFront::follow(std::shared_ptr<const Route> route, double seconds) {
  route_ = std::move(route);
  // Its widths are then times. The narrowest, that of its flame, lasts longer than a step, and so leaves no gaps.
  constexpr double seconds_in_scale = 1.4;
  scale_ = static_cast<float>(std::clamp(seconds_in_scale * route_->length() / seconds, least_scale, 1e4));
  span_ = route_->length() / scale_;
}

float BurnFront::distance_to(Pair place) const {
  if (goes_along()) return route_ ? route_->distance_to(place) / scale_ : 0;
  const double x = (place[0] - centre_[0]) * aspect_ / scale_;
  const double y = (place[1] - centre_[1]) / scale_;
  const float noise = noise_at(noise_, x / noise_size, y / noise_size + 0.5);
  const auto ragged = [&](double distance) { return static_cast<float>(distance) + raggedness * noise; };
  switch (way_) {
    case FrontWay::rightward: return ragged(x);
    case FrontWay::leftward: return ragged(-x);
    case FrontWay::downward: return ragged(y);
    case FrontWay::upward: return ragged(-y);
    case FrontWay::inward: return ragged(-std::sqrt(x * x + y * y));
    case FrontWay::outward: {
      // Close to its origin it is hardly ragged, or it would start somewhere else.
      const auto radius = static_cast<float>(std::sqrt(x * x + y * y));
      return radius + std::min(raggedness, 0.22F * radius) * noise;
    }
    default: return patchiness * noise;
  }
}

float BurnFront::arrival(Pair place) const { return std::clamp(distance_to(place) - first_, 0.0F, span_); }

float BurnFront::reach(double progress, float lead, float tail) const {
  return static_cast<float>(std::clamp(progress, 0.0, 1.0)) * (lead + span_ + tail) - lead;
}

float BurnFront::grain(Pair place) const {
  constexpr double fineness = 4.3;
  const double scale = goes_along() ? least_scale : scale_;
  return noise_at(noise_, fineness * place[0] * aspect_ / scale, fineness * place[1] / scale);
}

}  // namespace brazier
