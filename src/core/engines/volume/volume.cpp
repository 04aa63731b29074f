// Real flames are thin, folded skins seen through one another, and smoke gets its shape from its own shadows. Neither
// comes out of a flat simulation, so this engine burns in a shallow box, and looks through it.

#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <optional>

#include "core/engines/engine_list.h"
#include "core/engines/volume/air.h"
#include "core/engines/volume/camera.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/tracker.h"
#include "core/fuel/fuel_shape.h"
#include "core/grid/portable_math.h"
#include "core/keys/track.h"

namespace brazier {
namespace volume {
namespace {

Tempo tempo_for(const Recipe& recipe, const Stage& stage, const Domain& domain) {
  VolumeKeys keys{recipe};
  const Track speed{recipe, "volume.speed", keys.speed, stage};
  keys.speed = speed.mean();
  keys.height = Track{recipe, "volume.height", keys.height, stage}.most();
  const Tempo tempo{keys, speed.most(), stage};
  require_within_budget(recipe, stage, domain, tempo);
  return tempo;
}

class VolumeEngine final : public Stepper {
 public:
  VolumeEngine(const Recipe& recipe, const Stage& stage, const Host& host)
      : keys_{recipe},
        stage_{stage},
        height_{recipe, "volume.height", keys_.height, stage},
        speed_{recipe, "volume.speed", keys_.speed, stage},
        turbulence_{recipe, "volume.turbulence", keys_.turbulence, stage},
        domain_{keys_, stage},
        tempo_{tempo_for(recipe, stage, domain_)},
        now_{keys_, domain_, tempo_, {}},
        first_now_{now_},
        workers_{&host},
        fuel_{domain_, keys_.depth},
        air_source_{keys_, domain_, 1, hash(stage.seed, 0)},
        flame_source_{keys_, domain_, domain_.fineness, hash(stage.seed, 0)},
        margins_{domain_},
        solver_{domain_, hash(stage.seed, 1)},
        air_{domain_.air},
        first_air_{domain_.air},
        flames_{keys_, domain_, hash(stage.seed, 2)},
        camera_{keys_, domain_, stage.grid} {
    if (stage.clock.loop && !keys_.blasts())
      air_loop_.emplace(domain_.air, keys_.direction / 360, tempo_.steps_per_clip, tempo_.handover);
  }

  [[nodiscard]] Plane<float> own_fuel() const override {
    const double narrowest = std::min(1.0, stage_.aspect);
    PlacedShape shape{Shape::disc, {0.5, 0.87}, {0.36 * narrowest, 0.09}};
    if (keys_.direction != 0) {
      const double turns = keys_.direction / 360;
      shape = {Shape::disc, {0.5 - 0.35 * sine_of_turns(turns), 0.5 + 0.35 * cosine_of_turns(turns)}, {0.2, 0.2}};
    }
    if (stage_.tile) shape = {Shape::bar, {0.5, 1}, {2 * stage_.aspect, 0.08}};
    if (keys_.blasts()) shape = {Shape::disc, {0.5, 0.56}, {0.07 * narrowest, 0.07 * narrowest}};
    return shape_plane(shape, stage_, domain_.shown(RoundedFuel::times));
  }

  void take(const Inputs& inputs) override {
    const Controls& controls = inputs.controls;
    keys_.height = height_.at(controls.seconds);
    keys_.speed = speed_.at(controls.seconds);
    keys_.turbulence = turbulence_.at(controls.seconds);
    wind_ = controls.wind;
    age_ = speed_.paced(controls.seconds) * speed_.mean();
    if (inputs.fuel == nullptr) return;
    feed_air(*inputs.fuel);
    flame_source_.set(fuel_);
    if (inputs.draught != nullptr) feed_air(*inputs.draught);
  }

  void draw(HeatMap& field) override { camera_.shoot(flames_, air_, now_.age, workers_, field); }

  void draw_velocity(Velocity& velocity) override {
    if (!tracker_) tracker_.emplace(domain_, camera_.emission(), camera_.absorption());
    tracker_->track(flames_, air_, now_, velocity);
  }

 private:
  /// Air that has passed through tall fuel is richer and faster, so it must burn sooner to reach only as far.
  [[nodiscard]] VolumeKeys keys_for_fuel() const {
    const double tallness = static_cast<double>(fuel_.outline().size().height) / fuel_.amount().height();
    VolumeKeys keys = keys_;
    if (!keys_.blasts()) keys.height /= 1 + 2.5 * std::clamp(tallness - 0.1, 0.0, 0.3);
    return keys;
  }

  [[nodiscard]] Pace pace() const override {
    return {.steps_per_period = tempo_.steps_per_clip,
            .lifetime = static_cast<int>(tempo_.lifetime),
            .work = work_of_step(domain_),
            .chaotic_run_in = tempo_.run_in()};
  }

  void start(Start start) override {
    air_.clear();
    flames_.clear();
    now_ = {keys_for_fuel(), domain_, tempo_, {}};
    margins_.forget();
    margins_.fit_to(fuel_.outline());
    is_on_cycle_ = start != Start::cold;
    taken_ = is_on_cycle_ ? -tempo_.run_in() : 0;
    first_flame_step_ = start == Start::alight ? -tempo_.lifetime : 0;
    if (is_on_cycle_ && taken_ == 0) save_first_frame();
  }

  void step(Step step) override {
    is_on_cycle_ = is_on_cycle_ && step.repeats;
    if (keys_.blasts() && step.index == 0) air_.clear();
    const Conditions& now = now_ = {keys_for_fuel(), domain_, tempo_, {step.index, age_, wind_}};
    air_source_.begin_step(now);
    const auto advance = [&](Air& air) { solver_.step(air, now, air_source_, workers_); };
    // The air's lap starts a lifetime early, so that all flame and smoke at the loop's end have come the same way as
    // those at its start.
    if (is_on_cycle_ && air_loop_) {
      air_loop_->step(taken_ + tempo_.lifetime, air_, advance);
    } else {
      advance(air_);
    }
    if (taken_ >= first_flame_step_) {
      flame_source_.begin_step(now);
      flames_.step(air_, now, flame_source_, margins_, workers_);
    }
    ++taken_;
    if (is_on_cycle_ && taken_ == 0) save_first_frame();
    // What is left of the difference is far too small to see, but a loop is exact.
    if (is_on_cycle_ && air_loop_ && taken_ == tempo_.steps_per_clip) rewind();
  }

  void save_first_frame() {
    first_now_ = now_;
    first_air_.copy_from(air_);
    flames_.save(first_flames_);
    if (air_loop_) air_loop_->save();
  }

  void rewind() override {
    assert(is_on_cycle_ && taken_ >= 0);
    now_ = first_now_;
    air_.copy_from(first_air_);
    flames_.restore(first_flames_);
    if (air_loop_) air_loop_->restore();
    taken_ = 0;
  }

  void feed_air(const Plane<float>& fuel) {
    fuel_.set(fuel);
    air_source_.set(fuel_);
    margins_.fit_to(fuel_.outline());
  }

  VolumeKeys keys_;  ///< as they are now
  Stage stage_;
  Track height_;
  Track speed_;
  Track turbulence_;
  double wind_ = 0;
  double age_ = 0;
  Domain domain_;
  Tempo tempo_;
  Conditions now_;  ///< of the last step
  Conditions first_now_;
  Workers workers_;

  RoundedFuel fuel_;
  Source air_source_;
  Source flame_source_;
  Margins margins_;
  AirSolver solver_;
  Air air_;
  Air first_air_;
  std::optional<AirLoop> air_loop_;
  Flames flames_;
  Flames::Snapshot first_flames_;
  Camera camera_;
  std::optional<Tracker> tracker_;  ///< once it has been asked for

  std::int64_t taken_ = 0;  ///< steps since frame 0
  std::int64_t first_flame_step_ = 0;
  bool is_on_cycle_ = false;
};

/// Edges are as sharp as the field, so it has a cell for each pixel of all but the largest canvases.
double cell_for_volume(const Recipe& recipe) {
  constexpr double most_rows = 2160;
  return std::ceil(recipe.size().height / most_rows);
}

Plume plume_of_volume(const Recipe& recipe) {
  constexpr double reach_of_licks = 1.25;
  const VolumeKeys keys{recipe};
  const bool blasts = keys.blasts();
  return {.heading = blasts ? 0 : keys.direction / 360,
          .reach = reach_of_licks * (blasts ? keys.blast : keys.height),
          .speed = keys.speed * std::max(1.0, keys.jet),
          .outward = blasts,
          .has_smoke = keys.smoke_amount > 0,
          .is_one_shot = blasts};
}

double bytes_of_volume(const Recipe& recipe, const Stage& stage) {
  return bytes_of(Domain{VolumeKeys{recipe}, stage}, stage.grid);
}

std::string_view why_idle_in_volume(const Recipe& recipe, std::string_view key) {
  const VolumeKeys keys{recipe};
  if (key == "paint.palette" && keys.is_smoke_alone()) return "the fuel gives only smoke; use smoke.color";
  const bool needs_smoke = key.starts_with("smoke.") && key != "smoke.amount";
  return needs_smoke && keys.smoke_amount == 0 ? "there is no smoke; raise smoke.amount" : "";
}

std::vector<Shortcut> shortcuts_of_volume(const Recipe& recipe, Saving saving) {
  constexpr int rows_of_draft = 144;
  const int rows = stage_of(recipe).grid.height;
  std::vector<Shortcut> shortcuts;
  const bool is_finer = VolumeKeys{recipe}.quality != Quality::draft && rows > rows_of_draft;
  if (saving == Saving::looks || (saving == Saving::detail && is_finer))
    shortcuts.push_back({"volume.quality", "draft"});
  if (saving == Saving::looks && rows > Domain::smallest_field) {
    const int cell = (recipe.size().height + Domain::smallest_field - 1) / Domain::smallest_field;
    shortcuts.push_back({"cell", fmt::format("{}", cell)});
  }
  return shortcuts;
}

}  // namespace
}  // namespace volume

extern const EngineKind volume_engine{
    .info = {"volume", "A fluid in three dimensions: real flames, smoke and explosions."},
    .declare_keys = declare<VolumeKeys>,
    .make = make_engine<volume::VolumeEngine>,
    .auto_cell = volume::cell_for_volume,
    .bytes = volume::bytes_of_volume,
    .plume = volume::plume_of_volume,
    .why_idle = volume::why_idle_in_volume,
    .shortcuts = volume::shortcuts_of_volume,
    .has_velocity = true,
    .has_air = true,
    .quick_rows = volume::Domain::smallest_field,
    .palette = "flame",
};

}  // namespace brazier
