#include "core/time/driver.h"

#include <cassert>
#include <utility>

#include "core/engines/engine_list.h"

namespace brazier {

Driver::Driver(const Recipe& recipe, std::unique_ptr<Engine> engine, Timeline& timeline, bool burns, const Host& host)
    : engine_{std::move(engine)},
      clock_{timeline.stage().clock},
      timeline_{&timeline},
      burns_{burns},
      host_{&host},
      has_air_{engine_of(recipe).has_air},
      obstacles_{timeline, timeline.fuel().grid()} {
  if (const SparkKeys sparks{recipe}; sparks.any() && sparks.trail > 0 && why_no_trails(recipe).empty())
    trails_.emplace(recipe, timeline);
  if (Stepper* stepper = engine_->stepper())
    replay_.emplace(*stepper, clock_, [this](std::int64_t step) { before_step(step); });
}

double Driver::lifetime() const { return replay_ ? clock_.seconds(replay_->frame_at(replay_->pace().lifetime)) : 0; }

double Driver::run_in_frames() {
  if (!replay_ || (burns_ && timeline_->burn().starts_cold() && !joins_chaos())) return 0;
  supply({.burns = false});
  return replay_->likely_run_in_frames(feeding_work());
}

Moment Driver::moment_of(double frame) const {
  return {clock_.seconds(frame), clock_.seconds_in_loop(frame), 0, burns_};
}

/// A front is too thin to cut a field by: its flames must rise from it, so it goes into the fuel.
bool Driver::dims_field() const { return !replay_ && (!timeline_->burn().has_fronts() || timeline_->fuel().is_own()); }

bool Driver::joins_chaos() const {
  return replay_ && replay_->is_chaotic() && burns_ && clock_.loop && timeline_->burn().ignites() &&
         !timeline_->burn().dies();
}

double Driver::feeding_work() const { return timeline_->feeding_work(trails_.has_value()); }

const Plane<float>& Driver::altered(const Plane<float>& fuel, const Moment& moment, Plane<float>& room) const {
  const bool has_trails = trails_ && !trails_->fliers().empty();
  if (!has_trails && !obstacles_.touch(fuel)) return fuel;
  if (&room != &fuel) room = fuel;
  if (has_trails) trails_->lay_trails(moment.step, room);
  obstacles_.smother(room);
  return room;
}

void Driver::supply(const Moment& moment) {
  Inputs inputs{.controls = timeline_->controls(moment)};
  obstacles_.go_to(moment);
  if (trails_) trails_->run_to(moment);
  const bool solids_changed = obstacles_.version() != fed_solids_;
  if (solids_changed && has_air_) inputs.solids = &obstacles_.solids();
  Timeline::Feed feed = timeline_->feed(moment);
  if (!replay_) feed.strength = 1;
  if (dims_field()) feed.burn_seconds = -1;
  // A new fuel is dear, and a solid that moves elsewhere is no reason for one.
  const bool is_stale = feed != fed_ || (trails_ && (was_altered_ || !trails_->fliers().empty())) ||
                        (solids_changed && (was_altered_ || obstacles_.touch(timeline_->burning(moment, feed))));
  if (!is_stale) {
    engine_->take(inputs);
    fed_solids_ = obstacles_.version();
    return;
  }
  // Reading a fuel may throw, and the engine then holds none that is known.
  fed_.reset();
  if (feed.burn_seconds >= 0 && joins_chaos()) {
    Timeline::Feed all_alight = feed;
    all_alight.burn_seconds = -1;
    draught_ = timeline_->burning(moment, all_alight);
    inputs.draught = &altered(draught_, moment, draught_);
  }
  inputs.fuel = &altered(timeline_->burning(moment, feed), moment, altered_);
  inputs.is_own_fuel = timeline_->fuel().is_own();
  engine_->take(inputs);
  fed_ = feed;
  fed_solids_ = obstacles_.version();
  was_altered_ = inputs.fuel == &altered_;
}

Launch Driver::launch(Hash random, Birth birth) {
  Launch launch = timeline_->launch(random, birth);
  obstacles_.go_to({birth.seconds, birth.in_loop});
  if (launch.start && obstacles_.holds({(*launch.start)[0] * timeline_->stage().aspect, (*launch.start)[1]}))
    launch.start.reset();
  return launch;
}

void Driver::before_step(std::int64_t step) {
  host_->checkpoint(replay_->frame_at(1));
  const bool comes_round = timeline_->revision() == started_at_ && !(burns_ && timeline_->burn().dies() && step >= 0);
  if (!comes_round) replay_->let_go();
  // The time within the loop comes from whole steps, so that every lap gets the same inputs to the bit.
  const auto end_of = [&](std::int64_t number) { return clock_.seconds(replay_->frame_at(number + 1)); };
  supply({end_of(step), end_of(replay_->index_of(step)), end_of(0), burns_ && !is_running_in_});
}

void Driver::seek(double frame) {
  // Work that is cancelled leaves a state that is no replay.
  const bool is_replay = std::exchange(replayed_, std::nullopt) == timeline_->revision();
  is_running_in_ = false;
  const bool goes_back = frame < std::exchange(frame_, frame);
  if (!replay_) {
    supply(moment_of(frame));
    engine_->run_to(frame, !is_replay || goes_back, *this);
    replayed_ = timeline_->revision();
    return;
  }
  const BurnEnvelope& burn = timeline_->burn();
  const bool starts_cold = burns_ && burn.starts_cold();
  // A one-shot does not come round, so the only way back in it is from its start.
  const bool is_one_shot = starts_cold || (burns_ && burn.dies());
  if (!is_replay || (is_one_shot && replay_->step_at(frame) < replay_->steps_taken())) start(is_one_shot);
  if (!is_one_shot) replay_->jump_towards(replay_->step_at(frame));
  step_to(replay_->step_at(frame));
  replayed_ = timeline_->revision();
}

void Driver::start(bool is_one_shot) {
  if (trails_) trails_->forget();
  started_at_ = timeline_->revision();
  const bool starts_cold = burns_ && timeline_->burn().starts_cold() && !joins_chaos();
  supply({.burns = starts_cold});
  if (starts_cold) return replay_->start_cold();
  is_running_in_ = true;
  joins_chaos() ? replay_->start_in_draught() : replay_->settle(feeding_work(), is_one_shot ? 0 : room_for_loop_);
  is_running_in_ = false;
}

void Driver::run_to(double frame) {
  assert(frame >= frame_);
  frame_ = frame;
  if (!replay_) {
    supply(moment_of(frame));
    return engine_->run_to(frame, false, *this);
  }
  const std::int64_t before = replay_->steps_taken();
  replay_->skip_towards(replay_->step_at(frame));
  if (replay_->steps_taken() != before) replayed_.reset();
  step_to(replay_->step_at(frame));
}

void Driver::step_to(std::int64_t target) {
  while (replay_->steps_taken() < target) replay_->take_step();
}

void Driver::draw(HeatMap& field) {
  draw_unobstructed(field);
  if (has_air_ || timeline_->solids().empty()) return;
  // With no air to go round them, the best that flames can do is to pass behind.
  obstacles_.go_to(moment_of(frame_));
  const double cell = 1.0 / field.size().height;
  const double width = timeline_->stage().aspect / field.size().width;
  field.transform([&](float heat, int x, int y) {
    return heat > 0 ? heat * (1 - obstacles_.cover_at({(x + 0.5) * width, (y + 0.5) * cell})) : heat;
  });
}

void Driver::draw_unobstructed(HeatMap& field) {
  const Moment now = moment_of(frame_);
  if (!replay_) supply(now);
  engine_->draw(field);

  const BurnEnvelope& burn = timeline_->burn();
  const bool is_steady = !burns_ || burn.is_steady(now.seconds);
  const float strength = replay_ ? 1 : timeline_->strength(now.in_loop);
  if (is_steady || !dims_field()) {
    const float share =
        strength * (is_steady ? 1 : burn.spared(now.seconds) * static_cast<float>(replay_ || now.seconds > 0));
    if (share < 1) field.dim(share);
    return;
  }
  const FuelSource& fuel = timeline_->fuel();
  const Pose pose = fuel.state(now.in_loop).pose;
  const Size grid = field.size();
  field.transform([&](float heat, int x, int y) {
    return heat * strength *
           burn.lit(now.seconds, fuel.to_rest(pose, {(x + 0.5) / grid.width, (y + 0.5) / grid.height}));
  });
}

}  // namespace brazier
