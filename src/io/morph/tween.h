#pragma once

#include <vector>

#include "io/morph/pull.h"

namespace brazier {

/// An outline, and when it is shown.
struct TimedOutline {
  float time;  ///< in frames
  const Outline* outline;
};

struct PathKey {
  float time;  ///< in frames
  Curve curve;
};

/// Keyframes whose straight mixes stay within the leeway of an outline in each of some frames in a row.
///
/// It grows a frame at a time. Each time, its last two keyframes are fitted to all the frames that they reach, by least
/// squares on the distance across the outline alone (Blake and Isard, "Active Contours", 1998). So vertices are free to
/// travel with the waves of the flame, and a wave that keeps its shape costs no keyframe.
class Tween {
 public:
  /// Starts as the first frame's drawing.
  Tween(TimedOutline first, int most_vertices, float tolerance, Size canvas);

  /// Takes in the next frame by moving the last keyframe on to it, or by adding a keyframe there. If it then does not
  /// fit, the tween is of no more use.
  [[nodiscard]] bool stretch_to(TimedOutline next);
  [[nodiscard]] bool add_key_at(TimedOutline next);

  /// Fitting stops as soon as it is good enough. This goes on, for a keyframe that is to stay.
  void relax();

  [[nodiscard]] const std::vector<PathKey>& keys() const { return keys_; }
  /// Between the last two keyframes, in pixels a frame, beyond how the whole path moves.
  [[nodiscard]] float fastest_vertex() const;
  /// Before and after its keyframes, it moves on as it does between them.
  [[nodiscard]] Curve at(float time) const;

 private:
  struct FittedFrame {
    TimedOutline shown;
    Pairing pairing;
  };

  /// The pull of all the frames on the last two keyframes.
  struct Strain {
    NormalEquations equations;
    Miss worst;
  };

  [[nodiscard]] std::size_t span_of(float time) const;
  bool fit(TimedOutline next);
  Miss settle();
  [[nodiscard]] Strain strain(float grip) const;
  void move(Strain strain);
  void split(float place);

  int most_vertices_;
  float tolerance_;
  Size canvas_;
  std::vector<PathKey> keys_;
  std::vector<FittedFrame> frames_;  ///< those that the last two keyframes reach
};

}  // namespace brazier
