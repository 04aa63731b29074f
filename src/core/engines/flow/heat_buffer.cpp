#include "core/engines/flow/heat_buffer.h"

#include <cassert>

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
      stream_{eddies(keys, space), space, 2, 1, stage.clock, seed},
      chill_{chills(keys, space), space, 0, chill_deviation, stage.clock, ~seed},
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

void HeatBuffer::for_each_row(const FlowStep& step, const auto& visit) {
  const Airflow& airflow = *step.airflow;
  const bool spins = step.spin != Spin{};
  stream_.start(step.seconds, step.slide, reachable_);
  chill_.start(step.seconds, step.slide, reachable_);
  std::array<const float*, 3> stream{nullptr, stream_.row(-1) + 1, stream_.row(0) + 1};
  for (int y = 0; y < size_.height; ++y) {
    stream = {stream[1], stream[2], stream_.row(y + 1) + 1};
    visit(y, kernels::Air{stream[0], stream[1], stream[2], airflow.swirl[y], airflow.rise[y], airflow.inflow[y],
                          airflow.cooling[y], airflow.unevenness[y], airflow.source[y],
                          reachable_[y].empty() ? nullptr : chill_.row(y),
                          y + 2 < size_.height ? 2 * airflow.rise.stride() : 0,
                          spins ? std::optional{step.spin.drift_into(y)} : std::nullopt,
                          step.detour != nullptr ? std::optional{step.detour->row(y)} : std::nullopt});
  }
}

void HeatBuffer::step(const FlowStep& step) {
  find_reachable(step);
  for_each_row(step, [&](int y, const kernels::Air& air) {
    kernels::Heat* out = next_.heat[y];
    Columns& hot = next_.hot[y];
    if (!hot.empty()) std::fill_n(out + hot.begin, hot.count(), 0);
    hot = reachable_[y].empty() ? Columns{} : kernels::advect_row(now_.heat, y, air, step.settings, reachable_[y], out);
    out[size_.width] = out[size_.width + 1] = 0;
    if (step.settings.wrap) extend_row(out, size_.width, 2, true);
  });
  std::swap(now_, next_);
}

void HeatBuffer::add_motion(const FlowStep& step, MeanMotion& mean) {
  // Cold air counts a little, so that the motion goes on past the flames' edges.
  constexpr float cold = 0.01F * kernels::full_heat;
  std::fill(reachable_.begin(), reachable_.end(), Columns{0, size_.width});
  float* right = mean.rows[0];
  float* up = mean.rows[1];
  for_each_row(step, [&](int y, const kernels::Air& air) {
    kernels::motion_of_row(air, step.settings, reachable_[y], right, up);
    for (int x = 0; x < size_.width; ++x) {
      const float weight = cold + static_cast<float>(now_.heat[y][x]);
      const float share = weight / (mean.weight[y][x] += weight);
      mean.right[y][x] = mix(mean.right[y][x], right[x], share);
      mean.down[y][x] = mix(mean.down[y][x], -up[x], share);
    }
  });
}

void HeatBuffer::read(Plane<float>& heat) const {
  heat.resize(size_.width, size_.height);
  heat.fill(0);
  for (int y = 0; y < size_.height; ++y) {
    const kernels::Heat* from = now_.heat[y];
    const Columns hot = now_.hot[y];
    if (hot.empty()) continue;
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
