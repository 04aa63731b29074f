#pragma once

#include <functional>
#include <span>
#include <vector>

#include "io/morph/tween.h"

namespace brazier {

/// One path through a whole clip. Every keyframe has as many vertices, and the path goes straight from each to the
/// next. Two at the same time are a jump. It stands still before the first and after the last, and is hidden by having
/// all its controls at one point.
struct Morph {
  std::vector<PathKey> keys;
  bool meets_hole = false;  ///< it is one, or has one in it, so it cannot be filled on its own

  [[nodiscard]] int vertices() const { return keys.front().curve.vertices(); }
  /// At a jump, `side` chooses: below 0 for what it jumps from.
  [[nodiscard]] Curve at(float time, int side) const;
};

/// One band through a whole clip.
struct BandClip {
  std::span<const Outlines> frames;
  std::span<const float> times;  ///< of each frame
  float tolerance;
  Size canvas;
  float top_speed;  ///< of flames, in pixels a frame
};

/// The paths that show the band. `go_on` is told of the vertices in each new keyframe, and stops the work, which is
/// then incomplete, by returning false.
std::vector<Morph> morph_band(const BandClip& clip, const std::function<bool(std::size_t vertices)>& go_on);

/// The same picture on as few paths as can show it, for a format that fills all of a band's paths together. Licks that
/// never show at once share a path, at the cost of the vertices that the smaller ones are padded with.
std::vector<Morph> on_fewest_paths(std::span<const Morph> morphs);

}  // namespace brazier
