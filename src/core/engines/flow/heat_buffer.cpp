#include "core/engines/flow/heat_buffer.h"

#include <cassert>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

int stride_for(const FractalNoise::Shape& shape, double spacing) {
  constexpr double rows_in_finest_feature = 4.5;
  const double finest = shape.feature_height / (1 << (shape.octaves - 1));
  return static_cast<int>(std::clamp(finest / spacing / rows_in_finest_feature, 1.0, 6.0));
}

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

FractalNoise::Layout layout_of(const FlameSpace& space, int extra_columns) {
  const double spacing = 1 / space.cells_per_height();
  return {space.size().width + extra_columns, spacing, space.wraps() ? space.size().width * spacing : 0};
}

}  // namespace

CoarseNoise::CoarseNoise(const FractalNoise::Shape& shape, const FractalNoise::Layout& layout, float deviation,
                         const Clock& clock, Hash seed)
    : noise_{shape, layout, clock, seed},
      spacing_{layout.spacing},
      deviation_{deviation},
      stride_{stride_for(shape, layout.spacing)},
      exact_{layout.count, 4},
      blended_{layout.count, 3} {}

void CoarseNoise::start(double seconds, std::span<const Columns> wanted) {
  noise_.set_time(seconds);
  wanted_ = wanted;
  held_.fill(-2);
}

Columns CoarseNoise::wanted_in(int top, int bottom) const {
  Columns columns;
  for (int y = std::max(top, 0); y <= bottom && y < std::ssize(wanted_); ++y) columns = columns | wanted_[y];
  return columns.empty() ? columns : Columns{columns.begin, std::min(columns.end + 2, exact_.width())};
}

const float* CoarseNoise::exact_row(int index) {
  const int slot = (index + 1) % 4;
  float* row = exact_[slot];
  const int y = index * stride_ - 1;
  const int reach = 2 * stride_ + 1;
  if (held_[slot] != index) noise_.row((y + 0.5) * spacing_, deviation_, 0, row, wanted_in(y - reach, y + reach));
  held_[slot] = index;
  return row;
}

const float* CoarseNoise::row(int y) {
  assert(y >= -1 && y <= std::ssize(wanted_));
  float* row = blended_[(y + 1) % 3];
  const Columns columns = wanted_in(y - 1, y + 1);
  if (columns.empty()) return row;
  const int index = (y + 1) / stride_;
  if (stride_ == 1) {
    std::copy_n(exact_row(index) + columns.begin, columns.count(), row + columns.begin);
    return row;
  }
  // A cubic B-spline.
  const float share = static_cast<float>((y + 1) % stride_) / static_cast<float>(stride_);
  const auto inner = [](float t) { return (4 + t * t * (3 * t - 6)) / 6; };
  const auto outer = [](float t) { return t * t * t / 6; };
  kernels::weighted_sum(std::array{exact_row(index - 1), exact_row(index), exact_row(index + 1), exact_row(index + 2)},
                        std::array{outer(1 - share), inner(share), inner(1 - share), outer(share)}, 0, row, columns);
  return row;
}

void MeanMotion::clear(Size size) {
  for (Plane<float>* plane : {&right, &down, &weight}) {
    plane->resize(size.width, size.height);
    plane->fill(0);
  }
  rows.resize(size.width, 2);
}

HeatBuffer::HeatBuffer(const FlowKeys& keys, const FlameSpace& space, const Stage& stage, Hash seed)
    : size_{space.size()},
      stream_{eddies(keys, space), layout_of(space, 2), 1, stage.clock, seed},
      chill_{chills(keys, space), layout_of(space, 0), chill_deviation, stage.clock, ~seed},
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

void HeatBuffer::find_reachable(const Airflow& airflow, const kernels::StepSettings& settings) {
  const int reach = static_cast<int>(settings.reach) + 1;
  for (int y = 0; y < size_.height; ++y) {
    Columns below;
    for (int row = y; row < std::min(y + reach + 1, size_.height); ++row) below = below | now_.hot[row];
    if (!below.empty())
      below = settings.wrap ? Columns{0, size_.width} : Columns{below.begin - reach, below.end + reach};
    const Columns wanted = below | airflow.fuelled[y];
    const auto whole_vectors = [](int cells) { return cells / widest_vector * widest_vector; };
    reachable_[y] = wanted.empty() ? Columns{}
                                   : Columns{whole_vectors(std::max(0, wanted.begin)),
                                             std::min(whole_vectors(wanted.end + widest_vector - 1), size_.width)};
  }
}

void HeatBuffer::for_each_row(double seconds, const Airflow& airflow, const auto& visit) {
  stream_.start(seconds, reachable_);
  chill_.start(seconds, reachable_);
  std::array<const float*, 3> stream{nullptr, stream_.row(-1) + 1, stream_.row(0) + 1};
  for (int y = 0; y < size_.height; ++y) {
    stream = {stream[1], stream[2], stream_.row(y + 1) + 1};
    visit(y, kernels::Air{stream[0], stream[1], stream[2], airflow.swirl[y], airflow.rise[y], airflow.inflow[y],
                          airflow.cooling[y], airflow.unevenness[y], airflow.source[y],
                          reachable_[y].empty() ? nullptr : chill_.row(y)});
  }
}

void HeatBuffer::step(double seconds, const Airflow& airflow, const kernels::StepSettings& settings) {
  find_reachable(airflow, settings);
  for_each_row(seconds, airflow, [&](int y, const kernels::Air& air) {
    kernels::Heat* out = next_.heat[y];
    Columns& hot = next_.hot[y];
    if (!hot.empty()) std::fill_n(out + hot.begin, hot.count(), 0);
    hot = reachable_[y].empty() ? Columns{} : kernels::advect_row(now_.heat, y, air, settings, reachable_[y], out);
    out[size_.width] = out[size_.width + 1] = 0;
    if (settings.wrap) extend_row(out, size_.width, 2, true);
  });
  std::swap(now_, next_);
}

void HeatBuffer::add_motion(double seconds, const Airflow& airflow, const kernels::StepSettings& settings,
                            MeanMotion& mean) {
  // Cold air counts a little, so that the motion goes on past the flames' edges.
  constexpr float cold = 0.01F * kernels::full_heat;
  std::fill(reachable_.begin(), reachable_.end(), Columns{0, size_.width});
  float* right = mean.rows[0];
  float* up = mean.rows[1];
  for_each_row(seconds, airflow, [&](int y, const kernels::Air& air) {
    kernels::motion_of_row(air, settings, reachable_[y], right, up);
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
