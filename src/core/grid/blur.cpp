#include "core/grid/blur.h"

#include <cassert>
#include <cmath>
#include <numeric>

#include "core/kernels/resample.h"

namespace brazier {

Blur::Blur(Size size, double radius, bool wrap)
    : reach_{static_cast<int>(radius)},
      wrap_{wrap},
      padded_row_{size.width + 2 * reach_, 1},
      across_{size},
      filled_(size.height) {
  narrow_to(radius);
}

void Blur::narrow_to(double radius) {
  reach_ = static_cast<int>(radius);
  weights_.clear();
  for (int offset = -reach_; offset <= reach_; ++offset) {
    const double bell = offset == 0 ? 1 : 1 - offset * (offset / (radius * radius));
    weights_.push_back(static_cast<float>(bell * bell * bell));
  }
  const float total = std::accumulate(weights_.begin(), weights_.end(), 0.0F);
  for (float& weight : weights_) weight /= total;
  rows_.resize(weights_.size());
}

/// Most of a fire's canvas is 0, and only what the rest can reach is worked on.
void Blur::apply(const Plane<float>& from, Plane<float>& to) {
  assert(from.size() == across_.size());
  constexpr int block = Plane<float>::block;
  const auto [width, height] = from.size();
  float* row = padded_row_[0] + reach_;
  std::iota(rows_.begin(), rows_.end(), padded_row_[0]);
  for (int y = 0; y < height; ++y) {
    Columns& filled = filled_[y];
    std::fill_n(across_[y] + filled.begin, filled.count(), 0.0F);
    const Columns given = kernels::columns_not_zero(from[y], width);
    filled = {};
    if (given.empty()) continue;
    filled = wrap_ ? Columns{0, width}
                   : Columns{std::max(0, given.begin - reach_) / block * block, std::min(width, given.end + reach_)};
    std::copy_n(from[y], width, row);
    if (wrap_) extend_row(row, width, reach_, true);
    kernels::weighted_sum(rows_, weights_, 0, across_[y], filled);
  }
  to.resize(width, height);
  for (int y = 0; y < height; ++y) {
    const int top = std::max(0, y - reach_);
    const int count = std::min(height, y + reach_ + 1) - top;
    Columns reached;
    for (int i = 0; i < count; ++i) {
      rows_[i] = across_[top + i];
      reached = reached | filled_[top + i];
    }
    std::fill_n(to[y], reached.begin, 0.0F);
    std::fill(to[y] + reached.end, to[y] + width, 0.0F);
    kernels::weighted_sum(std::span{rows_}.first(count), std::span{weights_}.subspan(top - y + reach_), 0, to[y],
                          reached);
  }
}

}  // namespace brazier
