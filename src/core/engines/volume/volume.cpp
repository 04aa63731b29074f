// Real flames are thin, folded skins seen through one another, and smoke gets its shape from its own shadows. Neither
// comes out of a flat simulation, so this engine burns in a shallow box, and looks through it.

#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <optional>
#include <utility>

#include "core/engines/clip_keys.h"
#include "core/engines/engine_list.h"
#include "core/engines/volume/air.h"
#include "core/engines/volume/air_loop.h"
#include "core/engines/volume/camera.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/tracker.h"
#include "core/fuel/fuel_shape.h"
#include "core/grid/portable_math.h"
#include "core/keys/track.h"
#include "core/keys/words.h"

namespace brazier {
namespace volume {
namespace {

/// For what is made once: the mean of a key that has keyframes, or the most where there must be room for it.
VolumeKeys keys_over_clip(const Recipe& recipe, const Stage& stage) {
  VolumeKeys keys{recipe};
  keys.speed = Track{recipe, "volume.speed", keys.speed, stage}.mean();
  keys.height = Track{recipe, "volume.height", keys.height, stage}.most();
  keys.direction = Track{recipe, "volume.direction", keys.direction, stage}.mean();
  keys.smoke_amount = Track{recipe, "smoke.amount", keys.smoke_amount, stage}.most();
  return keys;
}

bool has_smoke(const Recipe& recipe) { return keys_over_clip(recipe, stage_of(recipe)).smoke_amount > 0; }

Tempo tempo_for(const Recipe& recipe, const Stage& stage, const Domain& domain) {
  const Track speed{recipe, "volume.speed", VolumeKeys{recipe}.speed, stage};
  const Track swirl{recipe, "swirl", ClipKeys{recipe}.swirl, stage};
  const Tempo tempo{keys_over_clip(recipe, stage), speed.most(), std::max(swirl.most(), -swirl.least()), stage};
  require_within_budget(recipe, stage, domain, tempo);
  return tempo;
}

class VolumeEngine final : public Stepper {
 public:
  VolumeEngine(const Recipe& recipe, const Stage& stage, const Host& host)
      : clip_keys_{keys_over_clip(recipe, stage)},
        keys_{recipe},
        stage_{stage},
        host_{&host},
        height_{recipe, "volume.height", keys_.height, stage},
        speed_{recipe, "volume.speed", keys_.speed, stage},
        turbulence_{recipe, "volume.turbulence", keys_.turbulence, stage},
        direction_{recipe, "volume.direction", keys_.direction, stage},
        smoke_amount_{recipe, "smoke.amount", keys_.smoke_amount, stage},
        leaves_trail_{Track{recipe, "fuel.position", Pair{}, stage}.moves() || recipe.get("sparks.trail") != "0"},
        domain_{clip_keys_, stage},
        tempo_{tempo_for(recipe, stage, domain_)},
        now_{keys_, domain_, tempo_, {}},
        first_now_{now_},
        workers_{&host},
        fuel_{domain_, keys_.depth},
        air_source_{clip_keys_, domain_, 1, hash(stage.seed, 0)},
        flame_source_{clip_keys_, domain_, domain_.fineness, hash(stage.seed, 0)},
        margins_{keys_, domain_},
        swirl_{domain_},
        obstacles_{domain_},
        solver_{domain_, swirl_, obstacles_, hash(stage.seed, 1)},
        air_{domain_.air},
        first_air_{domain_.air},
        flames_{keys_, domain_, hash(stage.seed, 2)},
        camera_{clip_keys_, domain_, stage.grid} {
    if (!domain_.is_solid && !keys_.blasts() && !keys_.is_smoke_alone()) foot_.emplace(domain_, hash(stage.seed, 3));
    if (stage.clock.loop && !keys_.blasts())
      air_loop_.emplace(domain_.air, clip_keys_.direction / 360, tempo_.steps_per_clip, tempo_.handover);
  }

  [[nodiscard]] Plane<float> own_fuel() const override {
    const double narrowest = std::min(1.0, stage_.aspect);
    PlacedShape shape{Shape::disc, {0.5, 0.87}, {0.36 * narrowest, 0.09}};
    if (clip_keys_.direction != 0 || direction_.moves()) {
      const double turns = clip_keys_.direction / 360;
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
    keys_.direction = direction_.at(controls.seconds);
    keys_.smoke_amount = smoke_amount_.at(controls.seconds);
    controls_ = controls;
    if (inputs.solids != nullptr) obstacles_.set(*inputs.solids);
    age_ = speed_.paced(controls.seconds) * speed_.mean();
    if (inputs.fuel == nullptr) return;
    feed_air(*inputs.fuel);
    flame_source_.set(fuel_);
    if (inputs.draught != nullptr) feed_air(*inputs.draught);
  }

  void draw(HeatMap& field) override {
    optics_ = {clip_keys_, domain_, now_, flames_.smoke()};
    camera_.shoot(flames_, foot_ ? foot_->warmth_of(air_.heat, fuel_, now_) : air_.heat, optics_, workers_, field);
  }

  void draw_velocity(Velocity& velocity) override {
    if (!tracker_) tracker_.emplace(domain_);
    swirl_.begin_step(now_);
    tracker_->track(flames_, swirl_.added_to(air_.velocity), now_, optics_, velocity);
    if (keys_.blasts()) tracker_->add_flight(now_, fuel_.outline(), velocity);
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
    hub_ = {{domain_.air.x / 2.0, domain_.canvas_rows / 2.0}};
    margins_.forget();
    margins_.fit_to(fuel_.outline());
    is_on_cycle_ = start != Start::cold;
    taken_ = is_on_cycle_ ? -tempo_.run_in() : 0;
    first_flame_step_ = start == Start::alight ? -tempo_.lifetime : 0;
    if (keys_.blasts()) detonate();
    if (is_on_cycle_ && taken_ == 0) save_first_frame();
  }

  void step(Step step) override {
    is_on_cycle_ = is_on_cycle_ && step.repeats;
    const bool ends_lap = stage_.clock.loop && step.index + 1 == tempo_.steps_per_clip;
    if (!keys_.blasts()) {
      advance(step.index, 1, age_);
    } else if (!ends_lap) {
      if (now_.light_left > 0) advance(step.index, 1, age_ + lead_beats());
    } else if (!is_on_cycle_) {
      detonate();
    }
    ++taken_;
    if (is_on_cycle_ && taken_ == 0) save_first_frame();
    // What is left of the difference is far too small to see, but a loop is exact.
    if (is_on_cycle_ && ends_lap && taken_ > 0) rewind();
  }

  [[nodiscard]] double lead_beats() const { return keys_.lead * clip_keys_.speed; }

  /// From nothing to frame 0.
  void detonate() {
    air_.clear();
    flames_.clear();
    is_halfway_ = false;
    now_ = {keys_, domain_, tempo_, {.step = -1}};
    const int steps = static_cast<int>(std::ceil(lead_beats() / tempo_.step_beats));
    const double share = lead_beats() / (tempo_.step_seconds * keys_.speed) / std::max(1, steps);
    for (int i = 1; i <= steps; ++i) {
      host_->checkpoint(0);
      advance(-1, share, lead_beats() * i / steps);
    }
  }

  /// By `share` of a step, which ends at `age`.
  void advance(std::int64_t index, double share, double age) {
    if (!fuel_.outline().empty()) hub_ = fuel_.hub();
    const auto conditions_for = [&](double steps) {
      Controls controls = controls_;
      controls.fuel_travel *= steps;
      return Conditions{keys_for_fuel(), domain_, tempo_, {index, steps, age, controls, hub_, leaves_trail_}};
    };
    now_ = conditions_for(share);
    swirl_.begin_step(now_);
    air_source_.begin_step(now_, obstacles_);
    const auto advance_air = [&](Air& air) { solver_.step(air, now_, air_source_, workers_); };
    // The air's lap starts a lifetime early, so that all flame and smoke at the loop's end have come the same way as
    // those at its start.
    if (is_on_cycle_ && air_loop_) {
      air_loop_->step(taken_ + tempo_.lifetime, air_, advance_air);
    } else {
      advance_air(air_);
    }
    if (taken_ < first_flame_step_) return;
    if (std::exchange(is_halfway_, false)) {
      if (tempo_.ends_frame(index - 1)) flames_.restore(paired_flames_);
      now_ = conditions_for(2);
    } else if (tempo_.pairs_up(index, age)) {
      is_halfway_ = true;
      if (!tempo_.ends_frame(index)) return;
      // A frame that falls within a pair is stepped to and then forgotten, so twice the rate shows the same fire.
      flames_.save(paired_flames_);
    }
    flame_source_.begin_step(now_, obstacles_);
    flames_.step(swirl_.added_to(air_.velocity), now_, flame_source_, margins_, obstacles_, workers_);
  }

  void save_first_frame() {
    first_now_ = now_;
    first_hub_ = hub_;
    first_air_.copy_from(air_);
    flames_.save(first_flames_);
    if (air_loop_) air_loop_->save();
  }

  void rewind() override {
    assert(is_on_cycle_ && taken_ >= 0);
    now_ = first_now_;
    hub_ = first_hub_;
    air_.copy_from(first_air_);
    flames_.restore(first_flames_);
    if (air_loop_) air_loop_->restore();
    taken_ = 0;
    is_halfway_ = false;
  }

  void feed_air(const Plane<float>& fuel) {
    fuel_.set(fuel);
    air_source_.set(fuel_);
    margins_.fit_to(fuel_.outline());
  }

  VolumeKeys clip_keys_;
  VolumeKeys keys_;  ///< as they are now
  Stage stage_;
  const Host* host_;
  Track height_;
  Track speed_;
  Track turbulence_;
  Track direction_;
  Track smoke_amount_;
  bool leaves_trail_;
  Controls controls_;
  double age_ = 0;
  Domain domain_;
  Tempo tempo_;
  Conditions now_;  ///< of the last step
  Conditions first_now_;
  Workers workers_;

  RoundedFuel fuel_;
  Hub hub_;  ///< of the last fuel that had anything in it
  Hub first_hub_;
  Source air_source_;
  Source flame_source_;
  Margins margins_;
  Swirl swirl_;
  Obstacles obstacles_;
  AirSolver solver_;
  Air air_;
  Air first_air_;
  std::optional<AirLoop> air_loop_;
  Flames flames_;
  Flames::Snapshot first_flames_;
  Flames::Snapshot paired_flames_;
  Optics optics_;             ///< of the last picture
  std::optional<Foot> foot_;  ///< of clear flames
  Camera camera_;
  std::optional<Tracker> tracker_;  ///< once it has been asked for

  std::int64_t taken_ = 0;  ///< steps since frame 0
  std::int64_t first_flame_step_ = 0;
  bool is_on_cycle_ = false;
  bool is_halfway_ = false;  ///< through a pair of steps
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
  return {.heading = blasts && keys.cone == 360 ? 0 : keys.direction / 360,
          .reach = reach_of_licks * (blasts ? keys.blast : keys.height),
          .speed = keys.speed * std::max(1.0, keys.jet),
          .outward = blasts && keys.cone > 180,
          .has_smoke = has_smoke(recipe),
          .is_one_shot = blasts};
}

std::string_view palette_of_volume(const Recipe& recipe) { return VolumeKeys{recipe}.blasts() ? "blast" : "flame"; }

double bytes_of_volume(const Recipe& recipe, const Stage& stage) {
  return bytes_of(Domain{keys_over_clip(recipe, stage), stage}, stage.grid);
}

std::string_view why_idle_in_volume(const Recipe& recipe, std::string_view key) {
  const VolumeKeys keys{recipe};
  if (key == "paint.palette" && keys.is_smoke_alone()) return "the fuel gives only smoke; use smoke.color";
  constexpr std::array keys_of_blast{"volume.lead", "volume.cone", "volume.grain", "volume.spread", "volume.rise"};
  if (!keys.blasts() && contains(keys_of_blast, key)) return "nothing explodes; raise volume.blast";
  const bool needs_smoke = key.starts_with("smoke.") && key != "smoke.amount";
  return needs_smoke && !has_smoke(recipe) ? "there is no smoke; raise smoke.amount" : "";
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
    .has_air = true,
    .quick_rows = volume::Domain::smallest_field,
    .palette = volume::palette_of_volume,
};

}  // namespace brazier
