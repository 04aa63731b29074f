#pragma once

// The volume engine's kernels work on columns of cells, and only on the blocks of them that hold something.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "core/grid/columns.h"

namespace brazier::kernels {

/// A set of a column's blocks: bit i stands for the `block_cells` cells from i * `block_cells`.
using Blocks = std::uint64_t;
constexpr int block_cells = 16;
constexpr int most_column_cells = 64 * block_cells;
/// Neighbouring columns move alike, so they are carried in strips that share their blocks and their loops.
constexpr int strip_columns = 4;

/// The blocks that hold the first `cells` cells.
constexpr Blocks blocks_up_to(int cells) {
  const int count = (cells + block_cells - 1) / block_cells;
  return count >= 64 ? ~Blocks{0} : (Blocks{1} << count) - 1;
}

inline Blocks blocks_over(Columns cells) {
  return cells.empty() ? 0 : blocks_up_to(cells.end) & ~blocks_up_to(cells.begin / block_cells * block_cells);
}

/// The first cell of the first block.
constexpr int first_cell(Blocks blocks) { return block_cells * std::countr_zero(blocks); }
constexpr Blocks block_of(int cell) { return Blocks{1} << (static_cast<unsigned>(cell) / block_cells); }

/// From the first block to the last.
constexpr Columns cells_of(Blocks blocks) {
  return blocks == 0 ? Columns{} : Columns{first_cell(blocks), block_cells * (64 - std::countl_zero(blocks))};
}

/// A column that lies between three others: the sum, in order, of each times its weight.
struct Between {
  std::array<const float*, 3> columns{};
  std::array<float, 3> weights{};
};

/// A remainder by multiplying, since a division takes as long as all else that is done with a vector of noise.
class Period {
 public:
  constexpr explicit Period(unsigned length = 1) : length_{length}, inverse_{(std::uint64_t{1} << 32) / length + 1} {}

  /// For a `place` below 2^32 / length.
  [[nodiscard]] constexpr unsigned wrap(unsigned place) const {
    return place - length_ * static_cast<unsigned>(place * inverse_ >> 32);
  }

 private:
  unsigned length_;
  std::uint64_t inverse_;
};

/// A column of noise: the weighted sum of two that repeat. Cell y reads cell (y + start) % period of each, and they
/// must be stored for a block past their period.
struct NoiseColumn {
  std::array<const float*, 2> columns{};
  std::array<unsigned, 2> starts{};
  std::array<float, 2> weights{};
  Period period;
  std::ptrdiff_t stride = 0;  ///< to the next column of its strip
};

}  // namespace brazier::kernels
