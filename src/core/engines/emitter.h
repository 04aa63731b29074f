#pragma once

#include <cmath>
#include <cstdint>

#include "core/recipe/stage.h"

namespace brazier {

/// A steady stream of particles with no state: each is a function of its number and its age. Numbers are counted modulo
/// those sent in one loop, so the stream loops.
class Emitter {
 public:
  Emitter(double per_second, const Clock& clock, Hash seed) : seed_{seed}, per_second_{per_second} {
    if (!clock.loop || per_second == 0) return;
    per_loop_ = std::max<std::int64_t>(1, std::llround(per_second * clock.period()));
    per_second_ = static_cast<double>(per_loop_) / clock.period();
  }

  /// Calls `visit(luck, age)` for each particle younger than `lifetime`, oldest first. `luck` is the particle's own.
  void for_each(double seconds, double lifetime, const auto& visit) const {
    if (per_second_ == 0) return;
    const auto oldest = static_cast<std::int64_t>(std::floor((seconds - lifetime) * per_second_));
    for (std::int64_t number = oldest; static_cast<double>(number) <= seconds * per_second_; ++number) {
      const Hash luck = hash(seed_, per_loop_ > 0 ? (number % per_loop_ + per_loop_) % per_loop_ : number);
      const double age = seconds - (static_cast<double>(number) + uniform(luck)) / per_second_;
      if (age >= 0 && age < lifetime) visit(luck, age);
    }
  }

  /// The most that for_each() can visit.
  [[nodiscard]] std::size_t most_alive(double lifetime) const {
    return static_cast<std::size_t>(lifetime * per_second_) + 2;
  }

 private:
  Hash seed_;
  double per_second_;
  std::int64_t per_loop_ = 0;
};

}  // namespace brazier
