#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "brazier/fuel.h"
#include "core/fuel/fuel_keys.h"
#include "core/fuel/posing.h"
#include "core/fuel/route.h"
#include "core/grid/hash.h"
#include "core/keys/track.h"

namespace brazier {

/// A layer's fuel as a function of time: which picture of it shows, and in what pose. Times are seconds within the
/// loop. What it returns is valid until the next call that is not const.
class FuelSource {
 public:
  /// Tells two moments' fuel apart without comparing it.
  struct State {
    std::uint64_t revision = 0;
    int picture = 0;
    Pose pose;
    Pose swept_from;

    friend bool operator==(const State&, const State&) = default;
  };

  /// `own` is what the engine burns when there is no other fuel, and gives the grid.
  FuelSource(const Recipe& recipe, const Stage& stage, Plane<float> own);

  /// A fuel with no pixels stands for the recipe's shape. Throws Error.
  void set(const Fuel& fuel);

  /// Counts the calls of set().
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// It is the engine's own, as the engine gave it.
  [[nodiscard]] bool is_own() const { return kind_ == Kind::own && !is_posed_; }
  [[nodiscard]] bool travels() const { return position_.moves() || angle_.moves() || scale_.moves(); }
  [[nodiscard]] bool has_footage() const { return !footage_.ends.empty(); }
  [[nodiscard]] Size grid() const { return own_.size(); }
  /// Of the fuel as it passes through the `step` seconds up to a moment.
  [[nodiscard]] State state(double seconds, double step = 0) const;
  /// How far its fastest part goes in that time, in canvas heights.
  [[nodiscard]] double travel(double seconds, double step) const;

  /// All that it passes through in that time, from 0 to 1, on the engine's grid. Sweeping leaves no gaps in a trail.
  const Plane<float>& swept(double seconds, double step);
  /// At the canvas's size if it is a shape or is posed, and otherwise as it was given.
  const Fuel& picture(double seconds, bool blocky);

  /// A fuse or a front is fixed to the fuel, so it needs places that go with the fuel: these, in fractions of the
  /// canvas. For fuel that does not travel they are the canvas's own.
  const Plane<float>& at_rest();
  [[nodiscard]] Pair to_rest(const Pose& pose, Pair place) const;
  [[nodiscard]] Pair to_canvas(const Pose& pose, Pair rest) const;
  /// The way along `fuel`, which is the one that was last set, between such places.
  [[nodiscard]] Route route(const Fuel& fuel, std::optional<Pair> origin) const;
  /// In canvas heights.
  [[nodiscard]] Pair centre(const Pose& pose) const { return pose.to_canvas(centre_); }
  /// A random place on the fuel at rest.
  std::optional<Pair> pick(double seconds, Hash random);

 private:
  enum class Kind { own, shape, picture };

  /// One picture of the fuel, before it is posed.
  struct Still {
    int index = -1;
    Fuel picture;  ///< kept only if it is drawn
    Plane<float> plane;
    Box bounds;
  };

  [[nodiscard]] Pose pose_at(double seconds) const;
  [[nodiscard]] int picture_at(double seconds) const;
  Still& still(int index);
  void lay(const Still& rest, const Pose& pose);

  Stage stage_;
  FuelKeys keys_;
  bool is_drawn_;
  Track position_;
  Track angle_;
  Track scale_;
  bool is_position_keyed_;
  Plane<float> own_;

  Kind kind_ = Kind::own;
  bool is_posed_ = false;
  PlacedShape shape_;
  Footage footage_;
  std::uint64_t revision_ = 0;
  Extent extent_;  ///< of the first picture
  Pair centre_{};
  /// Sparks look back over the pictures that the engine has just been through, so a few are kept.
  std::array<Still, 4> stills_;
  Plane<float> posed_;
  Box posed_bounds_;
  std::optional<State> posed_state_;
  Fuel posed_picture_;
};

}  // namespace brazier
