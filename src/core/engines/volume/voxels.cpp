#include "core/engines/volume/voxels.h"

#include <algorithm>
#include <cassert>
#include <new>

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

void SparseVoxels::keep_columns(int z, Columns columns) {
  for (const Columns outside : {Columns{0, columns.begin}, Columns{columns.end, size().x}}) {
    for (int x = outside.begin; x < outside.end; ++x) {
      if (live(x, z) != 0) set_live(x, z, 0);
    }
  }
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

}  // namespace brazier::volume
