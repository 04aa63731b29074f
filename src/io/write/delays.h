#pragma once

#include "io/write/job.h"

namespace brazier {

/// How a format counts time. Browsers play a frame of 10 ms or less as 100 ms, so none may be that short.
struct Ticks {
  int per_second;
  int fewest;
};

constexpr Ticks centiseconds{100, 2};
constexpr Ticks milliseconds{1000, 11};

/// Holds drawings for long enough that browsers keep time, and warns if it has to.
void hold_for_browsers(Job& job, Ticks ticks);

/// Delays are differences of rounded times, so their sum is the true duration at any rate.
class Delays {
 public:
  Delays(const Job& job, Ticks ticks) : job_{&job}, rate_{job.recipe.frame_rate()}, ticks_{ticks} {}

  [[nodiscard]] int start_of(int drawing) const;
  [[nodiscard]] int of(int drawing) const { return std::max(ticks_.fewest, start_of(drawing + 1) - start_of(drawing)); }

 private:
  const Job* job_;
  FrameRate rate_;
  Ticks ticks_;
};

}  // namespace brazier
