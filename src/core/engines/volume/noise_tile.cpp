#include "core/engines/volume/noise_tile.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "core/engines/volume/magnifier.h"
#include "core/grid/portable_math.h"
#include "core/kernels/carry.h"

namespace brazier::volume {
namespace {

/// Random values along the tile's height and depth.
constexpr int tile_values = 12;
/// Even draws from -1 to 1 have this deviation once a quadratic B-spline has smoothed them three ways.
constexpr double smoothed_deviation = 0.2355;

/// Cell `index` of a line of `cells` that is enlarged from `values` columns, round which it wraps.
kernels::Between between_values(int index, int cells, int values, const auto& column_at) {
  const SplineTaps taps{index, static_cast<double>(cells) / values};
  return {{column_at(wrapped(taps.middle - 1, values)), column_at(taps.middle), column_at((taps.middle + 1) % values)},
          taps.weights};
}

int width_of_tile(const Domain& domain, int least) {
  int width = std::min(least, domain.air.x);
  while (domain.tile && domain.air.x % width != 0) ++width;
  return width;
}

}  // namespace

NoiseTile::NoiseTile(const Domain& domain, int times, const Shape& shape, Hash seed)
    : times_{times, times, domain.slices_for(times)},
      period_{width_of_tile(domain, shape.least_width) * times,
              static_cast<int>(std::ceil(tile_values * shape.spacing[1])) * times,
              static_cast<int>(std::ceil(tile_values * shape.spacing[0])) * times_.z},
      across_(period_.x),
      down_(period_.y),
      cells_{{period_.x + strip_columns - 1, period_.y + kernels::block_cells, period_.z}} {
  const int columns = std::max(1, static_cast<int>(std::lround(period_.x / (times * shape.spacing[0]))));
  const double strength = 1 / std::sqrt(1 + shape.roughness * shape.roughness);
  add_octave(columns, tile_values, strength, hash(seed, 0));
  if (shape.roughness > 0) add_octave(5 * columns / 2, 5 * tile_values / 2, shape.roughness * strength, hash(seed, 1));
}

void NoiseTile::add_octave(int columns, int values, double strength, Hash seed) {
  const int rows = cells_.size().y;
  Voxels tall{{columns, rows, values}};
  std::vector<SplineTaps> taps;
  taps.reserve(rows);
  for (int y = 0; y < rows; ++y) taps.emplace_back(y % period_.y, static_cast<double>(period_.y) / values);
  std::vector<float> draws(values + 2);
  for (int z = 0; z < values; ++z) {
    for (int x = 0; x < columns; ++x) {
      for (int y = 0; y < values + 2; ++y)
        draws[y] = static_cast<float>(uniform_signed(hash(seed, x, y % values, z)) * strength / smoothed_deviation);
      std::transform(taps.begin(), taps.end(), tall.column(x, z), [&](const SplineTaps& at) {
        return std::inner_product(at.weights.begin(), at.weights.end(), &draws[at.middle], 0.0F);
      });
    }
  }
  const Blocks blocks = kernels::blocks_up_to(rows);
  Plane<float> octave{rows, 1};
  Voxels slice{{columns, rows, 1}};
  for (int z = 0; z < period_.z; ++z) {
    for (int x = 0; x < columns; ++x) {
      const auto column_at = [&](int at) { return tall.column(x, at); };
      kernels::blend(between_values(z, period_.z, values, column_at), blocks, slice.column(x, 0));
    }
    for (int x = 0; x < cells_.size().x; ++x) {
      const auto column_at = [&](int at) { return slice.column(at, 0); };
      kernels::blend(between_values(x % period_.x, period_.x, columns, column_at), blocks, octave[0]);
      float* column = cells_.column(x, z);
      kernels::blend({{column, octave[0], column}, {1, 1, 0}}, blocks, column);
    }
  }
}

NoiseTile::View NoiseTile::view(const NoiseTime& time, int z, int channel, double deviation) const {
  View view;
  view.tile_ = this;
  // The squares of these add up to 1, so the noise is never calmer between two views.
  view.weights_ = {static_cast<float>(deviation * cosine_of_turns(time.share / 4)),
                   static_cast<float>(deviation * sine_of_turns(time.share / 4))};
  for (int i = 0; i < 2; ++i) {
    const auto offset = [&](int axis, int period, int times, double moved) {
      const int start = times * static_cast<int>(below(hash(time.views[i], channel, axis), period / times));
      return wrapped(start - static_cast<int>(std::lround(moved * times)), period);
    };
    const double age = time.share - i;
    view.offsets_[i] = {offset(0, period_.x, times_.x, age * time.travel[0]),
                        offset(1, period_.y, times_.y, age * time.travel[1]),
                        (z + offset(2, period_.z, times_.z, 0)) % period_.z};
  }
  return view;
}

}  // namespace brazier::volume
