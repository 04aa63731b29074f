#include "core/engines/flow/coarse_noise.h"

#include <cassert>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

int stride_for(const FractalNoise::Shape& shape, double spacing) {
  constexpr double rows_in_finest_feature = 4.5;
  const double finest = shape.feature_height / (1 << (shape.octaves - 1));
  return static_cast<int>(std::clamp(finest / spacing / rows_in_finest_feature, 1.0, 6.0));
}

FractalNoise::Layout layout_of(const FlameSpace& space, int extra_columns) {
  const double spacing = 1 / space.cells_per_height();
  return {space.size().width + extra_columns, spacing, space.wraps() ? space.size().width * spacing : 0};
}

/// In the middle of a burst all columns meet, and tongues that went all the way in would meet there like petals. So
/// towards the middle the noise gives way to one with wide, short features, which crowding makes round.
FractalNoise::Shape core_of(FractalNoise::Shape shape) {
  shape.feature_height = 0.9 * shape.feature_width;
  shape.feature_width *= 2.6;
  return shape;
}

// Spreads of the columns: the core's noise has its full strength from the first, and is gone by the last.
constexpr double core_grown = 0.22;
constexpr double core_fading = 0.35;
constexpr double core_gone = 0.95;

}  // namespace

CoarseNoise::CoarseNoise(const FractalNoise::Shape& shape, const FlameSpace& space, int extra_columns, float deviation,
                         const Clock& clock, Hash seed)
    : space_{&space},
      noise_{shape, layout_of(space, extra_columns), clock, seed},
      spacing_{1 / space.cells_per_height()},
      deviation_{deviation},
      stride_{stride_for(shape, spacing_)},
      exact_{space.size().width + extra_columns, 5},
      blended_{exact_.width(), 3} {
  if (space.spread_at(space.size().height) < core_fading) {
    core_.emplace(core_of(shape), layout_of(space, extra_columns), clock, hash(seed, 'C'));
    stride_ = std::min(stride_, stride_for(core_of(shape), spacing_));
  }
  // A cubic B-spline.
  const auto inner = [](float t) { return (4 + t * t * (3 * t - 6)) / 6; };
  const auto outer = [](float t) { return t * t * t / 6; };
  for (int row = 0; row < stride_; ++row) {
    const float share = static_cast<float>(row) / static_cast<float>(stride_);
    blends_.push_back({outer(1 - share), inner(share), inner(1 - share), outer(share)});
  }
}

void CoarseNoise::start(double seconds, FractalNoise::Slide slide, std::span<const Columns> wanted) {
  wanted_ = wanted;
  const Columns window = wanted_in(0, static_cast<int>(wanted.size()));
  noise_.set_time(seconds, window, slide);
  if (core_) core_->set_time(seconds, window, slide);
  held_.fill(-2);
}

void CoarseNoise::write_row(int y, Columns columns, float* row) {
  if (columns.empty()) return;
  const double place = (y + 0.5) * spacing_;
  const double spread = core_ ? space_->spread_at(y) : 1;
  if (spread >= core_gone) return noise_.row(place, deviation_, 0, row, columns);
  // Weights whose squares add up to 1 keep the contrast steady.
  const double own = smoothstep((spread - core_fading) / (core_gone - core_fading));
  const double core = std::sqrt(1 - own * own) * smoothstep(spread / core_grown);
  core_->row(place, static_cast<float>(core * deviation_), 0, row, columns);
  if (own == 0) return;
  noise_.row(place, deviation_, 0, exact_[4], columns);
  kernels::weighted_sum(std::array<const float*, 2>{row, exact_[4]}, std::array{1.0F, static_cast<float>(own)}, 0, row,
                        columns);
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
  if (held_[slot] != index) write_row(y, wanted_in(y - reach, y + reach), row);
  held_[slot] = index;
  return row;
}

const float* CoarseNoise::row(int y) {
  assert(y >= -1 && y <= std::ssize(wanted_));
  float* row = blended_[(y + 1) % 3];
  const Columns columns = wanted_in(y - 1, y + 1);
  if (columns.empty()) return row;
  if (stride_ == 1) {
    write_row(y, columns, row);
    return row;
  }
  const int index = (y + 1) / stride_;
  kernels::weighted_sum(std::array{exact_row(index - 1), exact_row(index), exact_row(index + 1), exact_row(index + 2)},
                        blends_[y + 1 - index * stride_], 0, row, columns);
  return row;
}

}  // namespace brazier
