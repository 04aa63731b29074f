#include "core/engines/volume/source.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"
#include "core/kernels/combust.h"

namespace brazier::volume {
namespace {

/// In the air's cells. Thinner fuel would hardly warm the air.
constexpr float thinnest = 1.5F;
/// Fuel thins out over this many cells towards its edges, where the patches then leave it ragged.
constexpr float softness = 4;
constexpr float sharpness_in_depth = 0.8F;
/// In the fuel's own cells. Without it, the flames of a drawn letter would stay hidden behind it.
constexpr int overhang = 6;

constexpr NoiseTile::Shape patches_of_flames{.spacing = {2.4, 3.5}, .roughness = 0.6};
constexpr NoiseTile::Shape patches_of_blast{.spacing = {2, 2}, .roughness = 0.8};

}  // namespace

RoundedFuel::RoundedFuel(const Domain& domain, double depth)
    : thickest_{std::max(thinnest, static_cast<float>(depth / 2 * domain.cells_per_height[0]))},
      cells_per_height_{domain.cells_per_height},
      amount_{domain.shown(times)},
      thickness_{domain.shown(times)} {}

void RoundedFuel::set(const Plane<float>& fuel) {
  assert(fuel.size() == amount_.size());
  outline_ = box_where(fuel.size(), [&](int x, int y) { return fuel[y][x] > 0; });
  bounds_ = outline_.empty() ? Box{}
                             : Box{outline_.left - overhang, outline_.top - overhang, outline_.right + overhang,
                                   outline_.bottom + overhang}
                                   .within(Box::whole(fuel.size()));
  find_hub(fuel);
  grow(fuel);
  thickness_.fill(0);
  for (int y = bounds_.top; y < bounds_.bottom; ++y) round_row(y);
  for (int y = bounds_.top; y < bounds_.bottom; ++y) soften(amount_[y], 1, amount_.width());
  for (int x = bounds_.left; x < bounds_.right; ++x) soften(amount_[0] + x, amount_.stride(), amount_.height());
}

/// By weight, so that a few stray sparks hardly move it.
void RoundedFuel::find_hub(const Plane<float>& fuel) {
  double weight = 0;
  Pair sum{};
  Pair squares{};
  for (int y = outline_.top; y < outline_.bottom; ++y) {
    for (int x = outline_.left; x < outline_.right; ++x) {
      const Pair place{(x + 0.5) / times, (y + 0.5) / times};
      weight += fuel[y][x];
      for (std::size_t axis = 0; axis < 2; ++axis) {
        sum[axis] += fuel[y][x] * place[axis];
        squares[axis] += fuel[y][x] * place[axis] * place[axis];
      }
    }
  }
  if (weight == 0) return;
  hub_.centre = {sum[0] / weight, sum[1] / weight};
  const auto variance = [&](std::size_t axis) {
    const double cells = std::max(0.0, squares[axis] / weight - hub_.centre[axis] * hub_.centre[axis]);
    return cells / (cells_per_height_[axis] * cells_per_height_[axis]);
  };
  hub_.radius = std::sqrt(variance(0) + variance(1));
}

/// By a cross, which leaves round fuel rounder than a square would.
void RoundedFuel::grow(const Plane<float>& fuel) {
  amount_.fill(0);
  for (int y = outline_.top; y < outline_.bottom; ++y) {
    for (int x = bounds_.left; x < bounds_.right; ++x) {
      const float* widest =
          std::max_element(fuel[y] + std::max(0, x - overhang), fuel[y] + std::min(fuel.width(), x + overhang + 1));
      amount_[y][x] = std::max(amount_[y][x], *widest);
    }
    for (int row = std::max(0, y - overhang); row < std::min(fuel.height(), y + overhang + 1); ++row) {
      for (int x = outline_.left; x < outline_.right; ++x) amount_[row][x] = std::max(amount_[row][x], fuel[y][x]);
    }
  }
}

void RoundedFuel::soften(float* cells, std::ptrdiff_t stride, int count) const {
  for (int begin = 0; begin < count; ++begin) {
    int end = begin;
    while (end < count && cells[end * stride] > 0) ++end;
    const float ramp = std::min(softness * times, static_cast<float>(end - begin) / 2);
    for (int i = begin; i < end; ++i) {
      const int inside = std::min(begin == 0 ? count : i - begin, end == count ? count : end - 1 - i);
      const float share = std::min(1.0F, (static_cast<float>(inside) + 1) / ramp);
      cells[i * stride] *= share * (2 - share);
    }
    begin = end;
  }
}

void RoundedFuel::round_row(int y) {
  const int width = amount_.width();
  const float* row = amount_[y];
  for (int begin = bounds_.left; begin < bounds_.right; ++begin) {
    int end = begin;
    while (end < width && row[end] > 0) ++end;
    // Fuel that meets an edge of the canvas goes on beyond it.
    const auto left = static_cast<float>(begin == 0 ? -width : begin);
    const auto right = static_cast<float>(end == width ? 2 * width : end);
    for (int x = begin; x < end; ++x) {
      const float middle = static_cast<float>(x) + 0.5F;
      thickness_[y][x] = std::clamp(std::sqrt((middle - left) * (right - middle)) / times, thinnest, thickest_);
    }
    begin = end;
  }
}

FuelBed::FuelBed(const Domain& domain, int times)
    : times_{times},
      slices_{domain.slices_for(times)},
      size_{domain.grid(times)},
      amount_{size_.y, size_.x},
      thickness_{size_.y, size_.x},
      blocks_(size_.x) {}

/// The fuel in the cell `x`, `y` of the grid. A grid that is finer than the fuel reads between its cells, whose steps
/// would otherwise show as lines in the foot of the flames.
FuelBed::Sample FuelBed::sample(const RoundedFuel& fuel, int x, int y) const {
  const int last_row = fuel.amount().height() - 1;
  if (times_ > RoundedFuel::times) {
    const auto place = [&](int cell) {
      return (static_cast<float>(cell) + 0.5F) * RoundedFuel::times / static_cast<float>(times_) - 0.5F;
    };
    return {value_between_cells(fuel.amount(), place(x), place(y)),
            value_between_cells(fuel.thickness(), place(x), place(y))};
  }
  const Columns across = covered_by(x);
  const Columns down = covered_by(y);
  Sample sum;
  for (int row = down.begin; row < down.end; ++row) {
    for (int column = across.begin; column < across.end; ++column) {
      sum.amount += fuel.amount()[std::min(row, last_row)][column];
      sum.thickness = std::max(sum.thickness, fuel.thickness()[std::min(row, last_row)][column]);
    }
  }
  return {sum.amount / static_cast<float>(across.count() * down.count()), sum.thickness};
}

Columns FuelBed::covered_by(int cell) const {
  return {cell * RoundedFuel::times / times_, ((cell + 1) * RoundedFuel::times + times_ - 1) / times_};
}

void FuelBed::set(const RoundedFuel& fuel) {
  const Box bounds = fuel.bounds();
  const int last_row = fuel.amount().height() - 1;
  const int top = bounds.top * times_ / RoundedFuel::times;
  const int bottom =
      bounds.bottom > last_row ? size_.y : std::min(size_.y, bounds.bottom * times_ / RoundedFuel::times + 1);
  thickest_ = 0;
  for (int x = 0; x < size_.x; ++x) {
    const Columns old = kernels::cells_of(blocks_[x]);
    std::fill(amount_[x] + old.begin, amount_[x] + old.end, 0.0F);
    blocks_[x] = 0;
    const Columns across = covered_by(x);
    if (across.end <= bounds.left || across.begin >= bounds.right) continue;
    for (int y = top; y < bottom; ++y) {
      const auto [amount, thickness] = sample(fuel, x, y);
      amount_[x][y] = amount;
      thickness_[x][y] = thickness;
      thickest_ = std::max(thickest_, thickness);
      if (amount > 0) blocks_[x] |= kernels::block_of(y);
    }
  }
}

void FuelBed::lay(int z, SparseVoxels& slice) const {
  slice.clear();
  const float depth = std::abs(static_cast<float>(2 * z + 1 - size_.z)) / static_cast<float>(2 * slices_);
  for (int x = 0; x < size_.x && depth < thickest_; ++x) {
    if (blocks_[x] == 0) continue;
    slice.live(x, 0) =
        kernels::lay_fuel({amount_[x], thickness_[x], depth, sharpness_in_depth}, blocks_[x], slice.column(x, 0));
  }
}

Source::Source(const VolumeKeys& keys, const Domain& domain, int times, Hash seed)
    : is_fine_{times > 1},
      bed_{domain, times},
      noise_{domain, times, keys.blasts() ? patches_of_blast : patches_of_flames, hash(seed, 0)} {
  if (keys.blasts()) blast_.emplace(keys, domain, times, hash(seed, 1));
}

void Source::set(const RoundedFuel& fuel) {
  bed_.set(fuel);
  if (blast_) blast_->set(fuel);
}

void Source::begin_step(const Conditions& now, const Obstacles& obstacles) {
  if (blast_) blast_->move_to(now.age, now.beats, obstacles);
}

void Source::lay(int z, const Conditions& now, SparseVoxels& slice) const {
  assert(slice.size().z == 1);
  if (!now.has_fuel) return slice.clear();
  bed_.lay(z, slice);
  if (blast_) blast_->lay(z, slice);
  // Patches stand still, and would boil on lumps that fly through them.
  const double slowness = blast_ && is_fine_ ? smoothstep(now.age / 0.1) : 1;
  const NoiseTile::View noise = noise_.view(now.patch_time, z, 0, slowness * now.patchiness);
  for (int x = 0; x < slice.size().x; ++x) {
    if (slice.live(x, 0) != 0) kernels::roughen(now.patches, noise.column(x), slice.live(x, 0), slice.column(x, 0));
  }
}

}  // namespace brazier::volume
