// The demo scene's fire: a buffer of bytes in which each cell becomes a mean of the cells below it.

#include <fmt/format.h>

#include "core/engines/clip_keys.h"
#include "core/engines/engine_kind.h"
#include "core/engines/workload.h"
#include "core/grid/columns.h"
#include "core/kernels/stencil.h"
#include "core/keys/entries.h"
#include "core/keys/key_table.h"

namespace brazier {
namespace {

enum class Seeding { scatter, map };

struct HeatKeys : KeyTable {
  using KeyTable::KeyTable;

  double cooling = number({"heat.cooling", trait::animates}, 3, {0, 64, "heat a step"},
                          "Shortens the flames. At 0 heat is lost only by rounding down, about half a unit a row.");
  int hot = integer("heat.hot", 6, {0, 1000, "cells a step"},
                    "Scatter seeding: how many random cells become hot, for each row's worth of fuel.");
  int cold = integer("heat.cold", 3, {0, 1000, "cells a step"},
                     "Scatter seeding: how many random cells become cold. Without them the fuel fills up.");
  Value weights = value(Key::Type::weights, "heat.weights",
                        Value::List{Value::List{0, 2, 0}, Value::List{1, 10, 1}, Value::List{0, 4, 0}}, {0, 256},
                        "The cells that are averaged. The middle of the first row is the cell being written, "
                        "and further rows lie below it. They may add up to 256.");
  std::optional<int> divisor = integer_or_auto("heat.divisor", {1, 1024},
                                               "What the weighted sum is divided by. auto is the sum of the weights; "
                                               "more makes the fire fade, and less makes it grow.");
  Seeding seeding = choice<Seeding>("heat.seeding", {"scatter", "map"},
                                    "scatter sets a few random cells of the fuel each step. map gives each a fixed "
                                    "chance to be hot, and draws them all each step.");
  int level = integer("heat.level", 170, {0, 4096}, "Map seeding: a higher level is a lower fire.");
  int rows = integer("heat.rows", 80, {4, 2048, "cells"}, "The height of the buffer when cell is auto.");
  int hidden =
      integer("heat.hidden", 0, {0, 256, "cells"},
              "More rows below the canvas. Fuel on its bottom edge sinks into them, which hides its speckles.");
  int top = integer("heat.top", 255, {1, 255}, "The heat of a hot cell, which takes the palette's last colour.");
  std::optional<double> rate =
      number_or_auto("heat.rate", {1, 1000, "steps a second"}, "How fast the fire moves. auto is one step a frame.");
  bool wrap = flag("heat.wrap", true,
                   "Heat crosses from one side to the other. When false, the outer columns are not averaged.");
};

constexpr int max_total_weight = 256;
constexpr std::uint32_t seed_map_range = 128;

class HeatEngine final : public Stepper {
 public:
  HeatEngine(const Recipe& recipe, const Stage& stage, const Host& /*host*/)
      : keys_{recipe},
        stage_{stage},
        cooling_{recipe, "heat.cooling", keys_.cooling, stage},
        wrap_{keys_.wrap || stage.tile},
        heat_{stage.grid.width, stage.grid.height + keys_.hidden},
        row_{stage.grid.width, 1} {
    const Value::List& table = keys_.weights.list();
    depth_ = static_cast<int>(table.size()) - 1;
    reach_ = static_cast<int>(table[0].list().size()) / 2;
    int total = 0;
    for (int down = 0; down <= depth_; ++down) {
      for (int across = -reach_; across <= reach_; ++across) {
        const auto weight = static_cast<std::uint16_t>(table[down].list()[across + reach_].number());
        if (weight > 0) taps_.push_back({down * heat_.stride() + across, weight});
        total += weight;
        centre_ = {centre_[0] + weight * across, centre_[1] + weight * down};
      }
    }
    if (total < 1 || total > max_total_weight) {
      throw key_error(recipe, "heat.weights",
                      fmt::format("they add up to {}; expected 1 to {}", total, max_total_weight));
    }
    centre_ = {centre_[0] / total, centre_[1] / total};
    divisor_ = keys_.divisor.value_or(total);
    const Pace cost = pace();
    require_affordable(recipe, cost.work * static_cast<double>(cost.steps_per_period) / stage.clock.frames,
                       "a lower heat.rate");
  }

  [[nodiscard]] Plane<float> own_fuel() const override {
    Plane<float> fuel{stage_.grid};
    const int rows = keys_.seeding == Seeding::map ? 2 : 1;
    for (int y = std::max(0, fuel.height() - std::max(rows, depth_)); y < fuel.height(); ++y)
      std::fill_n(fuel[y], fuel.width(), 1.0F);
    return fuel;
  }

  void take(const Inputs& inputs) override {
    wind_ = inputs.controls.wind;
    keys_.cooling = cooling_.at(inputs.controls.seconds);
    if (inputs.fuel != nullptr) lay_embers(*inputs.fuel);
  }

  void draw(HeatMap& field) override {
    field.top = keys_.top;
    field.cells.resize(stage_.grid.width, stage_.grid.height);
    const int cold = std::min(cold_rows_, stage_.grid.height);
    std::fill(field.cells[0], field.cells[cold], 0);
    std::copy(heat_[cold], heat_[stage_.grid.height], field.cells[cold]);
  }

  /// Heat comes from the weights' centre of mass.
  void draw_velocity(Velocity& velocity) override {
    const double steps_a_second = static_cast<double>(pace().steps_per_period) / stage_.clock.period();
    const double scale = steps_a_second / stage_.grid.height;
    velocity.x.resize(1, 1);
    velocity.y.resize(1, 1);
    velocity.x.fill(static_cast<float>(scale * (wind_ - centre_[0])));
    velocity.y.fill(static_cast<float>(-scale * centre_[1]));
  }

 private:
  struct Ember {
    std::int32_t offset;
    std::uint8_t heat;
    std::uint8_t chance;  ///< its entry in the seed map
  };

  /// The fuel's last two rows lie at the bottom of the hidden ones.
  [[nodiscard]] float fuel_at(const Plane<float>& fuel, int x, int y) const {
    const int first_sunk = std::max(0, fuel.height() - 2);
    return y < first_sunk ? fuel[y][x] : y - keys_.hidden >= first_sunk ? fuel[y - keys_.hidden][x] : 0;
  }

  void lay_embers(const Plane<float>& fuel) {
    embers_.clear();
    for (int y = 0; y < heat_.height(); ++y) {
      for (int x = 0; x < heat_.width(); ++x) {
        const float amount = fuel_at(fuel, x, y) * static_cast<float>(keys_.top);
        const auto heat = static_cast<std::uint8_t>(amount > 0 ? std::lround(amount) : 0);
        const auto chance = static_cast<std::uint8_t>(heat > 0 ? below(hash(stage_.seed, x, y), seed_map_range) : 0);
        if (heat > 0) embers_.push_back({static_cast<std::int32_t>(y * heat_.stride() + x), heat, chance});
        // Nothing else would ever cool a cell that is not averaged.
        if (!is_averaged(x, y)) heat_[y][x] = std::min(heat_[y][x], heat);
      }
    }
  }

  [[nodiscard]] Pace pace() const override {
    const Clock& clock = stage_.clock;
    const std::int64_t steps = keys_.rate ? std::llround(*keys_.rate * clock.period()) : clock.frames;
    const double seeded =
        keys_.seeding == Seeding::map ? static_cast<double>(embers_.size()) : scaled(keys_.hot + keys_.cold);
    return {std::max<std::int64_t>(1, steps), std::min(2 * heat_.height(), 4 * keys_.top),
            static_cast<double>(area(heat_.size()) * taps_.size()) / 50 + 3 * seeded + 20.0 * heat_.height()};
  }

  void start(Start /*start*/) override { heat_.fill(0); }

  void step(Step step) override {
    const Hash random = hash(stage_.seed, step.index);
    if (keys_.seeding == Seeding::scatter) {
      scatter(random);
    } else {
      seed_from_map(random);
    }
    if (!embers_.empty()) cold_rows_ = std::min(cold_rows_, static_cast<int>(embers_.front().offset / heat_.stride()));
    cold_rows_ = std::max(0, cold_rows_ - depth_);
    average(random);
    const auto is_cold = [&](int y) { return std::all_of(heat_[y], heat_[y] + heat_.width(), std::logical_not{}); };
    while (cold_rows_ < heat_.height() && is_cold(cold_rows_)) ++cold_rows_;
  }

  [[nodiscard]] Hash fingerprint() const override { return hash_plane(0, heat_); }

  /// A count for one row's worth of fuel, for the fuel that there is.
  [[nodiscard]] double scaled(int count) const { return static_cast<double>(count * embers_.size()) / heat_.width(); }

  void scatter(Hash random) {
    const double rounding = uniform(random);
    const auto hot = static_cast<std::int64_t>(scaled(keys_.hot) + rounding);
    const auto cold = static_cast<std::int64_t>(scaled(keys_.cold) + rounding);
    for (std::int64_t i = 0; i < hot + cold; ++i) {
      const Ember& ember = embers_[below(hash(random, i), static_cast<std::uint32_t>(embers_.size()))];
      heat_[0][ember.offset] = i < hot ? ember.heat : 0;
    }
  }

  void seed_from_map(Hash random) {
    std::uint8_t* cells = heat_[0];
    const auto level = static_cast<std::uint32_t>(keys_.level);
    for (const Ember ember : embers_) {
      if (ember.chance == 0) continue;
      const bool is_hot = ember.chance > below(hash(random, ember.offset), level);
      cells[ember.offset] = static_cast<std::uint8_t>(is_hot * ember.heat);
    }
  }

  [[nodiscard]] bool is_averaged(int x, int y) const {
    return y < heat_.height() - depth_ && (wrap_ || (x >= reach_ && x < heat_.width() - reach_));
  }

  /// In place: the weights never reach up, so from the top down each row still sees the old ones.
  void average(Hash random) {
    const auto [width, height] = heat_.size();
    const int margin = reach_ + static_cast<int>(std::ceil(std::abs(wind_)));
    const int kept = wrap_ ? 0 : reach_;
    const auto shift = static_cast<int>(std::floor(wind_));
    for (int y = cold_rows_; y < std::min(cold_rows_ + depth_, height); ++y) extend_row(heat_[y], width, margin, wrap_);
    for (int y = cold_rows_; y < height - depth_ && width > 2 * kept; ++y) {
      extend_row(heat_[y + depth_], width, margin, wrap_);
      // Cells hold whole numbers, so a fraction of cooling is the chance that a row gets one more. Stepping by
      // the golden ratio spreads those rows evenly, where chance would leave streaks.
      const Hash row_random = random + 0x9E3779B97F4A7C15 * static_cast<Hash>(y);
      const auto cooling = static_cast<int>(keys_.cooling + uniform(~row_random));
      kernels::average_row(heat_[y] - shift, {taps_, divisor_, cooling, keys_.top}, row_[0], width);
      if (wind_ > shift) {
        copy_shifted(wind_ - shift, {kept, width - kept}, heat_[y]);
      } else {
        std::copy_n(row_[0] + kept, width - 2 * kept, heat_[y] + kept);
      }
    }
  }

  /// Moves `row_` right by less than a cell, through a Catmull-Rom spline: a straight blend at every step would wash
  /// the streaks out.
  void copy_shifted(double fraction, Columns columns, std::uint8_t* out) {
    const auto in_256ths = [](double weight) { return static_cast<int>(std::lround(256 * weight)); };
    const double rest = 1 - fraction;
    const int far_left = in_256ths(-0.5 * rest * fraction * fraction);
    const int left = in_256ths(1 + rest * rest * (1.5 * rest - 2.5));
    const int right = in_256ths(-0.5 * fraction * rest * rest);
    const int own = 256 - far_left - left - right;
    std::uint8_t* in = row_[0];
    extend_row(in, row_.width(), 2, wrap_);
    for (int x = columns.begin; x < columns.end; ++x) {
      const int sum = far_left * in[x - 2] + left * in[x - 1] + own * in[x] + right * in[x + 1];
      out[x] = static_cast<std::uint8_t>(std::clamp((sum + 128) / 256, 0, keys_.top));
    }
  }

  HeatKeys keys_;
  Stage stage_;
  Track cooling_;
  bool wrap_;
  Plane<std::uint8_t> heat_;
  Plane<std::uint8_t> row_;
  int cold_rows_ = 0;  ///< at the top. They hold only 0, and are skipped
  int depth_ = 0;      ///< rows that the weights reach down
  int reach_ = 0;      ///< columns that they reach to each side
  Pair centre_{};      ///< of their mass, in cells to the right and down
  int divisor_ = 1;
  std::vector<kernels::StencilTap> taps_;
  std::vector<Ember> embers_;
  double wind_ = 0;
};

double cell_for_rows(const Recipe& recipe) { return static_cast<double>(recipe.size().height) / HeatKeys{recipe}.rows; }

std::string_view why_idle_in_heat(const Recipe& recipe, std::string_view key) {
  const bool scatters = HeatKeys{recipe}.seeding == Seeding::scatter;
  if (key == "heat.level" && scatters) return R"(it is for heat.seeding = "map"; use heat.hot and heat.cold)";
  if ((key == "heat.hot" || key == "heat.cold") && !scatters)
    return R"(it is for heat.seeding = "scatter"; use heat.level)";
  if (key == "heat.rows" && ClipKeys{recipe}.cell) return R"(cell sets the rows; change that, or set cell = "auto")";
  return {};
}

}  // namespace

extern const EngineKind heat_engine{
    .info = {"heat", "The demo scene's cells, each a mean of those below."},
    .declare_keys = declare<HeatKeys>,
    .make = make_engine<HeatEngine>,
    .auto_cell = cell_for_rows,
    .bytes = bytes_of_planes<5>,
    .why_idle = why_idle_in_heat,
    .cure_for_open_loop = "more heat.cooling, a larger heat.divisor or fewer heat.rows",
    .cure_for_no_heat = "less heat.cooling, fewer heat.hidden rows, or more strength and fuel",
};

}  // namespace brazier
