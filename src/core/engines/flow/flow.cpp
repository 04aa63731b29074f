// The heat buffer, carried by a swirling wind: the curl of drifting noise (Bridson, Hourihan and Nordenstam, 2007).
// Uneven cooling is what cuts it into tongues, and frees the licks.

#include <fmt/format.h>

#include <utility>

#include "core/engines/apparent_motion.h"
#include "core/engines/clip_keys.h"
#include "core/engines/engine_kind.h"
#include "core/engines/flow/flow_budget.h"
#include "core/engines/flow/heat_buffer.h"
#include "core/engines/flow/sharp_light.h"
#include "core/engines/flow/space_choice.h"
#include "core/fuel/fuel_shape.h"
#include "core/grid/portable_math.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

/// Heat is gone by the time that air at flow.speed would have passed the fuel this many times over, and then the
/// flames.
constexpr double passes_of_fuel = 2.4;
/// Heat lingers by a solid. A run-in that is too short for that would cost a whole lap more.
constexpr double passes_of_detour = 1.3;
constexpr double least_rise = 0.4;
constexpr double least_cooling = 0.38;
constexpr double flicker = 2.4;
constexpr double damp = 0.08;
/// Air must pass through this many times flow.softness of fuel to catch. If it caught at once, the fuel's own shape
/// would stand still in the base of the flame.
constexpr double catch_length = 1.2;

// The comb at full flow.rhythm. Its spacing is in tongues.
constexpr double comb_spacing = 1.6;
constexpr double comb_depth = 1.5;
constexpr double comb_noise = 0.22;
constexpr double comb_jitter = 0.2;

/// A real flame is a thin, bright skin. Buffers that shine most at their edges show through one another as folds.
constexpr float stacked_gain = 1.88F;
constexpr float stacked_rim = 6;
constexpr float stacked_hollow = 0.7F;
constexpr double skin_rim = 12;
constexpr double rows_for_each_rim = 16;

/// Light above the knee is rolled off, as by a film.
constexpr float knee = 0.88F;

struct Exposure {
  int samples = 1;
  double steps_apart = 0;
};

/// Samples are near enough together to melt into a streak.
Exposure exposure_of(const FlowKeys& keys, const Stage& stage, int substeps) {
  constexpr double cells_apart = 1.5;
  constexpr double most_samples = 16;
  if (keys.shutter == 0) return {};
  const double steps = std::min(keys.shutter * substeps, most_samples);
  const double cells = keys.shutter * stage.clock.seconds(1) * keys.speed * stage.grid.height;
  const double samples = std::ceil(std::clamp(std::max(cells / cells_apart, steps), 2.0, most_samples));
  return {static_cast<int>(samples), steps / samples};
}

class FlowEngine final : public Stepper {
 public:
  FlowEngine(const Recipe& recipe, const Stage& stage, const Host& host)
      : keys_{recipe},
        stage_{stage},
        host_{&host},
        height_{recipe, "flow.height", keys_.height, stage},
        speed_{recipe, "flow.speed", keys_.speed, stage},
        turbulence_{recipe, "flow.turbulence", keys_.turbulence, stage},
        direction_{direction_of(recipe, keys_, stage)},
        swirl_{swirl_of(recipe, stage)},
        tallest_{keys_.height},
        fastest_{keys_.speed},
        skin_{keys_.settled_skin()},
        space_{affordable_space(recipe, keys_, stage)},
        substeps_{substeps_for(keys_, stage.clock)},
        step_seconds_{stage.clock.seconds(1) / substeps_},
        airflow_{keys_, space_, step_seconds_, stage} {
    // The noises are laid out once, for the mean. A change of speed is a change in the pace of their clock.
    keys_.direction = heat_direction_ = direction_.least();
    keys_.height = height_.mean();
    keys_.speed = speed_.mean();
    for (int i = 0; i < keys_.buffers; ++i) buffers_.emplace_back(keys_, space_, stage, hash(stage.seed, i));
    if (space_.is_coarse()) sharp_light_.emplace(space_, keys_, stage, step_seconds_);
  }

  [[nodiscard]] Plane<float> own_fuel() const override {
    if (keys_.outward) return shape_plane(outward_fuel(stage_), stage_, space_.canvas());
    const Pair size{stage_.tile ? 2 * stage_.aspect : 0.44 * std::min(1.0, stage_.aspect), 0.14};
    return shape_plane({stage_.tile ? Shape::bar : Shape::disc, {0.5, 0.83}, size}, stage_, space_.canvas());
  }

  void take(const Inputs& inputs) override {
    const Controls& controls = inputs.controls;
    const bool has_turned = direction_.moves() && turn_to(direction_.at(controls.seconds));
    const Pair way = space_.turned({1, 0});
    swirl_now_ = controls.swirl;
    // The space has the lean of the mean swirl.
    wind_ = keys_.outward ? lean(swirl_now_) - lean(swirl_.mean()) : controls.wind * way[0];
    const double tailwind = -controls.wind * way[1];
    fuel_travel_ = controls.fuel_travel;
    const double longer = 1 + keys_.stretch * std::abs(tailwind);
    keys_.height = height_.at(controls.seconds) * (tailwind > 0 ? longer : 1 / longer);
    keys_.speed = speed_.at(controls.seconds);
    keys_.turbulence = turbulence_.at(controls.seconds);
    airflow_.set_keys(keys_);
    if (inputs.solids != nullptr && !detour_) detour_.emplace(space_, step_seconds_);
    if (direction_.moves() && inputs.fuel != nullptr) fuel_ = *inputs.fuel;
    if (direction_.moves() && inputs.solids != nullptr) solids_ = *inputs.solids;
    if (inputs.fuel != nullptr || has_turned) airflow_.set_fuel(has_turned ? fuel_ : *inputs.fuel);
    if (inputs.solids != nullptr || (has_turned && detour_)) detour_->set_solids(has_turned ? solids_ : *inputs.solids);
  }

  /// Motion blur looks ahead: the buffers go on in short steps, shine after each, and are put back.
  void draw(HeatMap& field) override {
    if (sharp_light_) {
      field.go_cold(stage_.grid);
    } else {
      light_.resize(space_.size().width, space_.size().height);
      light_.fill(0);
    }
    if (sharp_light_ && std::exchange(is_brightness_new_, false)) sharp_light_->set_brightness(airflow_.brightness);
    const Exposure exposure = next_step_ ? exposure_of(keys_, stage_, substeps_) : Exposure{};
    kernels::Shine shine = this->shine();
    shine.weight /= static_cast<float>(exposure.samples);
    for (HeatBuffer& buffer : buffers_) {
      // Between buffers, none is looking ahead, so the work may be stopped.
      if (sharp_light_) host_->checkpoint(0);
      if (exposure.samples > 1) buffer.remember();
      for (int sample = 0; sample < exposure.samples; ++sample) {
        if (sample > 0) buffer.step(step_ahead((sample - 1) * exposure.steps_apart, exposure.steps_apart));
        sharp_light_ ? sharp_light_->add(buffer, shine, field) : buffer.shine_on(light_, shine, airflow_);
      }
      if (exposure.samples > 1) buffer.go_back();
    }
    if (sharp_light_) return sharp_light_->finish(knee, field);
    for (int y = 0; y < light_.height(); ++y) {
      const Columns lit = kernels::columns_not_zero(light_[y], light_.width());
      kernels::roll_off(knee, light_[y] + lit.begin, lit.count());
    }
    field.hot.clear();
    space_.to_field(light_, field.values);
  }

  void draw_velocity(Velocity& velocity) override {
    if (!next_step_) {
      velocity.x.resize(0, 0);
      velocity.y.resize(0, 0);
      return;
    }
    const FlowStep next = step_ahead(0, 1);
    motion_.clear(space_.size());
    for (HeatBuffer& buffer : buffers_) buffer.add_motion(next, motion_);
    for (Plane<float>* picture : {&light_, &next_light_}) {
      picture->resize(space_.size().width, space_.size().height);
      picture->fill(0);
    }
    for (HeatBuffer& buffer : buffers_) {
      buffer.shine_on(light_, shine(), airflow_);
      buffer.remember();
      buffer.step(next);
      buffer.shine_on(next_light_, shine(), airflow_);
      buffer.go_back();
    }
    apparent_.correct(light_, next_light_, motion_.right, motion_.down);
    space_.to_velocity(motion_.right, motion_.down, step_seconds_, velocity);
  }

 private:
  [[nodiscard]] Pace pace() const override {
    const double tallest = space_.longest_way() / space_.cells_per_height();
    const double way = passes_of_fuel * airflow_.fuel_depth() + passes_of_flames * std::min(tallest_, tallest);
    return {.steps_per_period = std::int64_t{substeps_} * stage_.clock.frames,
            .lifetime = static_cast<int>((detour_ ? passes_of_detour : 1) * way / speed_.mean() / step_seconds_) + 1,
            .work = work_of_a_step(keys_, space_),
            .feeding = work_of_softening(keys_, space_)};
  }

  void start(Start /*start*/) override {
    for (HeatBuffer& buffer : buffers_) buffer.go_cold();
    next_step_.reset();
  }

  void step(Step step) override { HeatBuffer::step_together(buffers_, begin(step), host_->threads); }

  [[nodiscard]] std::optional<Snapshot> snapshot() const override { return HeatBuffer::snapshot_of(buffers_); }

  void restore(Step step, const Snapshot& snapshot) override {
    begin(step);
    HeatBuffer::restore(buffers_, snapshot);
  }

  /// All of a step but the moving of the heat.
  FlowStep begin(Step step) {
    const bool is_airflow_new = airflow_.refresh();
    is_brightness_new_ = is_brightness_new_ || is_airflow_new;
    if (detour_) detour_->refresh(airflow_, is_airflow_new, static_cast<float>(wind_), swirl(1));
    next_step_ = step.index;
    FlowStep now = step_ahead(0, 1);
    ++*next_step_;
    // As the space turns, the heat is turned back in it. So it stays where it was, and a swung jet curves like a
    // hose's.
    const double turned = keys_.direction - std::exchange(heat_direction_, keys_.direction);
    if (turned != 0) now.spin = Spin::about(space_.middle(), -turned / 360).then(now.spin);
    return now;
  }

  /// A share of a step, which begins some steps after the next one would.
  [[nodiscard]] FlowStep step_ahead(double steps, double share) const {
    const double seconds = (static_cast<double>(*next_step_) + steps) * step_seconds_;
    const double lap = keys_.outward ? space_.size().width : 0;
    FlowStep step{.seconds = speed_.paced(seconds),
                  .slide = {lap * swirl_.travelled(seconds), lap * swirl_.travelled(stage_.clock.period())},
                  .settings = settings(),
                  .spin = swirl(share),
                  .airflow = &airflow_,
                  .detour = detour_ ? &*detour_ : nullptr};
    step.settings.share = static_cast<float>(share);
    return step;
  }

  /// In a share of a step.
  [[nodiscard]] Spin swirl(double share) const {
    const double turns = swirl_now_ * share * step_seconds_;
    if (turns == 0) return {};
    return keys_.outward ? Spin{.slide = {turns * space_.size().width, 0}} : Spin::about(airflow_.fuel_middle(), turns);
  }

  [[nodiscard]] double lean(double swirl) const {
    return lean_of(swirl, space_.size().width / space_.cells_per_height(), fastest_);
  }

  /// Says whether that is a change.
  bool turn_to(double direction) {
    if (std::exchange(keys_.direction, direction) == direction) return false;
    space_.turn_to(direction);
    airflow_.forget_edges();
    return true;
  }

  [[nodiscard]] kernels::StepSettings settings() const {
    const double rise = keys_.speed * step_seconds_;
    const double reach = rise * space_.cells_per_height() * std::max(2.5, 1 + 1.5 * std::abs(wind_));
    // Fuel that is swung through the air lights it as well as air that rises through the fuel.
    const double passed = rise + fuel_travel_;
    return {.wind = static_cast<float>(wind_),
            .least_rise = static_cast<float>(least_rise),
            .reach = static_cast<float>(reach),
            .comb = comb(),
            .least_cooling = static_cast<float>(least_cooling),
            .flicker = static_cast<float>(flicker * keys_.flicker * keys_.flicker),
            .damp = static_cast<float>(damp * kernels::full_heat),
            .catching = static_cast<float>(passed / (passed + catch_length * keys_.softness)),
            .wrap = space_.wraps(),
            // A flare would fill the flame with even heat, and square off its contours.
            .most_given = skin_ > 0 ? kernels::full_heat : 1e9F,
            .fall = static_cast<float>(reach / 3)};
  }

  [[nodiscard]] kernels::Shine shine() const {
    if (keys_.buffers > 1) return {stacked_gain / static_cast<float>(keys_.buffers), stacked_rim, stacked_hollow};
    if (skin_ == 0) return {};
    // The skin is a rim's light, and the rest is the plain heat. A rim that is thinner than a cell would be jagged.
    const double rim =
        std::min(skin_rim / skin_, std::max(stage_.grid.height, space_.canvas().height) / rows_for_each_rim);
    return {static_cast<float>(skin_), static_cast<float>(rim), static_cast<float>(1 - 1 / skin_)};
  }

  [[nodiscard]] kernels::Comb comb() const {
    const double width = space_.size().width;
    const double teeth = width / (comb_spacing * keys_.tongues * space_.cells_per_height());
    return {.noise = static_cast<float>(mix(1.0, comb_noise, keys_.rhythm)),
            .depth = static_cast<float>(comb_depth * keys_.rhythm),
            .middle = static_cast<float>((width - 1) / 2),
            .teeth = static_cast<float>((space_.wraps() ? std::ceil(teeth) : teeth) / width),
            .jitter = static_cast<float>(comb_jitter * keys_.turbulence)};
  }

  [[nodiscard]] Hash fingerprint() const override {
    Hash state = 0;
    for (const HeatBuffer& buffer : buffers_) state = buffer.fingerprint(state);
    return state;
  }

  FlowKeys keys_;  ///< as they stand now
  Stage stage_;
  const Host* host_;
  Track height_;
  Track speed_;
  Track turbulence_;
  Track direction_;
  Track swirl_;
  double tallest_;
  double fastest_;
  double skin_;
  FlameSpace space_;
  int substeps_;
  double step_seconds_;
  Airflow airflow_;
  std::optional<Detour> detour_;
  std::vector<HeatBuffer> buffers_;
  Plane<float> light_;
  MeanMotion motion_;
  Plane<float> next_light_;
  ApparentMotion apparent_;
  std::optional<SharpLight> sharp_light_;
  std::optional<std::int64_t> next_step_;  ///< none while it is cold
  double wind_ = 0;                        ///< across the flames' way
  double swirl_now_ = 0;
  double fuel_travel_ = 0;
  bool is_brightness_new_ = true;

  // Only for a direction with keyframes.
  double heat_direction_ = 0;  ///< the space's, when the buffers last stepped
  Plane<float> fuel_;
  Solids solids_;
};

double cell_for_flow(const Recipe& recipe) {
  constexpr double most_cells = 8.9e6;  // under the limit, though each side is rounded up
  // The pixel style shows each cell as a block, and a cell for each pixel would leave it none.
  const Value* style = Entries::of(recipe).find("paint.style");
  const bool shows_cells = style != nullptr && style->text() == "pixel";
  if (shows_cells || !FlowKeys{recipe}.needs_every_pixel()) return cell_for_smooth_field(recipe);
  return std::ceil(std::sqrt(static_cast<double>(area(recipe.size())) / most_cells));
}

Plume plume_of_flow(const Recipe& recipe) {
  constexpr double reach_of_licks = 1.35;
  const FlowKeys keys{recipe};
  const Value* keyframes = Entries::of(recipe).keyframes("flow.direction");
  const double first = keyframes != nullptr ? values_in(*keyframes).front().number() : keys.direction;
  return {keys.outward ? 0 : std::remainder(first, 360) / 360, reach_of_licks * keys.height, keys.speed, true,
          keys.outward};
}

std::string_view why_idle_in_flow(const Recipe& recipe, std::string_view key) {
  const FlowKeys keys{recipe};
  if (keys.outward && (key == "wind" || key == "flow.direction" || key == "flow.stretch"))
    return "flames that go outward take no wind and no direction; set flow.outward = false";
  if (key == "flow.skin" && keys.buffers > 1)
    return "sheets that overlap are all skin already; set flow.layers = 1 too";
  const bool turns = Entries::of(recipe).keyframes("flow.direction") != nullptr;
  if (key == "wind" && !turns && std::abs(std::remainder(keys.direction, 180)) == 90 && keys.stretch == 0) {
    return "the wind blows along the flames, so it cannot lean them; raise flow.stretch to let it change their length, "
           "or turn them with flow.direction";
  }
  return {};
}

std::vector<Shortcut> shortcuts_of_flow(const Recipe& recipe, Saving saving) {
  const double cell = cell_for_smooth_field(recipe);
  if (saving == Saving::streaks && !ClipKeys{recipe}.cell && stage_of(recipe).cell < cell)
    return {{"cell", fmt::format("{}", cell)}};
  if (saving == Saving::looks && FlowKeys{recipe}.shutter > 0) return {{"flow.shutter", "0"}};
  return {};
}

}  // namespace

extern const EngineKind flow_engine{
    .info = {"flow", "Heat carried by a swirling wind: the natural one."},
    .declare_keys = declare<FlowKeys>,
    .make = make_engine<FlowEngine>,
    .auto_cell = cell_for_flow,
    .bytes = bytes_of_flow,
    .plume = plume_of_flow,
    .why_idle = why_idle_in_flow,
    .shortcuts = shortcuts_of_flow,
    .has_air = true,
    .quick_rows = FlowKeys::full_rows,
    .cure_for_open_loop = "a lower flow.height, a higher flow.speed or a larger cell",
};

}  // namespace brazier
