#include "core/keys/track.h"

#include <algorithm>
#include <cmath>

#include "core/grid/portable_math.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"
#include "core/keys/sound_levels.h"

namespace brazier {
namespace {

/// A frame that falls on a keyframe must get it, whichever way their times were rounded.
constexpr double keyframe_slack = 1e-9;

Pair pair_in(const Value& value) {
  return value.is_list() ? Pair{value.list()[0].number(), value.list()[1].number()}
                         : Pair{value.number(), value.number()};
}

Ease ease_in(const Value::List& keyframe) {
  if (keyframe.size() < 3) return Ease::smooth;
  return static_cast<Ease>(std::find(ease_words.begin(), ease_words.end(), keyframe[2].text()) - ease_words.begin());
}

}  // namespace

bool is_past_loop(double time, const Clock& clock) { return clock.loop && time > clock.seconds(clock.frames + 0.5); }

Track::Track(const Recipe& recipe, std::string_view key, Pair still, const Stage& stage)
    : keyframes_{{0, still}},
      start_{stage.clock.seconds(stage.start)},
      least_{still[0]},
      most_{still[0]},
      mean_{still[0]} {
  const Value* written = Entries::of(recipe).keyframes(key);
  if (written == nullptr) return;
  const Clock& clock = stage.clock;
  keyframes_.clear();
  if (clock.loop) period_ = clock.period();
  if (follows_sound(*written)) {
    const Value::List& list = written->list();
    follow(levels_by_frame(Entries::of(recipe).sound_levels.get(), list[0].text(), clock), pair_in(list[1]),
           pair_in(list[2]), clock);
  } else {
    take_keyframes(written->list(), clock);
  }
  const auto [least, most] = std::minmax_element(keyframes_.begin(), keyframes_.end(),
                                                 [](auto& a, auto& b) { return a.value[0] < b.value[0]; });
  least_ = mean_ = least->value[0];
  most_ = most->value[0];
  if (!moves()) return;
  for (std::size_t i = 1; i < keyframes_.size(); ++i)
    keyframes_[i].area = keyframes_[i - 1].area + area_of(keyframes_[i - 1], keyframes_[i], 1);
  mean_ = (area_to(clock.period()) - area_to(0)) / clock.period();
}

void Track::take_keyframes(const Value::List& list, const Clock& clock) {
  for (const Value& item : list)
    keyframes_.push_back({item.list()[0].number(), pair_in(item.list()[1]), ease_in(item.list())});
  set_slopes(false);
  if (is_past_loop(keyframes_.back().time, clock)) {
    cut_at_period();
  } else if (clock.loop && moves()) {
    lead_home(clock.seconds(1));
  }
}

void Track::follow(const std::vector<double>& levels, Pair quiet, Pair loud, const Clock& clock) {
  keyframes_.reserve(levels.size() + 1);
  for (const double level : levels) {
    keyframes_.push_back({clock.seconds(static_cast<double>(keyframes_.size())),
                          {mix(quiet[0], loud[0], level), mix(quiet[1], loud[1], level)},
                          Ease::linear});
  }
  if (clock.loop) keyframes_.push_back({period_, keyframes_.front().value, Ease::linear});
}

/// It goes as it would in a longer clip, as far as the loop's end, and leaps back.
void Track::cut_at_period() {
  const auto late = std::find_if(keyframes_.begin(), keyframes_.end(), [&](auto& one) { return one.time >= period_; });
  if (late == keyframes_.begin()) return keyframes_.resize(1);
  const Keyframe& from = *(late - 1);
  const double length = late->time - from.time;
  const double t = (period_ - from.time) / length;
  Keyframe end{period_, between(from, *late, t)};
  for (int axis = 0; axis < 2; ++axis) {
    end.slope[axis] = 6 * t * (1 - t) * (late->value[axis] - from.value[axis]) / length +
                      from.slope[axis] * (1 - t) * (1 - 3 * t) + late->slope[axis] * t * (3 * t - 2);
  }
  keyframes_.erase(late, keyframes_.end());
  if (keyframes_.front().time > 0) keyframes_.insert(keyframes_.begin(), {0, keyframes_.front().value, Ease::hold});
  keyframes_.push_back(end);
  keyframes_.push_back({period_, keyframes_.front().value});
}

void Track::lead_home(double frame_seconds) {
  for (Keyframe& keyframe : keyframes_) keyframe.time = std::min(keyframe.time, period_);
  Keyframe& last = keyframes_.back();
  if (period_ - last.time <= frame_seconds / 2) last.time = period_;

  const auto distance = [](const Keyframe& a, const Keyframe& b) {
    return std::max(std::abs(b.value[0] - a.value[0]), std::abs(b.value[1] - a.value[1]));
  };
  double fastest = 0;
  for (std::size_t i = 1; i < keyframes_.size(); ++i) {
    const double seconds = std::max(keyframes_[i].time - keyframes_[i - 1].time, frame_seconds);
    fastest = std::max(fastest, distance(keyframes_[i - 1], keyframes_[i]) / seconds);
  }
  Keyframe home = keyframes_.front();
  home.time += period_;
  // A path with a key on every frame takes its last frame to get home, as it takes any other.
  const double unseen = 3 * fastest * frame_seconds;
  const double seconds_home = home.time - last.time;
  if (last.ease != Ease::hold && seconds_home < 1.5 * frame_seconds && distance(last, home) > unseen) {
    leap_home_ = {{home.value[0] - last.value[0], home.value[1] - last.value[1]}, unseen};
    last.ease = Ease::hold;
  }
  keyframes_.push_back(home);
  set_slopes(true);
}

void Track::set_slopes(bool comes_round) {
  const std::size_t last = keyframes_.size() - 1;
  const auto slope_after = [&](std::size_t i, int axis) {
    const Keyframe& from = keyframes_[i];
    const Keyframe& to = keyframes_[i + 1];
    return from.ease == Ease::hold || to.time == from.time
               ? 0
               : (to.value[axis] - from.value[axis]) / (to.time - from.time);
  };
  // A keyframe at a loop's very end stands at the same moment as the first, so a spin from 0 to 360 does not pause.
  const bool ends_on_first = comes_round && keyframes_[last].time == keyframes_[last - 1].time;
  const std::size_t end = ends_on_first ? last - 1 : last;
  for (std::size_t i = 0; i <= end; ++i) {
    if (!comes_round && (i == 0 || i == end)) continue;
    for (int axis = 0; axis < 2; ++axis) {
      const double before = slope_after(i == 0 ? end - 1 : i - 1, axis);
      const double after = slope_after(i == end ? 0 : i, axis);
      keyframes_[i].slope[axis] = before * after > 0 ? 2 * before * after / (before + after) : 0;
    }
  }
}

Track::Place Track::place_of(double seconds) const {
  const double first = keyframes_.front().time;
  const double laps = period_ > 0 ? std::floor((seconds + keyframe_slack - first) / period_) : 0;
  seconds -= laps * period_;
  const auto next = std::upper_bound(keyframes_.begin(), keyframes_.end(), seconds + keyframe_slack,
                                     [](double time, const Keyframe& keyframe) { return time < keyframe.time; });
  if (next == keyframes_.begin()) return {&*next, 0, laps, seconds - first};
  const Keyframe* from = &*(next - 1);
  if (next == keyframes_.end()) return {from, 0, laps, seconds - from->time};
  return {from, std::max(0.0, (seconds - from->time) / (next->time - from->time)), laps};
}

Pair Track::pair_at(double seconds) const {
  if (!moves()) return keyframes_.front().value;
  const Place place = place_of(start_ + seconds);
  return place.share == 0 ? place.from->value : between(*place.from, place.from[1], place.share);
}

Pair Track::between(const Keyframe& from, const Keyframe& to, double share) {
  if (from.ease == Ease::hold) return from.value;
  const double t = share;
  const auto part = [&](int axis) {
    const double a = from.value[axis];
    const double b = to.value[axis];
    const double bend = (to.time - from.time) * t * (1 - t) * (from.slope[axis] * (1 - t) - to.slope[axis] * t);
    const double value = from.ease == Ease::linear ? mix(a, b, t) : mix(a, b, smoothstep(t)) + bend;
    return std::clamp(value, std::min(a, b), std::max(a, b));
  };
  return {part(0), part(1)};
}

bool Track::jumps(double after, double by) const {
  if (!moves()) return false;
  const Place from = place_of(start_ + after);
  const Place to = place_of(start_ + by);
  const auto leaps = [](const Keyframe& keyframe, const Keyframe& next) {
    return (keyframe.ease == Ease::hold || keyframe.time == next.time) && keyframe.value != next.value;
  };
  const auto spans = static_cast<std::ptrdiff_t>(keyframes_.size()) - 1;
  const std::ptrdiff_t first = from.from - keyframes_.data();
  const auto passed =
      std::min<std::ptrdiff_t>(spans, std::llround(to.laps - from.laps) * spans + (to.from - from.from));
  for (std::ptrdiff_t i = first; i < first + passed; ++i) {
    if (leaps(keyframes_[i % spans], keyframes_[i % spans + 1])) return true;
  }
  return false;
}

double Track::area_of(const Keyframe& from, const Keyframe& to, double share) {
  const double t = share;
  const double length = to.time - from.time;
  const double rise = from.ease == Ease::hold ? 0 : to.value[0] - from.value[0];
  if (from.ease != Ease::smooth) return length * t * (from.value[0] + rise * t / 2);
  const double bend = from.slope[0] * (0.5 - t * (2.0 / 3 - t / 4)) - to.slope[0] * t * (1.0 / 3 - t / 4);
  return length * t * (from.value[0] + rise * t * t * (1 - t / 2) + length * t * bend);
}

double Track::area_to(double seconds) const {
  const Place place = place_of(seconds);
  const double within = place.share > 0 ? area_of(*place.from, place.from[1], place.share) : 0;
  return place.laps * keyframes_.back().area + place.from->area + within + place.beyond * place.from->value[0];
}

double Track::paced(double seconds) const {
  return moves() && mean_ > 0 ? (area_to(start_ + seconds) - area_to(start_)) / mean_ : seconds;
}

}  // namespace brazier
