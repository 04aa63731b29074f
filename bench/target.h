#pragma once

#include <hwy/targets.h>

#include "race.h"

namespace brazier::bench {

/// Runs the races with the best instruction set that there is, and if that is AVX-512, with AVX2 as well.
inline void on_best_targets(const Work& run) {
  const std::int64_t supported = hwy::SupportedTargets();
  for (std::int64_t targets = (supported & -supported) | (supported & HWY_AVX2); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets & -targets);
    run();
  }
}

/// The name of some work, with the instruction set that does it.
inline std::string on_target(std::string_view work) {
  return fmt::format("{}, {}", work, hwy::TargetName(hwy::SupportedTargets()));
}

}  // namespace brazier::bench
