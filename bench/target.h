#pragma once

#include <fmt/format.h>
#include <hwy/targets.h>

#include <string_view>

#include "race.h"

namespace brazier::bench {

/// A benchmark's main(). It uses the best instruction set there is, or with an argument such as AVX2, that one.
inline int on_chosen_target(int argc, char** argv, const Work& run) {
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    const std::int64_t target = targets & -targets;
    if (argc > 1 && std::string_view{argv[1]} != hwy::TargetName(target)) continue;
    hwy::SetSupportedTargetsForTest(target);
    fmt::print("| **{}** | | | | |\n", hwy::TargetName(target));
    run();
    return 0;
  }
  fmt::print(stderr, "this processor has no {}\n", argv[1]);
  return 0;
}

}  // namespace brazier::bench
