// Metaballs (Blinn, 1982), with a falloff that ends: small balls rise from a large one and melt into it.

#include "core/engines/emitter.h"
#include "core/engines/engine_kind.h"
#include "core/engines/workload.h"
#include "core/fuel/fuel_shape.h"
#include "core/grid/blur.h"
#include "core/grid/portable_math.h"
#include "core/kernels/falloff.h"
#include "core/keys/key_table.h"

namespace brazier {
namespace {

struct MetaballKeys : KeyTable {
  using KeyTable::KeyTable;

  double radius = number("metaball.radius", 0.16, {0, 1, unit::heights}, "The size of the large ball.");
  double rate =
      number({"metaball.rate", trait::animates}, 60, {0, 1000, "balls a second"}, "How many small balls are sent up.");
  double size = number("metaball.size", 0.1, {0.002, 0.25, unit::heights}, "The radius of a small ball as it leaves.");
  double speed = number({"metaball.speed", trait::animates}, 0.75, {0, 8, unit::heights_a_second},
                        "How fast the small balls rise.");
  double shrink = number("metaball.shrink", 0.11, {0, 2, unit::heights_a_second},
                         "How fast their radius shrinks. They are gone at 0, off the canvas, or after ten seconds.");
  double spread =
      number({"metaball.spread", trait::animates}, 0.15, {0, 2, unit::heights}, "How far to each side they stray.");
  Pair position = pair("metaball.position", {0.5, 0.76}, {-1, 2, unit::fractions}, "The centre of the large ball.");
  Pair origin =
      pair("metaball.origin", {0, 0}, {-2, 2, "radii of the large ball"},
           "Where the small balls start, from its centre: [0, -1] is its top. With other fuel they start all over it.");
};

/// A ball's falloff reaches this many radii, so that alone it is 0.3 at its radius.
constexpr double reach_in_radii = 1.5;
constexpr double small_ball_peak = 0.32;
constexpr double longest_life = 10;

double lifetime_of(const MetaballKeys& keys) { return std::min(longest_life, keys.size / std::max(keys.shrink, 1e-9)); }

MetaballKeys affordable_keys(const Recipe& recipe, Size grid) {
  MetaballKeys keys{recipe};
  const double across = 2 * reach_in_radii * keys.size * grid.height;
  const double cells = across * std::min<double>(across, grid.width);
  require_affordable(recipe, keys.rate * lifetime_of(keys) * cells / 4, "a lower metaball.rate or metaball.size");
  return keys;
}

class MetaballEngine final : public Engine {
 public:
  MetaballEngine(const Recipe& recipe, const Stage& stage, const Host& host)
      : keys_{affordable_keys(recipe, stage.grid)},
        stage_{stage},
        host_{&host},
        speed_{recipe, "metaball.speed", keys_.speed, stage},
        spread_{recipe, "metaball.spread", keys_.spread, stage},
        emitter_{keys_.rate, {recipe, "metaball.rate", keys_.rate, stage}, lifetime_of(keys_), stage.clock, stage.seed},
        soften_{stage.grid, std::min(0.05 * stage.grid.height, 24.0), stage.tile},
        base_{stage.grid} {}

  [[nodiscard]] Plane<float> own_fuel() const override {
    return shape_plane({Shape::disc, keys_.position, {2 * keys_.radius, 2 * keys_.radius}}, stage_, stage_.grid);
  }

  /// A ball keeps the wind, speed and spread that it left with, so only the fuel matters here.
  void take(const Inputs& inputs) override {
    if (inputs.fuel == nullptr) return;
    own_ = inputs.is_own_fuel;
    if (!own_) return soften_.apply(*inputs.fuel, base_);
    base_.fill(0);
    add(keys_.position, keys_.radius, 1, base_);
  }

  void run_to(double frame, bool afresh, Launcher& launcher) override {
    const Pair from_large_ball{keys_.position[0] + keys_.origin[0] * keys_.radius / stage_.aspect,
                               keys_.position[1] + keys_.origin[1] * keys_.radius};
    if (afresh) emitter_.forget();
    emitter_.run_to(frame, [&](Hash random, Birth birth) {
      Launch launch = launcher.launch(random, birth);
      if (own_) launch.start = from_large_ball;
      return launch;
    });
  }

  void draw(HeatMap& field) override {
    field.values = base_;
    int balls = 0;
    emitter_.for_each([&](Hash random, double age, const Launch& launch) {
      if (++balls % 8 == 0) host_->checkpoint(0);
      const Ball ball = small_ball(random, age, launch);
      add(ball.centre, ball.radius, ball.peak, field.values);
    });
  }

  /// The mean of the balls' velocities, each weighed by the heat that it gives.
  void draw_velocity(Velocity& velocity) override {
    constexpr double moment = 1e-3;
    const auto [width, height] = stage_.grid;
    heat_ = base_;
    for (Plane<float>* plane : {&velocity.x, &velocity.y}) {
      plane->resize(width, height);
      plane->fill(0);
    }
    emitter_.for_each([&](Hash random, double age, const Launch& launch) {
      host_->checkpoint(0);
      const auto [centre, radius, peak] = small_ball(random, age, launch);
      const Pair next = small_ball(random, age + moment, launch).centre;
      add(centre, radius, peak, heat_);
      add(centre, radius, peak * (next[0] - centre[0]) * stage_.aspect / moment, velocity.x);
      add(centre, radius, peak * (next[1] - centre[1]) / moment, velocity.y);
    });
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        velocity.x[y][x] /= heat_[y][x] + 1e-4F;
        velocity.y[y][x] /= heat_[y][x] + 1e-4F;
      }
    }
  }

 private:
  struct Ball {
    Pair centre;
    double radius;
    double peak;
  };

  [[nodiscard]] Ball small_ball(Hash random, double age, const Launch& launch) const {
    const Pair start = *launch.start;
    const double radius = keys_.size * mix(0.6, 1.0, uniform(hash(random, 1))) - keys_.shrink * age;
    // A ball speeds up, swings out and is drawn back in, which gives the stream a flame's belly and point.
    const double used = 1 - radius / (radius + keys_.shrink * age);
    const double risen = speed_.at(launch.seconds) * mix(0.8, 1.2, uniform(hash(random, 2))) * age * (0.7 + 0.3 * used);
    const double swing = smoothstep(std::min(1.0, 0.3 + 5 * age)) * (1 - 0.6 * used) * (own_ ? 1 : 0.3);
    const double flutter = 0.2 * used * sine_of_turns(1.3 * age + uniform(hash(random, 3)));
    const double aside =
        spread_.at(launch.seconds) * (swing * uniform_signed(hash(random, 4)) + flutter) + launch.wind * risen;
    // It swells into being, or it would pop.
    return {{start[0] + aside / stage_.aspect, start[1] - risen}, radius, small_ball_peak * smoothstep(age * 8)};
  }

  void add(Pair centre, double radius, double peak, Plane<float>& field) const {
    if (radius <= 0) return;
    const auto [width, height] = stage_.grid;
    const double reach = reach_in_radii * radius;
    if (stage_.tile) centre[0] -= std::floor(centre[0]);
    for (int copy = stage_.tile ? -1 : 0; copy <= (stage_.tile ? 1 : 0); ++copy) {
      kernels::add_ball(
          {static_cast<float>((centre[0] + copy) * width - 0.5), static_cast<float>(centre[1] * height - 0.5),
           static_cast<float>(reach * width / stage_.aspect), static_cast<float>(reach * height),
           static_cast<float>(peak)},
          field);
    }
  }

  MetaballKeys keys_;
  Stage stage_;
  const Host* host_;
  Track speed_;
  Track spread_;
  Emitter emitter_;
  Blur soften_;
  Plane<float> base_;  ///< the large ball, or the fuel that stands in for it
  Plane<float> heat_;  ///< only for the velocity
  bool own_ = true;
};

}  // namespace

extern const EngineKind metaball_engine{
    .info = {"metaball", "Drops that rise and melt into each other."},
    .declare_keys = declare<MetaballKeys>,
    .make = make_engine<MetaballEngine>,
    .auto_cell = cell_for_smooth_field,
    .bytes = bytes_of_planes<5>,
};

}  // namespace brazier
