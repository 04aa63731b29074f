#include "core/grid/heat_map.h"

#include "core/grid/portable_math.h"
#include "core/kernels/resample.h"
#include "core/kernels/shade.h"

namespace brazier {

void HeatMap::read_row(int y, float* out) const {
  if (is_whole()) {
    kernels::to_unit(cells[y], top, out, cells.width());
  } else {
    kernels::clamp_to_unit(values[y], out, values.width());
  }
}

Columns HeatMap::read_sparse_row(int y, float* out) const {
  if (hot.empty()) {
    read_row(y, out);
    return {0, size().width};
  }
  kernels::clamp_to_unit(values[y] + hot[y].begin, out + hot[y].begin, hot[y].count());
  return hot[y];
}

Columns HeatMap::hot_columns(int y) const {
  const Columns within = hot.empty() ? Columns{0, values.width()} : hot[y];
  const Columns found = kernels::columns_not_zero(values[y] + within.begin, within.count());
  return {within.begin + found.begin, within.begin + found.end};
}

void HeatMap::go_cold(Size size) {
  if (hot.empty() || size != values.size()) {
    values.resize(size.width, size.height);
    values.fill(0);
  } else {
    for (int y = 0; y < size.height; ++y) std::fill_n(values[y] + hot[y].begin, hot[y].count(), 0.0F);
  }
  hot.assign(size.height, {});
}

void HeatMap::dim(float share) {
  transform([&](float heat, int /*x*/, int /*y*/) { return heat * share; });
  for (int y = 0; y < smoke_alpha.height(); ++y) {
    for (int x = 0; x < smoke_alpha.width(); ++x) smoke_alpha[y][x] *= share;
  }
}

void HeatMap::mix_with(const HeatMap& other, float share) {
  transform([&](float heat, int x, int y) { return mix(heat, other.at(x, y), share); });
  for (int y = 0; y < smoke_alpha.height(); ++y) {
    for (int x = 0; x < smoke_alpha.width(); ++x) {
      const float own = smoke_alpha[y][x] * (1 - share);
      const float theirs = other.smoke_alpha[y][x] * share;
      smoke_alpha[y][x] = own + theirs;
      if (theirs > 0) smoke_shade[y][x] = mix(smoke_shade[y][x], other.smoke_shade[y][x], theirs / (own + theirs));
    }
  }
}

}  // namespace brazier
