#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/stage.h"
#include "core/keys/track.h"

namespace brazier {

/// How things stood when a particle left. It keeps that for life, so fuel that moves leaves a trail.
struct Launch {
  std::optional<Pair> start;  ///< in fractions of the canvas; none if it found no fuel
  Pair on_fuel{};             ///< the same place on the fuel at rest
  Pair from_centre{};         ///< the way to it from the fuel's centre, in canvas heights
  Pair velocity{};            ///< of that place on the fuel, in canvas heights a second
  double wind = 0;
  float strength = 1;
  double seconds = 0;  ///< within the loop
};

/// When a particle leaves: as time grows on, and within the loop.
struct Birth {
  double seconds = 0;
  double in_loop = 0;
  bool burns = true;  ///< false for a fire that has always been alight, and will never die
};

class Launcher {
 public:
  virtual ~Launcher() = default;
  /// A function of its arguments alone, for as long as the fuel, strength and wind are not set anew.
  [[nodiscard]] virtual Launch launch(Hash random, Birth birth) = 0;
};

/// A steady stream of particles, each a function of its number, its age and its launch. Numbers are counted modulo
/// those sent in one loop, so the stream loops. `random` is a particle's own hash.
class Emitter {
 public:
  /// `per_second` is the most that `rate` reaches. When it is less, the stream is thinned at random.
  Emitter(double per_second, Track rate, double lifetime, const Clock& clock, Hash seed)
      : rate_{std::move(rate)},
        most_{per_second},
        clock_{clock},
        seed_{seed},
        per_second_{per_second},
        lifetime_{lifetime} {
    if (clock.loop && per_second > 0) {
      per_loop_ = std::max<std::int64_t>(1, std::llround(per_second * clock.period()));
      per_second_ = static_cast<double>(per_loop_) / clock.period();
    }
    launches_.resize(static_cast<std::size_t>(lifetime * per_second_) + 2);
  }

  /// Forgets the particles in the air, so that the next run_to() launches them all.
  void forget() { launched_ = INT64_MIN; }

  /// Goes on to a frame, and asks `launch(random, birth)` about each particle that has left since the last one.
  void run_to(double frame, const auto& launch) {
    run_to(clock_.seconds(frame), clock_.seconds_in_loop(frame), launch);
  }
  void run_to(double seconds, double in_loop, const auto& launch) {
    seconds_ = in_loop;
    in_earlier_loops_ = per_loop_ * std::llround((seconds - seconds_) / clock_.period());
    walk([&](std::int64_t serial, Hash random, double /*age*/) {
      if (serial <= launched_) return;
      const auto time_of = [&](std::int64_t number) {
        return (static_cast<double>(number) + uniform(random)) / per_second_;
      };
      const Birth birth{time_of(serial), time_of(per_loop_ > 0 ? wrapped(serial, per_loop_) : serial)};
      const bool leaves = !rate_.moves() || uniform(hash(random, 'R')) * most_ < rate_.at(birth.in_loop);
      launches_[slot_of(serial)] = leaves ? launch(random, birth) : Launch{};
      launched_ = serial;
    });
  }

  /// Calls `visit(random, age, launch)` for each particle in the air, oldest first.
  void for_each(const auto& visit) const {
    walk([&](std::int64_t serial, Hash random, double age) {
      if (const Launch& launch = launches_[slot_of(serial)]; launch.start) visit(random, age, launch);
    });
  }

  /// The most that for_each() can visit.
  [[nodiscard]] std::size_t most_alive() const { return launches_.size(); }

 private:
  [[nodiscard]] std::size_t slot_of(std::int64_t serial) const { return wrapped(serial, std::ssize(launches_)); }

  /// A particle's serial, unlike its number, grows on from one loop to the next.
  void walk(const auto& visit) const {
    if (per_second_ == 0) return;
    const auto oldest = static_cast<std::int64_t>(std::floor((seconds_ - lifetime_) * per_second_));
    for (std::int64_t number = oldest; static_cast<double>(number) <= seconds_ * per_second_; ++number) {
      const Hash random = hash(seed_, per_loop_ > 0 ? wrapped(number, per_loop_) : number);
      const double age = seconds_ - (static_cast<double>(number) + uniform(random)) / per_second_;
      if (age >= 0 && age < lifetime_) visit(in_earlier_loops_ + number, random, age);
    }
  }

  Track rate_;
  double most_;
  Clock clock_;
  Hash seed_;
  double per_second_;
  double lifetime_;
  std::int64_t per_loop_ = 0;
  std::vector<Launch> launches_;       ///< a ring, by serial
  std::int64_t launched_ = INT64_MIN;  ///< the newest serial in it
  std::int64_t in_earlier_loops_ = 0;
  double seconds_ = 0;  ///< within the loop
};

}  // namespace brazier
