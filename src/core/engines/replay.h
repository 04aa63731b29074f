#pragma once

#include <cstdint>

#include "core/engines/engine.h"

namespace brazier {

/// Brings a Stepper to any moment by running it in from cold. Its draws repeat with the loop, so once it has forgotten
/// how it began, its states repeat too. The run-in grows until a longer one ends in the same state: this is Propp
/// and Wilson's coupling from the past (1996).
class Replay {
 public:
  Replay(Stepper& stepper, const Clock& clock) : stepper_{&stepper}, clock_{clock} {}

  /// Finds the run-in for the fuel that the engine has now, and ends on frame 0.
  void settle();
  /// Starts frame 0 with no heat at all.
  void start_cold();
  /// False when even the longest run-in allowed did not close the loop.
  [[nodiscard]] bool closes() const { return closes_; }

  [[nodiscard]] std::int64_t step_at(double frame) const;
  [[nodiscard]] double frame_at(std::int64_t step) const;
  [[nodiscard]] std::int64_t steps_taken() const { return taken_; }
  void take_step();

  /// Gets as near to `target` as can be done without stepping and without passing it. The fuel must not have changed
  /// since settle().
  void jump_towards(std::int64_t target);
  /// Leaves out all but the last steps before `target`: any earlier ones would be forgotten anyway.
  void skip_towards(std::int64_t target);

 private:
  /// Both take the last `steps` before frame 0: the first from cold, and the second from the present state.
  void run_in(std::int64_t steps);
  void run_up(std::int64_t steps);

  Stepper* stepper_;
  Clock clock_;
  Stepper::Pace pace_;
  std::int64_t run_in_ = 0;
  std::int64_t taken_ = 0;
  bool closes_ = true;
};

}  // namespace brazier
