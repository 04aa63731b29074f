#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "brazier/fuel.h"
#include "core/fuel/pose.h"
#include "core/grid/hash.h"

namespace brazier {

/// The way that a front takes along thin fuel: how far it has gone when it gets to each place. Places are fractions of
/// the canvas, and lengths are in canvas heights.
class Route {
 public:
  struct Plan {
    /// From here it spreads both ways, divides at each fork, and leaps to the nearest piece when it runs out.
    std::optional<Pair> origin{};
    /// Without an origin it follows these, and then writes whatever they have missed.
    std::span<const Stroke> strokes{};
    bool is_text = false;
    bool right_to_left = false;
    Pose pose{};  ///< takes the fuel and its strokes to where the places and the origin are
  };

  /// A grid that is fine enough, and the same for every layer of a clip.
  static Size grid_for(Size canvas);

  /// `fuel` spans a canvas of this `aspect`.
  Route(const Plane<float>& fuel, double aspect, const Plan& plan);

  [[nodiscard]] float length() const { return stops_.empty() ? 0 : stops_.back().distance; }
  /// Off the fuel, it is that of the nearest fuel.
  [[nodiscard]] float distance_to(Pair place) const;
  /// A random place that is between two distances along it.
  [[nodiscard]] std::optional<Pair> pick(float from, float to, Hash random) const;
  /// Why there was no path to follow, and what happens instead. Empty if there was one.
  [[nodiscard]] std::string_view trouble() const { return trouble_; }

 private:
  struct Stop {
    float distance;
    int cell;

    friend bool operator<(const Stop& a, const Stop& b) {
      return std::tie(a.distance, a.cell) < std::tie(b.distance, b.cell);
    }
  };

  [[nodiscard]] Pair on_fuel(Pair place) const;

  double aspect_;
  Pose pose_;
  Plane<float> distances_;
  std::vector<Stop> stops_;  ///< the fuel's cells, in order
  std::string_view trouble_;
};

}  // namespace brazier
