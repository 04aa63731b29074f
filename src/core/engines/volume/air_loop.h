#pragma once

#include <cstdint>

#include "core/engines/volume/air.h"

namespace brazier::volume {

/// Makes the air periodic. Air is chaotic and never forgets its start, so no run-in closes its loop. Instead, the steps
/// that led up to the lap's start are taken again, by a second air, during the lap's last steps, and that air takes
/// over behind a front that travels with the flames. Fading from one to the other everywhere at once would average two
/// sets of eddies away, and leave a calm spell.
class AirLoop {
 public:
  /// `heading` is in turns clockwise from up. The front takes `handover` steps, which must be at most `period`.
  AirLoop(Extent size, double heading, std::int64_t period, std::int64_t handover);

  /// Calls `advance(air)` for each air that takes this step. `step` counts from the start of the first lap, and must
  /// come to it from at least `handover` steps before. What `advance` does must repeat with the period.
  void step(std::int64_t step, Air& air, const auto& advance) {
    if (step == -handover_) approach_.copy_from(air);
    advance(air);
    const std::int64_t taken = step < 0 ? -1 : step % period_ - (period_ - handover_);
    if (taken < 0) return;
    if (taken == 0) guide_.copy_from(approach_);
    advance(guide_);
    hand_over(air, static_cast<double>(taken + 1) / static_cast<double>(handover_));
  }

  /// To go back to one moment, which may lie within a handover.
  void save() { saved_guide_.copy_from(guide_); }
  void restore() { guide_.copy_from(saved_guide_); }

 private:
  void hand_over(Air& air, double progress) const;

  Pair heading_;
  std::int64_t period_;
  std::int64_t handover_;
  Air approach_;
  Air guide_;
  Air saved_guide_;
};

}  // namespace brazier::volume
