#include "core/grid/enlarger.h"

#include <cmath>

namespace brazier {

Enlarger::Enlarger(Size from, Size to, bool wrap)
    : from_{from}, to_{to}, wrap_{wrap}, across_{to.width, 4}, narrow_{from.width, 1}, wide_{to.width, 4} {
  for (int x = 0; x < to.width; ++x) {
    const Blend blend = blend_at(x, from.width, to.width);
    across_.set(x, blend.first, blend.weights);
  }
  for (int y = 0; y < to.height && from != to; ++y) down_.push_back(blend_at(y, from.height, to.height));
}

Enlarger::Blend Enlarger::blend_at(int index, int from, int to) {
  const double position = (index + 0.5) * from / to - 0.5;
  const double whole = std::floor(position);
  const auto t = static_cast<float>(position - whole);
  const float u = 1 - t;
  return {static_cast<int>(whole) - 1,
          {-0.5F * t * u * u, 1 + t * t * (1.5F * t - 2.5F), 1 + u * u * (1.5F * u - 2.5F), -0.5F * u * t * t}};
}

/// The columns of the result that some columns of the grid reach, begun on a whole vector.
Columns Enlarger::reached_by(Columns narrow) const {
  if (narrow.empty()) return {};
  if (wrap_) return {0, to_.width};
  const auto wide = [&](int column) {
    return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{column} * to_.width / from_.width, 0, to_.width));
  };
  return {wide(narrow.begin - 2) / 16 * 16, std::min(wide(narrow.end + 2) + 1, to_.width)};
}

void Enlarger::widen(int source, Columns given) {
  float* row = wide_[source % 4];
  Columns& filled = filled_[source % 4];
  std::fill_n(row + filled.begin, filled.count(), 0.0F);
  filled = {};
  held_[source % 4] = source;
  if (given.empty()) return;
  float* narrow = narrow_[0];
  std::fill(narrow, narrow + given.begin, 0.0F);
  std::fill(narrow + given.end, narrow + from_.width, 0.0F);
  const Columns hot = kernels::columns_not_zero(narrow + given.begin, given.count());
  filled = reached_by({given.begin + hot.begin, given.begin + hot.end});
  extend_row(narrow, from_.width, 2, wrap_);
  kernels::resample(narrow, across_, filled, row);
}

void Enlarger::all(const Plane<float>& from, Plane<float>& to) {
  restart();
  to.resize(to_.width, to_.height);
  for (int y = 0; y < to_.height; ++y) row(y, rows_of(from), to[y]);
}

}  // namespace brazier
