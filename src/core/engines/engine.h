#pragma once

// An engine while it runs. What can be known of one without running it is in engine_kind.h.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/engines/emitter.h"
#include "core/engines/threads.h"
#include "core/grid/heat_map.h"
#include "core/grid/velocity.h"

namespace brazier {

/// Is called between pieces of long work, with how many frames' worth of steps have been taken since the last call. It
/// throws to stop the work.
using Checkpoint = std::function<void(double frames)>;

/// What whoever runs an engine lends it. It outlives the engine, and may change between calls.
struct Host {
  Checkpoint checkpoint = [](double /*frames*/) {};
  const Threads* threads = nullptr;  ///< null unless there are several. The field is the same either way
};

/// How things stand at one moment. An engine reads its own keys' Tracks at `seconds`.
struct Controls {
  double seconds = 0;  ///< within the loop; for a step, at its end
  double wind = 0;
  double swirl = 0;        ///< in turns a second, clockwise about the fuel's middle
  double fuel_travel = 0;  ///< how far the fuel moves in this step, in canvas heights
};

/// The fuel of the `solid` layers, which flames and smoke go round.
struct Solids {
  Plane<float> cover;  ///< 1 inside them
  Velocity velocity;   ///< their own
};

/// All that comes to an engine from outside. The planes are of the size of own_fuel(), and last only for the call.
struct Inputs {
  Controls controls;
  const Plane<float>* fuel = nullptr;  ///< null if it has not changed, and so never the first time
  bool is_own_fuel = false;
  /// With a new fuel that is still catching, for a chaotic Stepper: its air is to move as if this were burning. Once
  /// all has caught, the fire is then the same as one that has always been alight.
  const Plane<float>* draught = nullptr;
  const Solids* solids = nullptr;  ///< null if they have not changed, or there are none
};

class Stepper;

/// Turns fuel into a field. No engine knows about colours or formats. Everything acts on the inputs last taken.
class Engine {
 public:
  virtual ~Engine() = default;

  /// What the engine burns when the recipe has no fuel, from 0 to 1.
  [[nodiscard]] virtual Plane<float> own_fuel() const = 0;
  virtual void take(const Inputs& inputs) = 0;
  /// For particles, in an engine that is no Stepper: time has passed, or with `afresh` it has jumped and the past is
  /// gone.
  virtual void run_to(double /*frame*/, bool /*afresh*/, Launcher& /*launcher*/) {}
  virtual void draw(HeatMap& field) = 0;
  /// Straight after draw(): how fast all that it has just shown is moving. By default nothing is.
  virtual void draw_velocity(Velocity& /*velocity*/) {}

  /// Null when the field is a function of the time alone.
  virtual Stepper* stepper() { return nullptr; }
};

/// An engine that remembers: each step makes the next state from the last, and draw() shows it. Replay drives it.
///
/// Most forget how they began, so a long enough run-in closes their loop. A chaotic one never does, and must close its
/// loop itself.
class Stepper : public Engine {
 public:
  struct Pace {
    std::int64_t steps_per_period = 1;
    int lifetime = 1;    ///< about how many steps heat takes to die
    double work = 1;     ///< what a step costs, in about nanoseconds; it caps the run-in
    double feeding = 0;  ///< what it costs to take a new fuel, beyond reading its cells
    /// Only if it is chaotic: the steps that lead to frame 0. In a loop, every period after those leads back to it.
    std::optional<std::int64_t> chaotic_run_in{};
  };

  /// What the steps after start() lead to. Only a chaotic engine need care.
  enum class Start {
    cold,     ///< they begin at frame 0
    alight,   ///< they begin with a run-in
    draught,  ///< the same, but at frame 0 the air moves and nothing burns yet
  };

  struct Step {
    std::int64_t index = 0;  ///< within one period in a loop. Otherwise any number, negative ones too
    bool repeats = true;     ///< false once the inputs are no longer those of the last lap, until the next start()
  };

  /// A state, without what is cold in it.
  struct Snapshot {
    [[nodiscard]] std::size_t bytes() const { return std::span{hot}.size_bytes() + std::span{heat}.size_bytes(); }
    friend bool operator==(const Snapshot&, const Snapshot&) = default;

    std::vector<Columns> hot;
    std::vector<std::uint16_t> heat;
  };

  [[nodiscard]] virtual Pace pace() const = 0;
  /// Takes all the heat away.
  virtual void start(Start start) = 0;
  virtual void step(Step step) = 0;
  /// Unless it is chaotic: the same for equal states.
  [[nodiscard]] virtual Hash fingerprint() const { return 0; }
  /// None if a step is as quick as a copy.
  [[nodiscard]] virtual std::optional<Snapshot> snapshot() const { return {}; }
  /// In place of a step, from any state. The snapshot was taken after the same step, with the same inputs.
  virtual void restore(Step /*step*/, const Snapshot& /*snapshot*/) {}
  /// If it is chaotic, has run in, and has only repeated since: back to frame 0, at once.
  virtual void rewind() {}

  Stepper* stepper() final { return this; }
};

}  // namespace brazier
