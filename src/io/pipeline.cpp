#include "io/pipeline.h"

#include <oneapi/tbb.h>

#include <deque>

namespace brazier {
namespace {

/// For the frames in flight, however many cores there are.
constexpr std::size_t memory_budget = std::size_t{110} << 20;
constexpr std::size_t bytes_a_pixel = 10;
/// For the fields of a short loop, which the run-in has to simulate anyway.
constexpr std::size_t budget_for_loop = std::size_t{32} << 20;

constexpr int not_shown = -1;

int cores_for(int threads) { return std::min(threads > 0 ? threads : INT32_MAX, tbb::info::default_concurrency()); }

int drawing_at(const Job& job, int frame) {
  const int from_start = frame - job.first_frame;
  return from_start >= 0 && from_start % job.hold == 0 && from_start / job.hold < job.drawings() ? from_start / job.hold
                                                                                                 : not_shown;
}

struct Slot {
  explicit Slot(std::span<Outlet* const> outlets) {
    for (const Outlet* outlet : outlets) shots.emplace_back(outlet->job.recipe, outlet->look, frame);
  }

  Frame frame;
  std::vector<Shot> shots;  ///< one for each outlet
};

}  // namespace

Outlet::Outlet(const Format& format, Job job, const Fuel& fuel, Destination::Mode mode, Pulse pulse)
    : format{format},
      job{std::move(job)},
      look{this->job.recipe},
      destination{mode, std::move(pulse)},
      writer{format.make({this->job, look, fuel, destination})} {}

void run_in(Simulation& simulation, std::span<Outlet* const> outlets, int threads) {
  const Stage& stage = simulation.stage();
  const bool wants_most = std::any_of(outlets.begin(), outlets.end(), [&](const Outlet* outlet) {
    return 2 * outlet->job.frames() > stage.clock.frames;
  });
  if (wants_most && sizeof(float) * area(stage.grid) * stage.clock.frames <= budget_for_loop) simulation.keep_loop();
  simulation.share_work([](int count, const std::function<void(int)>& job) { tbb::parallel_for(0, count, job); });
  tbb::task_arena{cores_for(threads)}.execute([&] { simulation.seek(0); });
  simulation.share_work({});
}

void run_pipeline(Simulation& simulation, std::span<Outlet* const> outlets, int threads,
                  const std::function<void(double)>& progress) {
  int first = INT32_MAX;
  int end = 0;
  for (const Outlet* outlet : outlets) {
    first = std::min(first, outlet->job.first_frame);
    end = std::max(end, outlet->job.end_frame);
  }
  const int cores = cores_for(threads);
  const std::size_t affordable = memory_budget / (bytes_a_pixel * area(simulation.stage().canvas) * outlets.size());
  const std::size_t in_flight = cores == 1 ? 1 : std::clamp<std::size_t>(affordable, 2, std::size_t{2} * cores);
  std::deque<Slot> slots;
  while (slots.size() < in_flight) slots.emplace_back(outlets);

  int frame = 0;
  std::size_t started = 0;
  const auto simulate = [&](tbb::flow_control& flow) -> Slot* {
    // Frames before the first are passed in strides, so that a long way there can be watched and cancelled.
    constexpr int stride = 8;
    while (frame < end) {
      progress(frame < first ? 0 : static_cast<double>(frame - first) / (end - first));
      const int number = frame;
      frame = frame < first ? std::min(first, frame + stride) : frame + 1;
      simulation.seek(number);
      if (std::all_of(outlets.begin(), outlets.end(),
                      [&](auto* outlet) { return drawing_at(outlet->job, number) == not_shown; }))
        continue;
      // The last stage is in order, so slots come free in the order that they were taken.
      Slot& slot = slots[started++ % in_flight];
      simulation.capture(slot.frame);
      for (std::size_t i = 0; i < outlets.size(); ++i) slot.shots[i].drawing = drawing_at(outlets[i]->job, number);
      return &slot;
    }
    flow.stop();
    return nullptr;
  };
  const auto for_each_shot = [&](auto act) {
    return [&, act](Slot* slot) {
      for (std::size_t i = 0; i < outlets.size(); ++i) {
        if (slot->shots[i].drawing != not_shown) std::invoke(act, *outlets[i]->writer, slot->shots[i]);
      }
      return slot;
    };
  };
  tbb::task_arena{cores}.execute([&] {
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(in_flight,
                           tbb::make_filter<void, Slot*>(Mode::serial_in_order, simulate) &
                               tbb::make_filter<Slot*, Slot*>(Mode::parallel, for_each_shot(&Writer::encode)) &
                               tbb::make_filter<Slot*, void>(Mode::serial_in_order, for_each_shot(&Writer::write)));
  });
  for (Outlet* outlet : outlets) {
    outlet->writer->finish();
    outlet->destination.close();
  }
}

}  // namespace brazier
