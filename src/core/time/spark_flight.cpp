#include "core/time/spark_flight.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/engines/engine_list.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

constexpr double most_sparks = 10'000;
constexpr double most_trails = 500;

/// Debris leaves this many times faster than its mean speed, and the air then slows it.
constexpr double debris_haste = 3.5;
/// How far debris falls in its life unless gravity is set, as a share of sparks.height.
constexpr double debris_fall = 0.65;

constexpr double ticks_a_second = 60;
constexpr int rows_of_solids = 360;
/// The share of its speed into a solid with which a spark comes off, and of its speed along it that debris keeps.
constexpr double springiness = 0.38;
constexpr double slipperiness = 0.75;
/// A spark that floats is blown along a solid, and in about this many seconds is back in the draught.
constexpr double settling = 0.3;

/// Engines need more than one step to light a cell, so a trail's fuel stays for at least this many seconds.
constexpr double trail_stay = 0.06;

Pair plus(Pair from, Pair way, double times = 1) { return {from[0] + times * way[0], from[1] + times * way[1]}; }
Pair times(Pair way, double factor) { return plus({}, way, factor); }
double dot(Pair a, Pair b) { return a[0] * b[0] + a[1] * b[1]; }
Pair unit_along(Pair way) { return times(way, 1 / (distance_between({}, way) + 1e-9)); }

std::size_t most_in_the_air(const Recipe& recipe, const SparkKeys& keys, const Clock& clock, std::size_t of_stream) {
  const double bursts = clock.loop ? std::ceil(keys.life / clock.period()) : 1;
  const double count = keys.rate * keys.life + keys.burst * bursts;
  const double limit = keys.trail > 0 ? most_trails : most_sparks;
  if (count <= limit) return of_stream + static_cast<std::size_t>(keys.burst * (bursts + 1));
  throw key_error(recipe, keys.trail > 0 ? "sparks.trail" : "sparks.burst",
                  fmt::format("{:.0f} sparks would be in the air at once, and the limit is {:.0f}{}; lower "
                              "sparks.burst, sparks.rate or sparks.life",
                              std::ceil(count), limit, keys.trail > 0 ? " with trails" : ""));
}

Size grid_for_solids(Size canvas) {
  const int cell = (canvas.height + rows_of_solids - 1) / rows_of_solids;
  return {(canvas.width + cell - 1) / cell, (canvas.height + cell - 1) / cell};
}

/// Away from the solid around a place at its edge; or `otherwise`, where it is alike on all sides.
Pair normal_at(const Obstacles& obstacles, Pair place, Pair otherwise) {
  constexpr int taps = 12;
  Pair sum{};
  for (int i = 0; i < taps; ++i) {
    const Pair way = way_of(static_cast<double>(i) / taps);
    sum = plus(sum, way, -obstacles.cover_at(plus(place, way, 2 * obstacles.cell())));
  }
  return unit_along(dot(sum, sum) > 1e-6 ? sum : otherwise);
}

/// A line with round ends, in cells.
void lay_line(Pair from, Pair to, double radius, float amount, bool wraps, Plane<float>& fuel) {
  const auto span = [&](int axis, int cells) {
    const double low = std::min(from[axis], to[axis]) - radius;
    const double high = std::max(from[axis], to[axis]) + radius + 1;
    const double beyond = wraps && axis == 0 ? 2.0 * cells : 0;
    return std::array{static_cast<int>(std::floor(std::clamp(low, -beyond, cells + beyond))),
                      static_cast<int>(std::clamp(high, -beyond, cells + beyond))};
  };
  const auto [left, right] = span(0, fuel.width());
  const auto [top, bottom] = span(1, fuel.height());
  const Pair along = plus(to, from, -1);
  const double per_length = 1 / (dot(along, along) + 1e-9);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Pair off{x + 0.5 - from[0], y + 0.5 - from[1]};
      const double distance = distance_between(off, times(along, std::clamp(dot(off, along) * per_length, 0.0, 1.0)));
      float& cell = fuel[y][wraps ? wrapped(x, fuel.width()) : x];
      cell = std::max(cell, amount * static_cast<float>(std::min(radius + 0.5 - distance, 1.0)));
    }
  }
}

}  // namespace

SparkFlight::SparkFlight(const Recipe& recipe, Timeline& timeline)
    : keys_{recipe},
      timeline_{&timeline},
      clock_{timeline.stage().clock},
      plume_{plume_of(recipe)},
      direction_{recipe, plume_.outward ? "" : fmt::format("{}.direction", engine_of(recipe).info.name),
                 360 * plume_.heading, timeline.stage()},
      emitter_{keys_.rate,
               {recipe, "sparks.rate", keys_.rate, timeline.stage()},
               keys_.life,
               clock_,
               hash(timeline.stage().seed, 'S')},
      most_alive_{most_in_the_air(recipe, keys_, clock_, emitter_.most_alive())},
      ticks_per_frame_{static_cast<int>(std::ceil(ticks_a_second / clock_.rate.per_second() - 0.01))},
      obstacles_{timeline, grid_for_solids(timeline.stage().canvas)} {
  fliers_.reserve(most_alive_);
}

std::int64_t SparkFlight::lap_of(const Moment& moment) const {
  return std::llround((moment.seconds - moment.in_loop) / clock_.period());
}

/// From the times within the loop, so that it has the same bits in every lap.
double SparkFlight::age_at(const Moment& moment, const Birth& birth) const {
  const std::int64_t laps = lap_of(moment) - lap_of({birth.seconds, birth.in_loop});
  return moment.in_loop - birth.in_loop + static_cast<double>(laps) * clock_.period();
}

std::int64_t SparkFlight::tick_at(const Moment& moment) const {
  const double ticks = moment.in_loop * clock_.rate.per_second() * ticks_per_frame_;
  return lap_of(moment) * clock_.frames * ticks_per_frame_ + static_cast<std::int64_t>(std::floor(ticks + frame_slack));
}

void SparkFlight::run_to(const Moment& moment) {
  if (!keys_.any()) return;
  // Work that throws leaves nothing to go on from.
  std::optional<Moment> last = std::exchange(last_, std::nullopt);
  if (!last || moment.seconds < last->seconds || moment.burns != last->burns) {
    last.reset();
    fliers_.clear();
    emitter_.forget();
    burst_lap_ = INT64_MIN;
  }
  std::erase_if(fliers_, [&](const Flier& flier) { return age_at(moment, flier.birth) >= flier.life; });
  emitter_.run_to(moment.seconds, moment.in_loop, [&](Hash random, Birth birth) {
    launch(random, {birth.seconds, birth.in_loop, moment.burns}, false);
    return Launch{};
  });
  throw_bursts(moment);

  if (!timeline_->solids().empty() && !fliers_.empty()) {
    const std::int64_t now = tick_at(moment);
    const auto in_a_life = static_cast<std::int64_t>(keys_.life * clock_.rate.per_second() * ticks_per_frame_) + 1;
    for (std::int64_t tick = std::max(now - in_a_life, last ? tick_at(*last) + 1 : INT64_MIN); tick <= now; ++tick)
      meet_solids(tick);
  }
  for (Flier& flier : fliers_) flier.age = age_at(moment, flier.birth);
  std::erase_if(fliers_, [](const Flier& flier) { return flier.age >= flier.life; });
  last_ = moment;
}

void SparkFlight::throw_bursts(const Moment& moment) {
  const std::int64_t lap = lap_of(moment);
  if (keys_.burst == 0 || moment.in_loop < 0 || lap <= burst_lap_) return;
  const BurnEnvelope& burn = timeline_->burn();
  const bool repeats = clock_.loop && !burn.dies();
  for (std::int64_t each = lap; each > burst_lap_; --each) {
    const Birth birth{static_cast<double>(each) * clock_.period(), 0, moment.burns};
    if (age_at(moment, birth) >= keys_.life) break;
    if (!repeats && (each != 0 || (!moment.burns && burn.dies()))) continue;
    for (int i = 0; i < keys_.burst; ++i) launch(hash(timeline_->stage().seed, 'D', i), birth, true);
  }
  burst_lap_ = lap;
}

Pair SparkFlight::way_out(const Launch& launch, Hash random, bool is_debris) const {
  const Pair out = unit_along(launch.from_centre);
  const double heading = direction_.at(launch.seconds) / 360;
  if (!is_debris) {
    const Pair ahead = way_of(heading);
    return plus(ahead, plus(out, ahead, -1), keys_.outward.value_or(plume_.outward ? 1 : 0));
  }
  // Debris fills a fan, whatever the fuel's shape. Of two ways within it, each takes the more outward.
  const double fan = keys_.outward.value_or(plume_.outward || !plume_.has_flames ? 1 : 0.3);
  const Pair one = way_of(heading + fan * uniform_signed(hash(random, 7)) / 2);
  const Pair other = way_of(heading + fan * uniform_signed(hash(random, 11)) / 2);
  return dot(one, out) > dot(other, out) ? one : other;
}

void SparkFlight::launch(Hash random, Birth birth, bool is_debris) {
  // A burst does not wait for its fuel to catch.
  const Launch launch = timeline_->launch(random, {birth.seconds, birth.in_loop, birth.burns && !is_debris});
  if (!launch.start) return;
  const auto between = [&](double low, double high, int which) { return mix(low, high, uniform(hash(random, which))); };
  const BurnEnvelope& burn = timeline_->burn();
  Flier flier{.random = random, .birth = birth, .is_debris = is_debris, .life = keys_.life};
  // Most are small, and a few large.
  flier.size = mix(0.45, 1.0, between(0, 1, 6) * between(0.5, 1, 8));
  flier.strength = launch.strength;
  if (birth.burns && !is_debris) flier.alight = burn.lit(birth.seconds, launch.on_fuel);
  if (birth.burns && is_debris && birth.seconds < 0 && burn.ignites()) flier.alight = 0;

  const Pair way = way_out(launch, random, is_debris);
  const double reach = keys_.height * (is_debris ? std::sqrt(between(0.06, 1, 1)) : between(0.55, 1, 1));
  flier.start = {(*launch.start)[0] * timeline_->stage().aspect, (*launch.start)[1]};
  flier.ahead = times({way[0] + launch.wind, way[1]}, reach);
  flier.aside = times({-way[1], way[0]}, keys_.spread);
  flier.carried = times(launch.velocity, keys_.momentum * between(0.4, 1, 9));
  flier.hub = plus(flier.start, launch.from_centre, -1);
  flier.swirl = timeline_->controls({birth.seconds, birth.in_loop}).swirl;
  flier.stray = between(-1, 1, 4);
  flier.weave = between(0.6, 1.8, 2);
  flier.phase = between(0, 1, 3);
  flier.gravity = keys_.gravity.value_or(is_debris ? 2 * debris_fall * keys_.height / (keys_.life * keys_.life) : 0);
  if (is_debris) flier.life *= between(0.55, 1, 10);
  // A blast's last frame is empty.
  if (is_debris && plume_.is_one_shot) flier.life = std::min(flier.life, burn.last_frame());
  fliers_.push_back(flier);
}

Pair SparkFlight::offset_at(const Flier& flier, double age) const {
  // An age that is counted back to a bounce may round to just before it.
  constexpr double slack = 1e-9;
  const Swerve& swerve = age + slack >= flier.swerve.age ? flier.swerve : flier.earlier;
  const double since = std::max(0.0, age - swerve.age);
  return plus(swerve.offset, swerve.push, flier.gravity > 0 ? since : since / (1 + since / settling));
}

Pair SparkFlight::place(const Flier& flier, double age) const {
  const double used = age / keys_.life;
  const double gone =
      flier.is_debris ? debris_haste * used / (1 + (debris_haste - 1) * used) : used * (1.3 - 0.3 * used);
  const double strayed = flier.is_debris
                             ? gone * flier.stray
                             : used * (flier.stray + 0.22 * sine_of_turns(flier.weave * used + flier.phase));
  Pair place = plus(plus(flier.start, flier.ahead, gone), flier.aside, strayed);
  if (flier.swirl != 0) {
    // It falls behind the air as it leaves it.
    const double turns = flier.swirl * age / (1 + used);
    place = Pose{flier.hub, flier.hub, cosine_of_turns(turns), sine_of_turns(turns)}.to_canvas(place);
  }
  place = plus(place, flier.carried, age / (1 + 1.5 * used));
  place[1] += flier.gravity * age * age / 2;
  return plus(place, offset_at(flier, age));
}

void SparkFlight::meet_solids(std::int64_t tick) {
  const std::int64_t in_lap = std::int64_t{clock_.frames} * ticks_per_frame_;
  const auto seconds_of = [&](std::int64_t ticks) {
    return clock_.seconds(static_cast<double>(ticks) / ticks_per_frame_);
  };
  const Moment moment{seconds_of(tick), seconds_of(clock_.loop ? wrapped(tick, in_lap) : tick), seconds_of(1)};
  obstacles_.go_to(moment);
  if (obstacles_.is_empty()) return;
  for (Flier& flier : fliers_) {
    if (const double age = age_at(moment, flier.birth); age > 0 && age < flier.life) bounce(flier, age);
  }
}

void SparkFlight::bounce(Flier& flier, double age) const {
  const double seconds = std::min(age, clock_.seconds(1) / ticks_per_frame_);
  Pair free = place(flier, age - seconds);
  const Pair goal = place(flier, age);
  const Pair way = plus(goal, free, -1);
  Pair hit = free;
  if (obstacles_.holds(free)) {
    // The solid has come to the spark, and takes it along. One that is deep inside goes out.
    free = plus(free, obstacles_.velocity_at(free), 1.5 * seconds);
    free = plus(free, normal_at(obstacles_, free, {}), obstacles_.cell());
    if (age == seconds || obstacles_.holds(free)) {
      flier.life = 0;
      return;
    }
  } else {
    // Half a cell at a time, or it would pass through a thin wall.
    const int steps = 1 + static_cast<int>(std::min<double>(2 * distance_between({}, way) / obstacles_.cell(), 400));
    for (int step = 1; !obstacles_.holds(hit); ++step) {
      if (step > steps) return;
      free = std::exchange(hit, plus(hit, way, 1.0 / steps));
    }
  }

  const Pair velocity = plus(times(way, 1 / seconds), obstacles_.velocity_at(hit), -1);
  const Pair normal = normal_at(obstacles_, free, times(velocity, -1));
  const Pair side{-normal[1], normal[0]};
  const double into = std::max(0.0, -dot(velocity, normal));
  const double along = dot(velocity, side);
  const bool floats = flier.gravity == 0;
  const double sideways = floats ? std::copysign(0.7 * into, along) : (slipperiness - 1) * along;
  const Pair before = offset_at(flier, age - seconds);
  const Pair now = offset_at(flier, age);
  const Pair push = times(plus(now, before, -1), 1 / seconds);
  flier.earlier = flier.swerve;
  flier.swerve = {age, plus(now, plus(free, goal, -1)),
                  plus(plus(push, normal, (1 + springiness) * into), side, sideways)};
}

void SparkFlight::lay_trails(double step, Plane<float>& fuel) const {
  const Stage& stage = timeline_->stage();
  const double stay = std::max(step, trail_stay);
  const int pieces = static_cast<int>(std::min(std::ceil(stay * ticks_a_second / 2), 16.0));
  for (const Flier& flier : fliers_) {
    const double used = flier.age / flier.life;
    const double radius = keys_.trail / 2 * fuel.height() * mix(0.4, 1.0, flier.size) * (1 - 0.6 * used);
    const float amount = flier.strength * flier.alight * static_cast<float>(1 - used * used * used);
    const double laps = stage.tile ? std::floor(place(flier, flier.age)[0] / stage.aspect) : 0;
    const auto cell_at = [&](int piece) {
      const Pair at = place(flier, std::max(0.0, flier.age - stay * piece / pieces));
      return Pair{(at[0] / stage.aspect - laps) * fuel.width(), at[1] * fuel.height()};
    };
    for (int piece = 0; piece < pieces && amount > 0; ++piece)
      lay_line(cell_at(piece), cell_at(piece + 1), std::max(radius, 0.75), amount, stage.tile, fuel);
  }
}

std::string_view why_no_trails(const Recipe& layer) {
  if (!engine_of(layer).has_air) return R"(a trail needs air to carry it; set engine = "flow" or "volume")";
  return plume_of(layer).is_one_shot ? "a blast throws all its fuel at once; give the debris a layer of its own" : "";
}

}  // namespace brazier
