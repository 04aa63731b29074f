// Drifting noise, shaped into a flame by the user's formula.

#include <cassert>
#include <utility>

#include "core/engines/apparent_motion.h"
#include "core/engines/engine_kind.h"
#include "core/engines/fractal_noise.h"
#include "core/engines/workload.h"
#include "core/formula/evaluator.h"
#include "core/fuel/fuel_shape.h"
#include "core/grid/blur.h"
#include "core/kernels/shade.h"
#include "core/keys/key_table.h"

namespace brazier {
namespace {

struct NoiseKeys : KeyTable {
  using KeyTable::KeyTable;

  std::string formula = value(Key::Type::formula, "noise.formula", "min(2.5 * plume, 2 * noise + plume - 1.3)", {},
                              "The heat of each cell, from the fields noise, ramp, ridge, x, y, t, fuel and plume.")
                            .text();
  double scale = number("noise.scale", 0.12, {0.01, 2, unit::heights}, "The width of the largest tongues.");
  double speed =
      number({"noise.speed", trait::animates}, 0.7, {0, 8, unit::heights_a_second}, "How fast the noise drifts up.");
  double contrast = number({"noise.contrast", trait::animates}, 1, {0, 4},
                           "How far the noise strays from 0.5, and so how ragged the flame is.");
  double warp = number({"noise.warp", trait::animates}, 0.08, {0, 0.5, unit::heights},
                       "How far the tongues sway at the top of the canvas.");
  double stretch = number("noise.stretch", 3.5, {0.25, 10}, "How many times taller than wide the tongues are.");
  int octaves = integer("noise.octaves", 2, {1, 8}, "Each one adds detail of half the size.");
  double roughness =
      number("noise.roughness", 0.35, {0, 1}, "The strength of each octave, over that of the one before.");
  double churn = number("noise.churn", 1.5, {0, 20, "changes a second"},
                        "How fast the noise changes as it drifts. A loop has at least two changes.");
  double reach = number({"noise.reach", trait::animates}, 0.55, {0.01, 2, unit::heights},
                        "How far the plume rises above the fuel.");
};

/// The noise is clamped to 0..1, which at a contrast of 1 is more than four standard deviations each way.
constexpr double noise_deviation = 0.106;
/// In lengths of noise.warp: how far the sway usually goes, and how far it can.
constexpr float sway_deviation = 0.7F;
constexpr double widest_sway = 3;

/// A formula that names neither fuel nor plume would leave a given fuel unburnt. So the plume stands in for its masks,
/// and nothing burns far from it. A plume falls away much faster than a ramp, and takes stronger noise to fray it.
Formula fitted_to_fuel(Formula formula) {
  if (uses(formula, Input::fuel) || uses(formula, Input::plume)) return formula;
  for (const Input mask : {Input::ramp, Input::ridge}) formula = substituted(formula, mask, parse_formula("plume"));
  formula = substituted(formula, Input::noise, parse_formula("2.6 * noise - 0.76"));
  return substituted(parse_formula("min(6 * plume, fuel)"), Input::fuel, formula);
}

Formula affordable_formula(const Recipe& recipe, std::string_view text, Size grid) {
  using enum kernels::Operation;
  Formula formula = parse_formula(text);
  double nanoseconds_a_cell = 0;
  for (const Term& term : formula)
    nanoseconds_a_cell += term.operation == power || term.operation == sin || term.operation == cos ? 40 : 0.3;
  require_affordable(recipe, nanoseconds_a_cell * static_cast<double>(area(grid)), "a shorter noise.formula");
  return formula;
}

class NoiseEngine final : public Engine {
 public:
  NoiseEngine(const Recipe& recipe, const Stage& stage, const Host& host)
      : keys_{recipe},
        stage_{stage},
        host_{&host},
        speed_{recipe, "noise.speed", keys_.speed, stage},
        contrast_{recipe, "noise.contrast", keys_.contrast, stage},
        warp_{recipe, "noise.warp", keys_.warp, stage},
        reach_{recipe, "noise.reach", keys_.reach, stage},
        cells_per_height_{stage.grid.width / stage.aspect},
        margin_{std::min(static_cast<int>(keys_.warp * widest_sway * cells_per_height_), 8 * stage.grid.width)},
        formula_{affordable_formula(recipe, keys_.formula, stage.grid)},
        noise_{{keys_.scale, keys_.scale * keys_.stretch, keys_.octaves, keys_.roughness, speed_.mean(), keys_.churn},
               columns(margin_),
               stage.clock,
               stage.seed},
        sway_{{3 * keys_.scale, keys_.scale * keys_.stretch, 1, 0, 0.7 * speed_.mean(), keys_.churn},
              columns(0),
              stage.clock,
              ~stage.seed},
        soften_{stage.grid, std::min(0.06 * stage.grid.height, 24.0), stage.tile},
        band_{stage.grid.width + 2 * margin_, std::min(16, stage.grid.height)},
        rows_{stage.grid.width, row_count},
        twice_{2 * stage.grid.width, 1} {}

  [[nodiscard]] Plane<float> own_fuel() const override {
    return shape_plane({Shape::bar, {0.5, 0.95}, {0.6 * stage_.aspect, 0.1}}, stage_, stage_.grid);
  }

  void take(const Inputs& inputs) override {
    seconds_ = inputs.controls.seconds;
    wind_ = inputs.controls.wind;
    keys_.contrast = contrast_.at(seconds_);
    keys_.warp = warp_.at(seconds_);
    const double reach = reach_.at(seconds_);
    if (std::exchange(keys_.reach, reach) != reach) is_plume_stale_ = true;
    if (inputs.fuel == nullptr) return;
    if (!evaluator_ || inputs.is_own_fuel != is_own_)
      evaluator_.emplace(inputs.is_own_fuel ? formula_ : fitted_to_fuel(formula_), stage_.grid);
    is_own_ = inputs.is_own_fuel;
    fuel_ = *inputs.fuel;
    is_plume_stale_ = true;
  }

  void draw(HeatMap& field) override { draw_at(seconds_, field); }

  /// The noise drifts up along the wind's lean, but the formula may hold any part of the picture still.
  void draw_velocity(Velocity& velocity) override {
    const double moment = stage_.clock.seconds(0.5);
    draw_at(seconds_, pictures_[0]);
    draw_at(seconds_ + moment, pictures_[1]);
    const auto [width, height] = stage_.grid;
    const double risen = speed_.at(seconds_) * moment * height;
    velocity.x.resize(width, height);
    velocity.y.resize(width, height);
    velocity.x.fill(static_cast<float>(wind_ * risen));
    velocity.y.fill(static_cast<float>(-risen));
    apparent_.correct(pictures_[0].values, pictures_[1].values, velocity.x, velocity.y);
    const std::array scale{static_cast<float>(1 / (moment * height))};
    for (int y = 0; y < height; ++y) {
      for (float* row : {velocity.x[y], velocity.y[y]})
        kernels::weighted_sum(std::array<const float*, 1>{row}, scale, 0, row, {0, width});
    }
  }

 private:
  enum Row { offsets, warped_noise, zeros, row_count };

  void draw_at(double seconds, HeatMap& field) {
    assert(evaluator_);
    const auto [width, height] = stage_.grid;
    field.values.resize(width, height);
    if (std::exchange(is_plume_stale_, false)) {
      if (uses(formula_, Input::plume) || (!is_own_ && !uses(formula_, Input::fuel))) raise_plume();
      evaluator_->set_fuel(fuel_, plume_);
    }
    noise_.set_time(speed_.paced(seconds));
    sway_.set_time(speed_.paced(seconds));
    evaluator_->set_time(static_cast<float>(seconds / stage_.clock.period()));
    for (int y = 0; y < height; ++y) {
      if (y % 32 == 31) host_->checkpoint(0);
      const double down = (y + 0.5) / height;
      lean(evaluator_->row(y, noise_row(y, down)), wind_ * (1 - down) * cells_per_height_, field.values[y]);
    }
  }

  [[nodiscard]] FractalNoise::Layout columns(int margin) const {
    return {stage_.grid.width + 2 * margin, 1 / cells_per_height_, stage_.tile ? stage_.aspect : 0};
  }

  const float* noise_row(int y, double down) {
    if (y % band_.height() == 0) {
      noise_.rows(y, 1.0 / stage_.grid.height, static_cast<float>(noise_deviation * keys_.contrast), 0.5F, band_);
    }
    float* noise = band_[y % band_.height()];
    if (margin_ > 0) {
      sway_.row(down, sway_deviation, 0, rows_[offsets], {0, stage_.grid.width});
      kernels::displace(noise, band_.width() - 1, rows_[offsets],
                        static_cast<float>(keys_.warp * (1 - down) * cells_per_height_), static_cast<float>(margin_),
                        rows_[warped_noise], stage_.grid.width);
      noise = rows_[warped_noise];
    }
    kernels::clamp_to_unit(noise, noise, stage_.grid.width);
    return noise;
  }

  void lean(const float* row, double shift, float* out) {
    const int width = stage_.grid.width;
    std::copy_n(row, width, shift == 0 ? out : twice_[0]);
    if (shift == 0) return;
    if (stage_.tile) std::copy_n(row, width, twice_[0] + width);
    const double start = stage_.tile ? width * std::ceil(shift / width) - shift : -shift;
    kernels::displace(twice_[0], stage_.tile ? 2 * width - 1 : width - 1, rows_[zeros], 0, static_cast<float>(start),
                      out, width);
  }

  /// The fuel, smeared upward and fading. Blurring first makes its edges fade sooner than its middle, so it tapers.
  void raise_plume() {
    soften_.apply(fuel_, plume_);
    const auto fade = static_cast<float>(1 / (keys_.reach * plume_.height()));
    for (int y = plume_.height() - 1; y >= 0; --y) {
      const float headroom =
          stage_.overflow ? 1 : std::min(1.0F, 6 * static_cast<float>(y) / static_cast<float>(plume_.height()));
      for (int x = 0; x < plume_.width(); ++x) {
        const float risen = y + 1 < plume_.height() ? plume_[y + 1][x] - fade : 0;
        plume_[y][x] = std::min(std::max(std::min(1.0F, 2.2F * plume_[y][x]), risen), headroom);
      }
    }
  }

  NoiseKeys keys_;
  Stage stage_;
  const Host* host_;
  Track speed_;
  Track contrast_;
  Track warp_;
  Track reach_;
  double cells_per_height_;
  int margin_;  ///< columns of noise beyond each side, for the warp to reach
  Formula formula_;
  FractalNoise noise_;
  FractalNoise sway_;
  Blur soften_;
  Plane<float> band_;  ///< some rows of noise, with their margins
  Plane<float> rows_;
  Plane<float> twice_;  ///< a row and its copy, for wind to carry round a tile
  Plane<float> fuel_;
  Plane<float> plume_;
  std::optional<Evaluator> evaluator_;
  std::array<HeatMap, 2> pictures_;  ///< only for the velocity
  ApparentMotion apparent_;
  bool is_plume_stale_ = true;
  bool is_own_ = true;
  double seconds_ = 0;
  double wind_ = 0;
};

}  // namespace

extern const EngineKind noise_engine{
    .info = {"noise", "Drifting noise, cut to shape by a formula."},
    .declare_keys = declare<NoiseKeys>,
    .make = make_engine<NoiseEngine>,
    .auto_cell = cell_for_smooth_field,
    .bytes = bytes_of_planes<9>,
    .cure_for_no_heat = "a noise.formula that gets above 0, or more strength and fuel",
};

}  // namespace brazier
