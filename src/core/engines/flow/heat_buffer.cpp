#include "core/engines/flow/heat_buffer.h"

#include <cassert>
#include <functional>
#include <numeric>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

// Shares of the flames' speed. The noises rise a little slower than the heat, so that it moves through them: at the
// same speed, the flames would slide past like a texture.
constexpr double eddy_drift = 0.75;
constexpr double chill_drift = 0.8;
constexpr float chill_deviation = 0.7F;
/// The octaves that only a large canvas has are strengthened, or they would not outlast the blur of the steps.
constexpr double fine_chill = 3.5;
/// Changes of the noises, in the time that a flame takes to rise by one tongue's width.
constexpr double churn = 0.2;

/// Rows are worked on in whole vectors of the widest kind, so that every instruction set does the same cells.
constexpr int widest_vector = 16;

int cells_in(std::span<const Columns> rows) {
  return std::transform_reduce(rows.begin(), rows.end(), 0, std::plus{}, std::mem_fn(&Columns::count));
}

/// A field that is drawn finer than it is simulated has room for more, down to features a few cells wide.
int octaves_for(const FlowKeys& keys, const FlameSpace& space, double feature_width, int most) {
  constexpr double fewest_cells = 2.5;
  if (keys.detail == 0) return 1;
  int octaves = 3;
  while (space.is_coarse() && octaves < most &&
         feature_width * space.cells_per_height() >= fewest_cells * (1 << octaves))
    ++octaves;
  return octaves;
}

/// With rhythm, eddies are much wider than the flame, and so only sway it.
FractalNoise::Shape eddies(const FlowKeys& keys, const FlameSpace& space) {
  const double width = keys.tongues * mix(2.0, 14.0, keys.rhythm * keys.rhythm);
  return {.feature_width = width,
          .feature_height = keys.tongues * mix(3.0, 2.4, keys.rhythm),
          .octaves = octaves_for(keys, space, width, 4),
          .gain = 0.7 * keys.detail,
          .drift = eddy_drift * keys.speed,
          .churn = churn * keys.speed / keys.tongues};
}

/// Without rhythm, tall streaks of chill part the tongues. With it the comb does that, and the chill pinches them off.
FractalNoise::Shape chills(const FlowKeys& keys, const FlameSpace& space) {
  // Streaks that are short beside the flame would even out on its way up, and leave no tongues.
  const double length = std::sqrt(keys.tongues * keys.height / 5);
  const double width = keys.tongues * mix(1.0, 2.4, keys.rhythm);
  return {.feature_width = width,
          .feature_height = mix(3.4 * length, 2 * keys.tongues, keys.rhythm),
          .octaves = octaves_for(keys, space, width, 5),
          .gain = 0.9 * keys.detail,
          .drift = chill_drift * keys.speed,
          .churn = churn * keys.speed / mix(length, keys.tongues, keys.rhythm),
          .fine_boost = fine_chill};
}

}  // namespace

void MeanMotion::clear(Size size) {
  for (Plane<float>* plane : {&right, &down, &weight}) {
    plane->resize(size.width, size.height);
    plane->fill(0);
  }
  rows.resize(size.width, 2);
}

HeatBuffer::HeatBuffer(const FlowKeys& keys, const FlameSpace& space, const Stage& stage, Hash seed)
    : size_{space.size()},
      wraps_{space.wraps()},
      sweeps_{{{eddies(keys, space), space, 2, 1, stage.clock, seed},
               {chills(keys, space), space, 0, chill_deviation, stage.clock, ~seed}}},
      now_{{size_.width, size_.height + 2}, std::vector<Columns>(size_.height)},
      next_{now_},
      reachable_(size_.height) {}

double HeatBuffer::noise_work(const FlowKeys& keys, const FlameSpace& space) {
  constexpr double hashing_a_corner = 8;
  double corners = 0;
  for (const FractalNoise::Shape& shape : {eddies(keys, space), chills(keys, space)}) {
    for (int octave = 0; octave < shape.octaves; ++octave) {
      const double cells = space.cells_per_height() / (1 << octave);
      corners += static_cast<double>(area(space.size())) /
                 (std::max(1.0, shape.feature_width * cells) * std::max(0.5, shape.feature_height * cells));
    }
  }
  return hashing_a_corner * corners;
}

void HeatBuffer::go_cold() {
  now_.heat.fill(0);
  std::fill(now_.hot.begin(), now_.hot.end(), Columns{});
}

void HeatBuffer::reach_by_spin(const Spin& spin, int y, Columns columns) {
  const Pair first = spin.to({1.0 * columns.begin, 1.0 * y});
  const Pair last = spin.to({1.0 * columns.end, 1.0 * y});
  // The row is a strip, two cells wide with those that its heat is read from.
  const auto row_near = [&](double place) { return static_cast<int>(std::clamp<double>(place, 0, size_.height)); };
  const int end = row_near(std::max(first[1], last[1]) + 2);
  const double per_row = std::abs(last[1] - first[1]) < 1e-9 ? 1e9 : 1 / (last[1] - first[1]);
  for (int row = row_near(std::min(first[1], last[1])); row < end; ++row) {
    const auto column_at = [&](double place) {
      const double column = mix(first[0], last[0], std::clamp((place - first[1]) * per_row, 0.0, 1.0));
      return static_cast<int>(std::clamp<double>(column, -4, size_.width + 4));
    };
    const int a = column_at(row - 1);
    const int b = column_at(row + 1);
    reachable_[row] = reachable_[row] | Columns{std::min(a, b) - 2, std::max(a, b) + 3};
  }
}

void HeatBuffer::find_reachable(const FlowStep& step) {
  const int reach = static_cast<int>(step.settings.reach) + 1;
  const int fall = step.detour != nullptr ? static_cast<int>(step.settings.fall) + 1 : 0;
  // Where the sides join, whole rows are worked on, and a spin only slides along them.
  const bool spins = step.spin != Spin{} && !step.settings.wrap;
  reachable_ = step.airflow->fuelled;
  for (int y = spins ? -reach - 1 : 0; y < size_.height + (spins ? fall + 1 : 0); ++y) {
    Columns hot;
    for (int row = std::max(0, y - fall); row < std::min(y + reach + 1, size_.height); ++row) hot = hot | now_.hot[row];
    if (hot.empty()) continue;
    hot = step.settings.wrap ? Columns{0, size_.width} : Columns{hot.begin - reach, hot.end + reach};
    if (spins) {
      reach_by_spin(step.spin, y, hot);
    } else {
      reachable_[y] = reachable_[y] | hot;
    }
  }
  const auto whole_vectors = [](int cells) { return std::max(0, cells) / widest_vector * widest_vector; };
  for (Columns& columns : reachable_) {
    if (columns.empty()) continue;
    columns = {whole_vectors(columns.begin), std::min(whole_vectors(columns.end + widest_vector - 1), size_.width)};
  }
}

HeatBuffer::Tops HeatBuffer::even_bands(int count) const {
  const int total = cells_in(reachable_);
  Tops tops{};
  for (int band = 1, y = 0, above = 0; band < count; tops[band++] = y) {
    while (above < total / count * band) above += reachable_[y++].count();
  }
  tops[count] = size_.height;
  return tops;
}

void HeatBuffer::begin_sweep(const FlowStep& step, int top, Sweep& sweep) const {
  sweep.stream.start(step.seconds, step.slide, reachable_);
  sweep.chill.start(step.seconds, step.slide, reachable_);
  sweep.stream_rows = {nullptr, sweep.stream.row(top - 1) + 1, sweep.stream.row(top) + 1};
}

kernels::Air HeatBuffer::air_of_row(const FlowStep& step, int y, Sweep& sweep) const {
  const Airflow& airflow = *step.airflow;
  auto& stream = sweep.stream_rows;
  stream = {stream[1], stream[2], sweep.stream.row(y + 1) + 1};
  return {stream[0],
          stream[1],
          stream[2],
          airflow.swirl[y],
          airflow.rise[y],
          airflow.inflow[y],
          airflow.cooling[y],
          airflow.unevenness[y],
          airflow.source[y],
          reachable_[y].empty() ? nullptr : sweep.chill.row(y),
          y + 2 < size_.height ? 2 * airflow.rise.stride() : 0,
          step.spin != Spin{} ? std::optional{step.spin.drift_into(y)} : std::nullopt,
          step.detour != nullptr ? std::optional{step.detour->row(y)} : std::nullopt};
}

void HeatBuffer::step_rows(const FlowStep& step, int top, int bottom, Sweep& sweep) {
  for (int y = top; y < bottom; ++y) {
    const kernels::Air air = air_of_row(step, y, sweep);
    kernels::Heat* out = next_.heat[y];
    Columns& hot = next_.hot[y];
    std::fill_n(out + hot.begin, hot.count(), 0);
    hot = reachable_[y].empty() ? Columns{} : kernels::advect_row(now_.heat, y, air, step.settings, reachable_[y], out);
    finish_row(out);
  }
}

void HeatBuffer::finish_row(kernels::Heat* row) const {
  row[size_.width] = row[size_.width + 1] = 0;
  if (wraps_) extend_row(row, size_.width, 2, true);
}

void HeatBuffer::step_together(std::span<HeatBuffer> buffers, const FlowStep& step, const Threads* threads) {
  constexpr int cells_in_cache = 16384;
  const int bands = threads != nullptr ? std::min(threads->count(), most_bands) : 1;
  for (HeatBuffer& buffer : buffers) {
    while (std::ssize(buffer.sweeps_) < bands) buffer.sweeps_.push_back(buffer.sweeps_.front());
    buffer.find_reachable(step);
  }
  const Tops tops = buffers.front().even_bands(bands);
  const int rows = std::max(1, cells_in_cache / buffers.front().size_.width);
  const auto step_band = [&](int band) {
    for (HeatBuffer& buffer : buffers) buffer.begin_sweep(step, tops[band], buffer.sweeps_[band]);
    for (int y = tops[band]; y < tops[band + 1]; y += rows) {
      for (HeatBuffer& buffer : buffers)
        buffer.step_rows(step, y, std::min(y + rows, tops[band + 1]), buffer.sweeps_[band]);
    }
  };
  threads != nullptr ? threads->for_each(bands, std::cref(step_band)) : step_band(0);
  for (HeatBuffer& buffer : buffers) std::swap(buffer.now_, buffer.next_);
}

Stepper::Snapshot HeatBuffer::snapshot_of(std::span<const HeatBuffer> buffers) {
  Stepper::Snapshot snapshot;
  for (const HeatBuffer& buffer : buffers)
    snapshot.hot.insert(snapshot.hot.end(), buffer.now_.hot.begin(), buffer.now_.hot.end());
  snapshot.heat.reserve(cells_in(snapshot.hot));
  for (const HeatBuffer& buffer : buffers) {
    const auto& [heat, hot] = buffer.now_;
    for (int y = 0; y < buffer.size_.height; ++y)
      snapshot.heat.insert(snapshot.heat.end(), heat[y] + hot[y].begin, heat[y] + hot[y].end);
  }
  return snapshot;
}

void HeatBuffer::restore(std::span<HeatBuffer> buffers, const Stepper::Snapshot& snapshot) {
  auto columns = snapshot.hot.begin();
  auto cells = snapshot.heat.begin();
  for (HeatBuffer& buffer : buffers) {
    auto& [heat, hot] = buffer.now_;
    for (int y = 0; y < buffer.size_.height; cells += hot[y++].count()) {
      std::fill_n(heat[y] + hot[y].begin, hot[y].count(), 0);
      hot[y] = *columns++;
      std::copy_n(cells, hot[y].count(), heat[y] + hot[y].begin);
      buffer.finish_row(heat[y]);
    }
  }
}

void HeatBuffer::add_motion(const FlowStep& step, MeanMotion& mean) {
  // Cold air counts a little, so that the motion goes on past the flames' edges.
  constexpr float cold = 0.01F * kernels::full_heat;
  std::fill(reachable_.begin(), reachable_.end(), Columns{0, size_.width});
  float* right = mean.rows[0];
  float* up = mean.rows[1];
  begin_sweep(step, 0, sweeps_.front());
  for (int y = 0; y < size_.height; ++y) {
    kernels::motion_of_row(air_of_row(step, y, sweeps_.front()), step.settings, reachable_[y], right, up);
    for (int x = 0; x < size_.width; ++x) {
      const float weight = cold + static_cast<float>(now_.heat[y][x]);
      const float share = weight / (mean.weight[y][x] += weight);
      mean.right[y][x] = mix(mean.right[y][x], right[x], share);
      mean.down[y][x] = mix(mean.down[y][x], -up[x], share);
    }
  }
}

void HeatBuffer::read(Plane<float>& heat, std::span<Columns> filled) const {
  assert(heat.size() == size_);
  for (int y = 0; y < size_.height; ++y) {
    std::fill_n(heat[y] + filled[y].begin, filled[y].count(), 0.0F);
    const kernels::Heat* from = now_.heat[y];
    const Columns hot = filled[y] = now_.hot[y];
    std::transform(from + hot.begin, from + hot.end, heat[y] + hot.begin,
                   [](kernels::Heat cell) { return static_cast<float>(cell) * (1 / kernels::full_heat); });
  }
}

void HeatBuffer::shine_on(Plane<float>& light, const kernels::Shine& shine, const Airflow& airflow) const {
  assert(light.size() == size_);
  for (int y = 0; y < size_.height; ++y)
    kernels::add_shine(now_.heat[y], shine, airflow.brightness[y], light[y], now_.hot[y]);
}

}  // namespace brazier
