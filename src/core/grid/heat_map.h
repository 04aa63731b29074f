#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier {

/// The field: one frame's heat, as the engine made it. An engine that counts in whole numbers fills `cells`, from 0 to
/// `top`; the others leave `top` at 0 and fill `values`.
struct HeatMap {
  int top = 0;
  Plane<std::uint8_t> cells;
  Plane<float> values;
  /// Unless it is empty: for each row of `values`, columns outside which all is 0. They begin on multiples of 16.
  std::vector<Columns> hot;

  /// Smoke lies behind the heat. Both are empty if there is none, and otherwise the field's size, from 0 to 1.
  Plane<float> smoke_alpha;
  Plane<float> smoke_shade;  ///< 0 in full shadow

  [[nodiscard]] bool is_whole() const { return top > 0; }
  [[nodiscard]] Size size() const { return is_whole() ? cells.size() : values.size(); }

  /// 1 stands for `top`.
  [[nodiscard]] float at(int x, int y) const {
    return is_whole() ? static_cast<float>(cells[y][x]) / static_cast<float>(top) : values[y][x];
  }

  /// Writes a row as paint and trace see it, from 0 to 1, into a row of a Plane.
  void read_row(int y, float* out) const;
  /// The same, but only in the columns that it returns: the others would be 0.
  Columns read_sparse_row(int y, float* out) const;
  /// Columns that hold all the heat in a row of `values`.
  [[nodiscard]] Columns hot_columns(int y) const;

  /// Makes `values` of that size, with no heat and nothing `hot`.
  void go_cold(Size size);

  /// Scales the heat, and thins the smoke.
  void dim(float share);
  /// Goes `share` of the way to a field of the same kind.
  void mix_with(const HeatMap& other, float share);

  /// Calls `change(heat, x, y)` on every cell and keeps what it returns.
  void transform(const auto& change) {
    const auto scale = static_cast<float>(top);
    hot.clear();
    for (int y = 0; y < size().height; ++y) {
      for (int x = 0; x < cells.width(); ++x) {
        cells[y][x] = static_cast<std::uint8_t>(std::lround(change(at(x, y), x, y) * scale));
      }
      for (int x = 0; x < values.width(); ++x) values[y][x] = change(values[y][x], x, y);
    }
  }
};

}  // namespace brazier
