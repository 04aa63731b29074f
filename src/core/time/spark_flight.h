#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/engines/engine_kind.h"
#include "core/time/obstacles.h"
#include "core/time/spark_keys.h"

namespace brazier {

/// Where a layer's sparks are. In open air each follows a formula of its age. Solids knock it off that course, on the
/// ticks of a clock that repeats with the loop, so a spark's whole flight can be found again from its launch.
class SparkFlight {
 public:
  /// How far a spark is off its course at some age, and how fast that is changing.
  struct Swerve {
    double age = 0;
    Pair offset{};
    Pair push{};
  };

  /// Lengths are in canvas heights.
  struct Flier {
    Hash random = 0;
    Birth birth;
    bool is_debris = false;  ///< of a burst
    double life = 0;
    double age = 0;
    double size = 1;     ///< as a share of the largest
    float strength = 1;  ///< the fuel's, when it left
    float alight = 1;    ///< how well its place on the fuel was burning

    Pair start{};
    Pair ahead{};    ///< where its throw alone would take it
    Pair aside{};    ///< the way that it strays
    Pair carried{};  ///< the velocity that it has from the fuel
    Pair hub{};      ///< the fuel's middle, about which it is swirled
    double swirl = 0;
    double stray = 0;
    double weave = 0;  ///< turns in a life
    double phase = 0;
    double gravity = 0;
    Swerve swerve{};
    Swerve earlier{};  ///< the one before, for a streak that reaches back past a bounce
  };

  /// `timeline` must outlive it. Throws Error if there would be too many in the air.
  SparkFlight(const Recipe& recipe, Timeline& timeline);

  /// Forgets the sparks in the air, so that the next run_to() launches them all.
  void forget() { last_.reset(); }
  /// On from the last moment; or afresh, if that was later.
  void run_to(const Moment& moment);

  [[nodiscard]] const SparkKeys& keys() const { return keys_; }
  [[nodiscard]] std::size_t most_alive() const { return most_alive_; }
  [[nodiscard]] std::span<const Flier> fliers() const { return fliers_; }
  /// At its age, or shortly before.
  [[nodiscard]] Pair place(const Flier& flier, double age) const;

  /// Raises `fuel` along the way that each has just come.
  void lay_trails(double step, Plane<float>& fuel) const;

 private:
  void throw_bursts(const Moment& moment);
  void launch(Hash random, Birth birth, bool is_debris);
  [[nodiscard]] Pair way_out(const Launch& launch, Hash random, bool is_debris) const;
  [[nodiscard]] double age_at(const Moment& moment, const Birth& birth) const;
  [[nodiscard]] std::int64_t lap_of(const Moment& moment) const;
  [[nodiscard]] std::int64_t tick_at(const Moment& moment) const;
  void meet_solids(std::int64_t tick);
  void bounce(Flier& flier, double age) const;
  [[nodiscard]] Pair offset_at(const Flier& flier, double age) const;

  SparkKeys keys_;
  Timeline* timeline_;
  Clock clock_;
  Plume plume_;
  Track direction_;  ///< of the flames, in degrees
  Emitter emitter_;
  std::size_t most_alive_;
  int ticks_per_frame_;
  Obstacles obstacles_;
  std::vector<Flier> fliers_;
  std::optional<Moment> last_;
  std::int64_t burst_lap_ = 0;  ///< the newest whose burst has been thrown
};

/// Empty if the layer's engine can burn sparks as fuel.
std::string_view why_no_trails(const Recipe& layer);

}  // namespace brazier
