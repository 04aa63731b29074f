#include "io/write/delays.h"

#include <fmt/format.h>

#include <cmath>

namespace brazier {

void hold_for_browsers(Job& job, Ticks ticks) {
  const double fps = job.recipe.frame_rate().per_second();
  const auto needed = static_cast<int>(std::ceil(fps * ticks.fewest / ticks.per_second));
  if (needed <= job.hold || job.frames() == 1) return;
  job.hold = needed;
  job.warn(fmt::format(
      "{} shows {:.4g} frames a second, at the same speed and duration: browsers play this format no faster than {}",
      job.path, fps / needed, ticks.per_second / ticks.fewest));
}

int Delays::start_of(int drawing) const {
  const std::int64_t scaled = std::int64_t{job_->start_of(drawing)} * ticks_.per_second * rate_.denominator;
  return static_cast<int>((2 * scaled + rate_.numerator) / (2 * std::int64_t{rate_.numerator}));
}

}  // namespace brazier
