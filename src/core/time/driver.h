#pragma once

#include <memory>
#include <optional>

#include "core/time/replay.h"
#include "core/time/spark_flight.h"

namespace brazier {

/// Takes an engine along a timeline. An engine that remembers is fed less fuel while a clip ignites and dies, so its
/// flames climb and let go; the others have their field dimmed.
class Driver final : private Launcher {
 public:
  /// Unless it `burns`, the fire has always been alight and never dies. `timeline` and `host` must outlive it.
  Driver(const Recipe& recipe, std::unique_ptr<Engine> engine, Timeline& timeline, bool burns, const Host& host);
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  [[nodiscard]] bool remembers() const { return replay_.has_value(); }
  [[nodiscard]] bool closes_loop() const { return !replay_ || replay_->closes(); }
  /// How long heat takes to die, in seconds. Call after seek().
  [[nodiscard]] double lifetime() const;
  /// About how many frames' worth of steps the first seek() takes.
  [[nodiscard]] double run_in_frames();

  /// Keeps about so much of a short loop as it is proved, so that seek() need not simulate it again.
  void keep_loop(double bytes) { room_for_loop_ = bytes; }

  /// As if the timeline had always been as it is now.
  void seek(double frame);
  /// On from the last moment, with the heat that is in the air.
  void run_to(double frame);
  void draw(HeatMap& field);
  /// Straight after draw().
  void draw_velocity(Velocity& velocity) { engine_->draw_velocity(velocity); }

 private:
  [[nodiscard]] Moment moment_of(double frame) const;
  [[nodiscard]] bool dims_field() const;
  /// Whether it ignites and then joins the loop of a chaotic engine, whose air it must therefore share from the start.
  [[nodiscard]] bool joins_chaos() const;
  void start(bool is_one_shot);
  void supply(const Moment& moment);
  [[nodiscard]] double feeding_work() const;
  /// With the sparks' trails, and without what is inside solids: `fuel` itself, or a copy of it in `room`.
  const Plane<float>& altered(const Plane<float>& fuel, const Moment& moment, Plane<float>& room) const;
  Launch launch(Hash random, Birth birth) override;
  void draw_unobstructed(HeatMap& field);
  void before_step(std::int64_t step);
  void step_to(std::int64_t target);

  std::unique_ptr<Engine> engine_;
  Clock clock_;
  Timeline* timeline_;
  bool burns_;
  const Host* host_;
  bool has_air_;
  std::optional<Replay> replay_;
  Obstacles obstacles_;
  std::optional<SparkFlight> trails_;  ///< its own, since a run-in takes them to other times than those that are shown
  std::optional<Timeline::Feed> fed_;
  bool was_altered_ = false;  ///< the fuel that was last fed
  std::uint64_t fed_solids_ = 0;
  Plane<float> altered_;
  Plane<float> draught_;
  /// The timeline's revision, while the state is what a replay of it gives. Then seek() can go on from here.
  std::optional<std::uint64_t> replayed_;
  std::uint64_t started_at_ = 0;  ///< the revision that the replay began with
  double frame_ = 0;
  double room_for_loop_ = 0;
  bool is_running_in_ = false;
};

}  // namespace brazier
