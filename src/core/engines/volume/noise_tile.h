#pragma once

#include <array>
#include <climits>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/hash.h"

namespace brazier::volume {

/// Noise that changes is one view of a tile giving way to the next, while both drift along with the flames.
struct NoiseTime {
  std::array<Hash, 2> views{};
  double share = 0;  ///< of the way from the first to the second
  Pair travel{};     ///< how far a view drifts in that time, in the air's cells
};

/// A block of smooth noise that repeats each way, with a deviation of about 1. A whole number of them span the
/// domain, so its edges can join.
class NoiseTile {
 public:
  /// One slice of the noise, at one time.
  class View {
   public:
    [[nodiscard]] kernels::NoiseColumn column(int x) const;

   private:
    friend NoiseTile;
    const NoiseTile* tile_ = nullptr;
    std::array<Extent, 2> offsets_{};
    std::array<float, 2> weights_{};
  };

  /// Lengths are in the air's cells.
  struct Shape {
    Pair spacing;               ///< of its random values: across, then down
    double roughness = 0;       ///< the strength of a second octave
    int least_width = INT_MAX;  ///< a narrow tile stays in the cache, and a wide one shows no pattern
  };

  /// `times` is as in Domain::grid(), and only changes how finely the same noise is sampled.
  NoiseTile(const Domain& domain, int times, const Shape& shape, Hash seed);

  /// Each `channel` is another noise.
  [[nodiscard]] View view(const NoiseTime& time, int z, int channel, double deviation) const;

 private:
  void add_octave(int columns, int values, double strength, Hash seed);

  Extent times_;
  Extent period_;
  kernels::Period across_;
  kernels::Period down_;
  Voxels cells_;  ///< goes on for a strip and a block past its period
};

inline kernels::NoiseColumn NoiseTile::View::column(int x) const {
  kernels::NoiseColumn column{{}, {}, weights_, tile_->down_, tile_->cells_.stride()};
  for (std::size_t i = 0; i < offsets_.size(); ++i) {
    column.columns[i] = tile_->cells_.column(static_cast<int>(tile_->across_.wrap(x + offsets_[i].x)), offsets_[i].z);
    column.starts[i] = static_cast<unsigned>(offsets_[i].y);
  }
  return column;
}

}  // namespace brazier::volume
