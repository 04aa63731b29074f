#include "core/engines/volume/magnifier.h"

#include <algorithm>

#include "core/grid/portable_math.h"
#include "core/kernels/carry.h"

namespace brazier::volume {

SplineTaps::SplineTaps(int index, double scale) {
  const double place = (index + 0.5) / scale;
  middle = static_cast<int>(place);
  weights = quadratic_weights(static_cast<float>(place - middle));
}

Magnification::Magnification(Extent from, int rows, Size to, bool wrap)
    : from{from}, to{to}, wrap{wrap}, down{to.height, 3} {
  for (int x = 0; x < to.width; ++x) across.emplace_back(x, static_cast<double>(to.width) / from.x);
  for (int y = 0; y < to.height; ++y) {
    const SplineTaps taps{y, static_cast<double>(to.height) / rows};
    const int first = std::clamp(taps.middle - 1, 0, from.y - 3);
    std::array<float, 3> weights{};
    for (int i = 0; i < 3; ++i) weights[std::clamp(taps.middle - 1 + i, 0, from.y - 1) - first] += taps.weights[i];
    down.set(y, first, weights);
  }
}

void blend_slices(const Voxels& from, const SplineTaps& depth, Voxels& to, int z) {
  const auto slice = [&](int step) { return from.column(0, std::clamp(depth.middle + step, 0, from.size().z - 1)); };
  kernels::weighted_sum(std::array{slice(-1), slice(0), slice(1)}, depth.weights, 0, to.column(0, z),
                        {0, static_cast<int>(from.slice().count)});
}

Magnifier::Magnifier(const Magnification& magnification, int strip_width) : magnification_{&magnification} {
  const auto [width, height] = magnification.to;
  int most = 0;
  for (int x = 0; x < width; x += strip_width)
    most = std::max(most, magnification.sources_of({x, std::min(width, x + strip_width)}).count());
  sources_.resize(most);
  tall_.resize(std::min(height, kernels::most_column_cells), most);
}

void Magnifier::enlarge(const Voxels& voxels, int z, Columns strip, Blocks blocks, int top) {
  const Columns sources = magnification_->sources_of(strip);
  first_source_ = sources.begin;
  for (int i = 0; i < sources.count(); ++i) sources_[i] = voxels.column(magnification_->inside(sources.begin + i), z);
  // A ray goes from slice to slice, which lie too far apart in memory for the processor to guess.
  kernels::enlarge_down(std::span{sources_}.first(sources.count()), voxels.slice().strides[2], magnification_->down,
                        top, blocks, tall_);
}

}  // namespace brazier::volume
