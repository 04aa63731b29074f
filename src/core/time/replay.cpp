#include "core/time/replay.h"

#include <cassert>

namespace brazier {
namespace {

/// A run-in may cost about this many nanoseconds of work, and this many steps.
constexpr double max_run_in_work = 3e9;
constexpr double max_run_in_steps = 16384;
/// And this many on fuel that changes, which can cost far more than the step that burns it.
constexpr double max_feeding_work = 1e10;

std::int64_t longest_run_in(const Stepper::Pace& pace, double feeding_work) {
  double steps = max_run_in_work / pace.work;
  if (feeding_work > 0) steps = std::min(steps, max_feeding_work / (feeding_work + pace.feeding));
  return static_cast<std::int64_t>(std::clamp(steps, 2.0, max_run_in_steps));
}

}  // namespace

void Replay::settle(double feeding_work, double room) {
  if (is_chaotic_) return run_in_chaos(Stepper::Start::alight);
  kept_.clear();
  pace_ = stepper_->pace();
  const std::int64_t cap = longest_run_in(pace_, feeding_work);
  run_in_ = std::min<std::int64_t>(pace_.lifetime, cap);
  run_in(run_in_);
  closes_ = !clock_.loop;
  while (!closes_ && run_in_ < cap) {
    const Hash shorter = stepper_->fingerprint();
    // Going on for whole periods is a longer run-in, and proves the loop. A long clip makes do with twice the length.
    const std::int64_t period = pace_.steps_per_period;
    const bool goes_on = period <= 2 * run_in_;
    const std::int64_t more = goes_on ? std::max(period, run_in_ / period * period) : run_in_;
    goes_on ? go_round(more, room) : run_in(run_in_ + more);
    closes_ = stepper_->fingerprint() == shorter;
    if (!closes_) run_in_ += more;
  }
  if (!closes_) kept_.clear();
}

void Replay::start_cold() {
  pace_ = stepper_->pace();
  kept_.clear();
  run_in_ = 0;
  run_in(0, Stepper::Start::cold);
}

void Replay::start_in_draught() { run_in_chaos(Stepper::Start::draught); }

void Replay::run_in_chaos(Stepper::Start start) {
  assert(is_chaotic_);
  pace_ = stepper_->pace();
  run_in_ = pace_.chaotic_run_in.value_or(0);
  run_in(run_in_, start);
}

void Replay::run_in(std::int64_t steps, Stepper::Start start) {
  stepper_->start(start);
  repeats_ = true;
  for (taken_ = -steps; taken_ < 0;) take_step();
}

/// Whole periods, so that it ends on frame 0 again.
void Replay::go_round(std::int64_t steps, double room) {
  assert(taken_ == 0 && steps % pace_.steps_per_period == 0);
  int frame = 0;
  for (; frame < clock_.frames && room > 0; ++frame) {
    while (taken_ < step_at(frame)) take_step();
    std::optional<Stepper::Snapshot> snapshot = stepper_->snapshot();
    if (!snapshot) break;
    room -= static_cast<double>(snapshot->bytes());
    if (frame == std::ssize(kept_)) kept_.emplace_back();
    // After a run-in that was a little short, this lap soon meets the last, and so would end where it began.
    if (steps == pace_.steps_per_period && *snapshot == kept_[frame]) return restore(0, 0);
    kept_[frame] = std::move(*snapshot);
  }
  kept_.resize(frame);
  while (taken_ < steps) take_step();
  taken_ = 0;
}

double Replay::likely_run_in_frames(double feeding_work) const {
  const Stepper::Pace pace = stepper_->pace();
  if (pace.chaotic_run_in)
    return static_cast<double>(*pace.chaotic_run_in) * clock_.frames / static_cast<double>(pace.steps_per_period);
  const auto once = static_cast<double>(std::min<std::int64_t>(pace.lifetime, longest_run_in(pace, feeding_work)));
  const auto period = static_cast<double>(pace.steps_per_period);
  return (once + (clock_.loop ? std::min(period, 2 * once) : 0)) * clock_.frames / period;
}

std::int64_t Replay::index_of(std::int64_t step) const {
  return clock_.loop ? wrapped(step, pace_.steps_per_period) : step;
}

std::int64_t Replay::step_at(double frame) const {
  return static_cast<std::int64_t>(frame * static_cast<double>(pace_.steps_per_period) / clock_.frames + frame_slack);
}

double Replay::frame_at(std::int64_t step) const {
  return static_cast<double>(step) * clock_.frames / static_cast<double>(pace_.steps_per_period);
}

void Replay::take_step() {
  before_step_(taken_);
  stepper_->step({index_of(taken_), repeats_});
  ++taken_;
}

void Replay::jump_towards(std::int64_t target) {
  const std::int64_t period = pace_.steps_per_period;
  if (is_chaotic_) {
    const std::int64_t lap_start = clock_.loop ? target - target % period : 0;
    taken_ = lap_start + index_of(taken_);
    if (taken_ <= target) return;
    assert(repeats_);
    stepper_->rewind();
    taken_ = lap_start;
    return;
  }
  const bool repeats = clock_.loop && closes_ && run_in_ > 0;
  if (!repeats) {
    if (target < taken_) run_in(run_in_);
    return;
  }
  // Every lap is the same, so the target is reached from here by less than one; or by a run-in, if that is shorter.
  std::int64_t ahead = wrapped(target - taken_, period);
  if (restore_near(target, ahead)) return;
  if (ahead > run_in_ + target % period) {
    run_in(run_in_);
    ahead = target % period;
  }
  taken_ = target - ahead;
}

bool Replay::restore_near(std::int64_t target, std::int64_t ahead) {
  if (kept_.empty()) return false;
  const std::size_t frame = std::min(static_cast<std::size_t>(frame_at(index_of(target))), kept_.size() - 1);
  const std::int64_t left = index_of(target) - step_at(static_cast<double>(frame));
  if (left >= ahead) return false;
  restore(frame, target - left);
  return true;
}

void Replay::restore(std::size_t frame, std::int64_t taken) {
  before_step_(taken - 1);
  stepper_->restore({index_of(taken - 1), repeats_}, kept_[frame]);
  taken_ = taken;
}

void Replay::skip_towards(std::int64_t target) {
  const std::int64_t kept = std::max(run_in_, 4 * std::int64_t{pace_.lifetime});
  const std::int64_t skipped = std::max<std::int64_t>(0, target - kept - taken_);
  // Leaving out whole periods keeps a loop on its cycle, to the bit.
  const bool whole_periods = clock_.loop && pace_.steps_per_period <= 4 * kept;
  if (skipped > 0 && !whole_periods) let_go();
  taken_ += skipped - (whole_periods ? skipped % pace_.steps_per_period : 0);
}

}  // namespace brazier
