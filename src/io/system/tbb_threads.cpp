#include "io/system/tbb_threads.h"

#include <oneapi/tbb.h>

#include <algorithm>
#include <cstdint>

namespace brazier {

struct TbbThreads::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

TbbThreads::TbbThreads(int most)
    : arena_{std::make_unique<Arena>(std::min(most > 0 ? most : INT32_MAX, tbb::info::default_concurrency()))} {}

TbbThreads::~TbbThreads() = default;

int TbbThreads::count() const { return arena_->max_concurrency(); }

void TbbThreads::for_each(int jobs, const std::function<void(int)>& job) const {
  arena_->execute([&] { tbb::parallel_for(0, jobs, job); });
}

void TbbThreads::run(std::size_t slots, const Stages& stages) const {
  std::size_t begun = 0;
  const auto begin = [&](tbb::flow_control& flow) {
    // The last stage is in order, so slots come free in the order that they were taken.
    const std::size_t slot = begun++ % slots;
    if (!stages.begin(slot)) flow.stop();
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    stages.work(slot);
    return slot;
  };
  arena_->execute([&] {
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(slots, tbb::make_filter<void, std::size_t>(Mode::serial_in_order, begin) &
                                      tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, work) &
                                      tbb::make_filter<std::size_t, void>(Mode::serial_in_order, stages.end));
  });
}

}  // namespace brazier
