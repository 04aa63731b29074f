#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/engines/engine.h"
#include "core/grid/stage.h"

namespace brazier {

/// Brings a Stepper to any moment by running it in from cold. Its draws repeat with the loop, so once it has forgotten
/// how it began, its states repeat too. The run-in grows until a longer one ends in the same state: this is Propp
/// and Wilson's coupling from the past (1996). A chaotic Stepper never forgets, and is left to close its own loop.
class Replay {
 public:
  /// `before_step` gives the engine its inputs for a step, which is counted from frame 0 and is below 0 in a run-in. In
  /// a loop they must repeat with index_of().
  Replay(Stepper& stepper, const Clock& clock, std::function<void(std::int64_t)> before_step)
      : stepper_{&stepper},
        clock_{clock},
        before_step_{std::move(before_step)},
        is_chaotic_{stepper.pace().chaotic_run_in.has_value()} {}

  /// Finds the run-in for the inputs as they are now, and ends on frame 0. `feeding_work` is what the inputs cost for
  /// each step, in about nanoseconds. A short loop is proved by going round it, and as many of that lap's frames as fit
  /// in `room` bytes are kept for jump_towards().
  void settle(double feeding_work, double room);
  /// Starts frame 0 with no heat at all.
  void start_cold();
  /// For a chaotic Stepper: starts frame 0 with no flame, in the draught that settle() would give.
  void start_in_draught();
  [[nodiscard]] bool is_chaotic() const { return is_chaotic_; }
  /// The inputs have stopped repeating, so until the next start the state must run free.
  void let_go() { repeats_ = false; }
  /// False when even the longest run-in allowed did not close the loop.
  [[nodiscard]] bool closes() const { return closes_; }

  /// As it was when the replay last began.
  [[nodiscard]] const Stepper::Pace& pace() const { return pace_; }
  /// About how many frames' worth of steps settle() will take.
  [[nodiscard]] double likely_run_in_frames(double feeding_work) const;

  /// A step's number within the loop.
  [[nodiscard]] std::int64_t index_of(std::int64_t step) const;
  [[nodiscard]] std::int64_t step_at(double frame) const;
  [[nodiscard]] double frame_at(std::int64_t step) const;
  [[nodiscard]] std::int64_t steps_taken() const { return taken_; }
  void take_step();

  /// Gets as near to `target` as can be done without stepping and without passing it. The inputs must not have changed
  /// since settle().
  void jump_towards(std::int64_t target);
  /// Leaves out all but the last steps before `target`: any earlier ones would be forgotten anyway.
  void skip_towards(std::int64_t target);

 private:
  void run_in(std::int64_t steps, Stepper::Start start = Stepper::Start::alight);
  void run_in_chaos(Stepper::Start start);
  void go_round(std::int64_t steps, double room);
  /// To the last kept frame that is fewer than `ahead` steps before `target`. Says whether there is one.
  bool restore_near(std::int64_t target, std::int64_t ahead);
  void restore(std::size_t frame, std::int64_t taken);

  Stepper* stepper_;
  Clock clock_;
  std::function<void(std::int64_t)> before_step_;
  bool is_chaotic_;
  Stepper::Pace pace_;
  std::vector<Stepper::Snapshot> kept_;  ///< the loop's first frames
  std::int64_t run_in_ = 0;
  std::int64_t taken_ = 0;
  bool closes_ = true;
  bool repeats_ = true;
};

}  // namespace brazier
