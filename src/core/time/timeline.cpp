#include "core/time/timeline.h"

#include "core/engines/clip_keys.h"

namespace brazier {

Timeline::Timeline(const Recipe& recipe, const Stage& stage, Plane<float> own_fuel)
    : aspect_{stage.aspect},
      wind_{recipe, "wind", ClipKeys{recipe}.wind, stage},
      swirl_{recipe, "swirl", ClipKeys{recipe}.swirl, stage},
      strength_{recipe, "strength", ClipKeys{recipe}.strength, stage},
      fuel_{recipe, stage, std::move(own_fuel)},
      burn_{recipe, stage} {}

void Timeline::set_fuel(const Fuel& fuel) {
  fuel_.set(fuel);
  burn_.fit_to(fuel_.at_rest());
  ++revision_;
}

void Timeline::set_strength(double strength) {
  if (static_cast<float>(strength) == live_strength_) return;
  live_strength_ = static_cast<float>(strength);
  ++revision_;
}

void Timeline::set_wind(double wind) {
  if (!wind_.moves() && wind == wind_.at(0)) return;
  wind_.hold_at(wind);
  ++revision_;
}

Controls Timeline::controls(const Moment& moment) const {
  return {moment.in_loop, wind_.at(moment.in_loop), swirl_.at(moment.in_loop),
          fuel_.travel(moment.in_loop, moment.step)};
}

Timeline::Feed Timeline::feed(const Moment& moment) const {
  const bool is_steady = !moment.burns || burn_.is_steady(moment.seconds);
  return {fuel_.state(moment.in_loop, moment.step), strength(moment.in_loop), is_steady ? -1 : moment.seconds};
}

double Timeline::feeding_work() const {
  constexpr double per_cell = 15;
  const bool changes = fuel_.travels() || fuel_.has_footage() || strength_.moves();
  return changes ? per_cell * static_cast<double>(area(fuel_.grid())) : 0;
}

const Plane<float>& Timeline::burning(const Moment& moment, const Feed& feed) {
  const Plane<float>& whole = fuel_.swept(moment.in_loop, moment.step);
  const bool is_steady = feed.burn_seconds < 0;
  if (is_steady && feed.strength == 1) return whole;
  scaled_fuel_ = whole;
  const BurnEnvelope::Phase phase = burn_.phase(feed.burn_seconds);
  for_each_place(
      whole.size(), feed.fuel.pose, arrivals_, [&](int x, int y) { return whole[y][x] > 0; },
      [&](int x, int y, Pair place, const Arrivals& arrivals) {
        scaled_fuel_[y][x] *= feed.strength * (is_steady ? 1 : burn_.lit(phase, place, arrivals));
      });
  return scaled_fuel_;
}

void Timeline::find_arrivals(Size grid, KeptArrivals& kept) const {
  kept.cells.resize(grid.width, grid.height);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) kept.cells[y][x] = burn_.arrivals(centre_of(x, y, grid));
  }
  kept.revision = revision_;
}

Launch Timeline::launch(Hash random, Birth birth) {
  Launch launch{
      .start = {}, .wind = wind_.at(birth.in_loop), .strength = strength(birth.in_loop), .seconds = birth.in_loop};
  // Behind a front only a thin edge may be alight, so a particle looks for it.
  constexpr int attempts = 24;
  const auto is_alight = [&](Pair place) { return !burn_.has_fronts() || burn_.lit(birth.seconds, place) > 0.6F; };
  std::optional<Pair> place = fuel_.pick(birth.in_loop, random);
  for (int attempt = 1; place && attempt < attempts && !is_alight(*place); ++attempt)
    place = fuel_.pick(birth.in_loop, hash(random, 'P', attempt));
  if (!place || !is_alight(*place)) return launch;
  const Pose pose = fuel_.state(birth.in_loop).pose;
  const Pair start = fuel_.to_canvas(pose, *place);
  const Pair centre = fuel_.centre(pose);
  launch.start = start;
  launch.on_fuel = *place;
  launch.from_centre = {start[0] * aspect_ - centre[0], start[1] - centre[1]};
  return launch;
}

}  // namespace brazier
