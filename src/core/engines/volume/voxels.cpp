#include "core/engines/volume/voxels.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cassert>
#include <climits>
#include <new>

#include "core/kernels/carry.h"

namespace brazier::volume {

using kernels::block_cells;
using kernels::first_cell;

Voxels::Voxels(Extent size)
    : size_{size},
      stride_{std::ptrdiff_t{size.y + 2 + block_cells - 1} / block_cells * block_cells},
      slice_stride_{(size.x + 2) * stride_} {
  assert(size.x > 0 && size.y > 0 && size.z > 0);
  constexpr std::size_t cache_line = 64;
  // Kernels read a little past both ends.
  constexpr std::ptrdiff_t slack = 64;
  const std::size_t bytes = sizeof(float) * ((size.z + 2) * slice_stride_ + 2 * slack);
  std::size_t room = bytes + cache_line;
  memory_.reset(std::calloc(room, 1));
  if (!memory_) throw std::bad_alloc{};
  void* start = memory_.get();
  origin_ = static_cast<float*>(std::align(cache_line, bytes, start, room)) + slack + slice_stride_ + stride_;
}

void Voxels::border_with_zero(int z, bool wrap) {
  for (int x = 0; x < size_.x; ++x) std::fill(column(x, z) + size_.y, column(x + 1, z), 0.0F);
  if (!wrap) return;
  std::copy_n(column(size_.x - 1, z), size_.y, column(-1, z));
  std::copy_n(column(0, z), size_.y, column(size_.x, z));
}

void Voxels::border_with_nearest(int z, bool wrap) {
  for (int x = 0; x < size_.x; ++x) {
    float* cells = column(x, z);
    cells[-1] = cells[0];
    std::fill(cells + size_.y, cells + stride_ - 1, cells[size_.y - 1]);
  }
  column(size_.x, z)[-1] = 0;
  std::copy_n(column(wrap ? size_.x - 1 : 0, z), size_.y, column(-1, z));
  std::copy_n(column(wrap ? 0 : size_.x - 1, z), size_.y, column(size_.x, z));
  if (z == 0) std::copy_n(column(0, z), slice().count, column(0, -1));
  if (z == size_.z - 1) std::copy_n(column(0, z), slice().count, column(0, size_.z));
}

void SparseVoxels::clear_blocks(int x, int z, Blocks blocks) {
  live(x, z) &= ~blocks;
  for (; blocks != 0; blocks &= blocks - 1) std::fill_n(column(x, z) + first_cell(blocks), block_cells, 0.0F);
}

void SparseVoxels::keep_columns(int z, Columns columns) {
  for (int x = 0; x < columns.begin; ++x) keep_only(x, z, 0);
  for (int x = columns.end; x < size().x; ++x) keep_only(x, z, 0);
}

void SparseVoxels::clear() {
  for (int z = 0; z < size().z; ++z) {
    keep_columns(z, {});
    live_columns_[z] = {};
  }
}

void SparseVoxels::pack(Packed& packed) const {
  packed.live = live_;
  std::size_t count = 0;
  for (const Blocks blocks : live_) count += std::popcount(blocks);
  // With room to spare, so that a live fire that is sought again and again soon stops allocating.
  if (count * block_cells > packed.cells.capacity()) packed.cells.reserve(2 * count * block_cells);
  packed.cells.resize(count * block_cells);
  float* to = packed.cells.data();
  for (int z = 0; z < size().z; ++z) {
    for (int x = 0; x < size().x; ++x) {
      for (Blocks blocks = live(x, z); blocks != 0; blocks &= blocks - 1)
        to = std::copy_n(column(x, z) + first_cell(blocks), block_cells, to);
    }
  }
}

void SparseVoxels::unpack(const Packed& packed) {
  clear();
  live_ = packed.live;
  const float* from = packed.cells.data();
  for (int z = 0; z < size().z; ++z) {
    find_live_columns(z);
    for (int x = 0; x < size().x; ++x) {
      for (Blocks blocks = live(x, z); blocks != 0; blocks &= blocks - 1, from += block_cells)
        std::copy_n(from, block_cells, column(x, z) + first_cell(blocks));
    }
  }
}

SplineTaps::SplineTaps(int index, double scale) {
  const double place = (index + 0.5) / scale;
  middle = static_cast<int>(place);
  const auto t = static_cast<float>(place - middle);
  weights = {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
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

Magnifier::Magnifier(const Magnification& magnification)
    : magnification_{&magnification}, short_{magnification.from.y, ring}, tall_{magnification.to.height, ring} {}

void Magnifier::look_at(const Voxels& voxels, int z) {
  SplineTaps alone;
  alone.middle = z;
  alone.weights = {0, 1, 0};
  look_at(voxels, alone);
}

void Magnifier::look_at(const Voxels& voxels, const SplineTaps& z) {
  voxels_ = &voxels;
  z_ = z;
  for (Held& held : held_) held.x = INT_MIN;
}

kernels::Between Magnifier::column(int x, Columns cells) {
  assert(voxels_ != nullptr && cells.begin % block_cells == 0 && cells.end % block_cells == 0);
  const SplineTaps& taps = magnification_->across[x];
  kernels::Between between{{}, taps.weights};
  for (int i = 0; i < 3; ++i) {
    const int source = taps.middle - 1 + i;
    const int slot = source & (ring - 1);
    const Held& held = held_[slot];
    if (held.x != source || cells.begin < held.done.begin || cells.end > held.done.end) hold(source, cells);
    between.columns[i] = tall_[slot];
  }
  return between;
}

/// A ray goes from slice to slice, which lie too far apart in memory for the processor to guess.
void Magnifier::fetch_early(const float* column, Columns cells) const {
  const std::int32_t* first = magnification_->down.first[0];
  for (int y = first[cells.begin]; y < first[cells.end - 1] + kernels::block_cells; y += kernels::block_cells)
    hwy::Prefetch(column + y);
}

void Magnifier::hold(int x, Columns cells) {
  const Extent from = magnification_->from;
  const int slot = x & (ring - 1);
  Held& held = held_[slot];
  if (held.x != x) {
    const int inside = x >= 0 && x < from.x   ? x
                       : magnification_->wrap ? wrapped(x, from.x)
                                              : std::clamp(x, 0, from.x - 1);
    held = {x, voxels_->column(inside, z_.middle), {cells.begin, cells.begin}};
    if (z_.weights[1] < 1) {
      const float* nearer = voxels_->column(inside, std::max(z_.middle - 1, 0));
      const float* further = voxels_->column(inside, std::min(z_.middle + 1, from.z - 1));
      kernels::blend({{nearer, held.source, further}, z_.weights}, kernels::blocks_up_to(from.y), short_[slot]);
      held.source = short_[slot];
    } else {
      fetch_early(voxels_->column(inside, z_.middle + 1), cells);
    }
  }
  for (const Columns missing : {Columns{cells.begin, held.done.begin}, Columns{held.done.end, cells.end}}) {
    if (!missing.empty()) kernels::resample(held.source, magnification_->down, missing, tall_[slot]);
  }
  held.done = {std::min(held.done.begin, cells.begin), std::max(held.done.end, cells.end)};
}

}  // namespace brazier::volume
