#pragma once

#include <cstdint>
#include <vector>

#include "core/time/timeline.h"

namespace brazier {

/// The solid layers as another layer meets them: all on one grid of its choosing, at a moment of its own time.
class Obstacles {
 public:
  /// `timeline` is that other layer's, and must outlive this.
  Obstacles(const Timeline& timeline, Size grid) : timeline_{&timeline}, grid_{grid} {}

  /// They depend only on the moment's time within the loop, and on its step.
  void go_to(const Moment& moment);
  /// Counts their changes. It is 0 for as long as there are no solids.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  [[nodiscard]] const Solids& solids() const { return solids_; }
  [[nodiscard]] bool is_empty() const { return bounds_.empty(); }
  /// Places are in canvas heights. Past the canvas's edges, a solid goes on as it is at the edge.
  [[nodiscard]] float cover_at(Pair place) const;
  /// A wall that is one cell thin may half cover two.
  [[nodiscard]] bool holds(Pair place) const { return cover_at(place) > 0.3F; }
  [[nodiscard]] Pair velocity_at(Pair place) const;
  /// In canvas heights.
  [[nodiscard]] double cell() const { return 1.0 / grid_.height; }

  // These take a plane of the grid's size.
  [[nodiscard]] bool touch(const Plane<float>& fuel) const;
  void smother(Plane<float>& fuel) const;

 private:
  /// What one solid's part in the picture depends on.
  struct Stance {
    Timeline::Feed feed;  ///< its strength is how solid it is
    double in_loop = 0;

    friend bool operator==(const Stance& a, const Stance& b) { return a.feed == b.feed; }
  };

  [[nodiscard]] Stance stance_of(const Timeline& solid, const Moment& moment) const;
  [[nodiscard]] Pair in_fractions(Pair place) const;
  void clear();
  void add(Timeline& solid, const Stance& stance);

  const Timeline* timeline_;
  Size grid_;
  std::vector<Stance> stances_;
  double step_ = 0;
  bool is_laid_ = false;
  Solids solids_;
  Box bounds_;  ///< all else is 0
  std::uint64_t version_ = 0;
};

/// Whether the solids cover all of a layer's fuel throughout the clip, so that it cannot burn.
bool is_smothered(Timeline& timeline);

}  // namespace brazier
