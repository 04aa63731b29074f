#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "brazier/recipe.h"
#include "core/grid/box.h"
#include "core/grid/stage.h"
#include "core/keys/value.h"

namespace brazier {

/// How a value goes from a keyframe to the next, and the words for it.
enum class Ease { smooth, linear, hold };
constexpr std::array<std::string_view, 3> ease_words{"smooth", "linear", "hold"};

/// A key's value as a function of time alone. In a loop it is periodic; otherwise its ends are held. Times are the
/// layer's own seconds.
///
/// Smooth motion is a monotone cubic (Fritsch and Butland, 1984). It flows through a keyframe that lies on its way and
/// rests at one where it turns, so it never overshoots, and never leaves the key's range.
class Track {
 public:
  /// The key's keyframes, or `still` if it has none. One that follows sound has a keyframe on every frame.
  Track(const Recipe& recipe, std::string_view key, Pair still, const Stage& stage);
  Track(const Recipe& recipe, std::string_view key, double still, const Stage& stage)
      : Track{recipe, key, Pair{still, still}, stage} {}

  /// Gives up its keyframes.
  void hold_at(double value) {
    keyframes_.assign(1, {0, {value, value}});
    least_ = most_ = mean_ = value;
  }

  [[nodiscard]] bool moves() const { return keyframes_.size() > 1; }
  [[nodiscard]] Pair pair_at(double seconds) const;
  [[nodiscard]] double at(double seconds) const { return pair_at(seconds)[0]; }
  /// Whether it leaps after one moment and by another: at the end of a hold, or of a loop that ends on a keyframe.
  [[nodiscard]] bool jumps(double after, double by) const;

  /// How a loop gets from its last value back to its first, if it has no time to go there.
  struct Leap {
    Pair by;
    double unseen;  ///< a leap of this size is no more than the motion around it
  };
  /// None if it has the time, or was told to hold.
  [[nodiscard]] const std::optional<Leap>& leap_home() const { return leap_home_; }

  [[nodiscard]] double least() const { return least_; }
  [[nodiscard]] double most() const { return most_; }
  /// Over the clip.
  [[nodiscard]] double mean() const { return mean_; }
  /// For a rate: how long its mean would take to get as far as it has by then. Whatever moves at the mean on this clock
  /// never jumps as the rate changes, and a loop still takes one period.
  [[nodiscard]] double paced(double seconds) const;
  /// For a rate of either sign: how far it has got by then.
  [[nodiscard]] double travelled(double seconds) const {
    return moves() ? area_to(start_ + seconds) - area_to(start_) : mean_ * seconds;
  }

 private:
  struct Keyframe {
    double time = 0;
    Pair value{};
    Ease ease = Ease::smooth;
    Pair slope{};
    double area = 0;  ///< under the first part of the value, from the first keyframe
  };

  /// Where a moment lies: `share` of the way from one keyframe to the next, after some whole laps.
  struct Place {
    const Keyframe* from;
    double share = 0;
    double laps = 0;
    double beyond = 0;  ///< seconds before the first keyframe, below 0, or after the last
  };

  void take_keyframes(const Value::List& list, const Clock& clock);
  void follow(const std::vector<double>& levels, Pair quiet, Pair loud, const Clock& clock);
  void set_slopes(bool comes_round);
  void cut_at_period();
  void lead_home(double frame_seconds);
  [[nodiscard]] Place place_of(double seconds) const;
  [[nodiscard]] double area_to(double seconds) const;
  static Pair between(const Keyframe& from, const Keyframe& to, double share);
  static double area_of(const Keyframe& from, const Keyframe& to, double share);

  std::vector<Keyframe> keyframes_;  ///< in a loop, the first comes again at the end
  double period_ = 0;                ///< of a loop, or 0
  double start_ = 0;                 ///< of the layer, in the clip
  double least_ = 0;
  double most_ = 0;
  double mean_ = 0;
  std::optional<Leap> leap_home_;
};

/// Whether a loop that lasts `clock` ends before a keyframe at this time. Within half a frame, that is its end.
bool is_past_loop(double time, const Clock& clock);

}  // namespace brazier
