#pragma once

// Boxes of cells: how they are stored, and shared out among threads.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdlib>
#include <functional>
#include <memory>
#include <vector>

#include "core/engines/engine.h"
#include "core/grid/plane.h"
#include "core/kernels/blocks.h"
#include "core/kernels/fluid.h"

namespace brazier::volume {

using kernels::Blocks;
using kernels::strip_columns;

/// Cells across the canvas, down it, and away from the eye.
struct Extent {
  int x = 0;
  int y = 0;
  int z = 0;

  [[nodiscard]] double cells() const { return static_cast<double>(x) * y * z; }
};

/// A box of numbers, zero at first, in columns that run down the canvas. It has a border one cell thick, and each
/// column is padded to whole blocks. Memory that is never written is never taken from the system, and most of a fire's
/// box is not.
class Voxels {
 public:
  Voxels() = default;
  explicit Voxels(Extent size);

  [[nodiscard]] Extent size() const { return size_; }
  /// `x` and `z` may lie in the border.
  [[nodiscard]] float* column(int x, int z) { return origin_ + x * stride_ + z * slice_stride_; }
  [[nodiscard]] const float* column(int x, int z) const { return origin_ + x * stride_ + z * slice_stride_; }
  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  /// The run of cells from column(0, z).
  [[nodiscard]] kernels::Slice slice() const { return {size_.x * stride_, {stride_, 1, slice_stride_}}; }

  /// These two fill the border and the padding beside slice `z`, and touch nothing that belongs to another slice. With
  /// `wrap`, left and right join.
  void border_with_zero(int z, bool wrap);
  void border_with_nearest(int z, bool wrap);

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  Extent size_;
  std::ptrdiff_t stride_ = 0;
  std::ptrdiff_t slice_stride_ = 0;
  std::unique_ptr<void, Free> memory_;
  float* origin_ = nullptr;
};

inline void clear_blocks(float* column, Blocks blocks) {
  for (; blocks != 0; blocks &= blocks - 1)
    std::fill_n(column + kernels::first_cell(blocks), kernels::block_cells, 0.0F);
}

/// Voxels that know which of their blocks are live. All the others hold 0.
class SparseVoxels : public Voxels {
 public:
  /// The live blocks alone.
  struct Packed {
    std::vector<Blocks> live;
    std::vector<float> cells;
  };

  SparseVoxels() = default;
  explicit SparseVoxels(Extent size) : Voxels{size}, live_(area({size.x, size.z})), live_columns_(size.z) {
    assert(size.y <= kernels::most_column_cells);
  }

  [[nodiscard]] Blocks& live(int x, int z) { return live_[static_cast<std::size_t>(z) * size().x + x]; }
  [[nodiscard]] Blocks live(int x, int z) const { return live_[static_cast<std::size_t>(z) * size().x + x]; }

  /// The blocks that are live in any of the strip's columns, from `x`.
  [[nodiscard]] Blocks live_in_strip(int x, int z) const {
    Blocks blocks = 0;
    for (int i = 0; i < strip_columns; ++i) blocks |= live(x + i, z);
    return blocks;
  }

  /// Makes `blocks` a column's live ones, and clears what it has outside them.
  void set_live(int x, int z, Blocks blocks) {
    if ((live(x, z) & ~blocks) != 0) clear_blocks(column(x, z), live(x, z) & ~blocks);
    live(x, z) = blocks;
  }
  /// Clears the columns of a slice that lie outside `columns`.
  void keep_columns(int z, Columns columns);
  void clear();

  /// From a slice's first column with a live block to its last, as find_live_columns() last saw them.
  [[nodiscard]] Columns live_columns(int z) const { return live_columns_[z]; }
  Columns find_live_columns(int z) { return live_columns_[z] = columns_above_zero(&live(0, z), size().x); }

  void pack(Packed& packed) const;
  void unpack(const Packed& packed);

 private:
  std::vector<Blocks> live_;
  std::vector<Columns> live_columns_;
};

/// In the air's cells a beat. All its blocks are live.
using AirVelocity = std::array<SparseVoxels, 3>;

/// Shares work out among a fixed number of jobs, so that each can own its scratch memory.
class Workers {
 public:
  static constexpr int jobs = 8;

  /// With no host, all is done on the caller's thread.
  explicit Workers(const Host* host = nullptr) : host_{host} {}

  /// Calls `work(job, i)` for each i below `count`. A job takes `run` neighbours at a time, which share their cache.
  void each(int count, int run, const auto& work) const {
    if (host_ == nullptr || host_->threads == nullptr || count <= run) {
      for (int i = 0; i < count; ++i) work(0, i);
      return;
    }
    const auto take_share = [&](int job) {
      for (int first = job * run; first < count; first += jobs * run) {
        for (int i = first; i < std::min(count, first + run); ++i) work(job, i);
      }
    };
    host_->threads->for_each(std::min(jobs, (count + run - 1) / run), std::cref(take_share));
  }

  /// Calls `work(job, z)` for each slice of a grid in which every slice costs the same.
  void each_slice(int count, const auto& work) const { each(count, std::max(4, (count + jobs - 1) / jobs), work); }

 private:
  const Host* host_;
};

}  // namespace brazier::volume
