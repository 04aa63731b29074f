#pragma once

#include <array>
#include <type_traits>
#include <vector>

#include "core/grid/plane.h"
#include "core/kernels/resample.h"

namespace brazier {

/// For Enlarger::row(): reads a plane, which must outlive it, as it is.
inline auto rows_of(const Plane<float>& plane) {
  return [&plane](int y, float* row) { std::copy_n(plane[y], plane.width(), row); };
}

/// Stretches a grid to another size through a Catmull-Rom spline, a row at a time. Values belong to cells' centres.
class Enlarger {
 public:
  Enlarger() = default;
  Enlarger(Size from, Size to, bool wrap);

  /// Call before the first row of each new grid.
  void restart() { held_.fill(-1); }

  /// Writes row `y` of the result into a row of a Plane. `read(y, row)` must fill `row` with row y of the grid, or
  /// return the Columns that it has filled, outside which the grid is 0. Rows cost least from the top down.
  void row(int y, const auto& read, float* out) {
    const Columns written = sparse_row(y, read, out);
    std::fill(out, out + written.begin, 0.0F);
    std::fill(out + written.end, out + to_.width, 0.0F);
  }

  /// Like row(), but writes only the columns that it returns: the others would be 0. Most of a fire's canvas is.
  Columns sparse_row(int y, const auto& read, float* out) {
    if (from_ == to_) return read_into(out, read, y);
    const Blend& blend = down_[y];
    std::array<const float*, 4> rows{};
    Columns filled;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const int source = std::clamp(blend.first + static_cast<int>(i), 0, from_.height - 1);
      if (held_[source % 4] != source) widen(source, read_into(narrow_[0], read, source));
      rows[i] = wide_[source % 4];
      filled = filled | filled_[source % 4];
    }
    if (!filled.empty()) kernels::weighted_sum(rows, blend.weights, 0, out, filled);
    return filled;
  }

  /// The whole of a plane.
  void all(const Plane<float>& from, Plane<float>& to);

 private:
  struct Blend {
    int first;
    std::array<float, 4> weights;
  };

  Columns read_into(float* row, const auto& read, int y) const {
    if constexpr (std::is_void_v<decltype(read(y, row))>) {
      read(y, row);
      return {0, from_.width};
    } else {
      return read(y, row);
    }
  }

  static Blend blend_at(int index, int from, int to);
  [[nodiscard]] Columns reached_by(Columns narrow) const;
  void widen(int source, Columns given);

  Size from_;
  Size to_;
  bool wrap_ = false;
  kernels::Taps across_;
  std::vector<Blend> down_;
  Plane<float> narrow_;
  Plane<float> wide_;
  std::array<int, 4> held_{-1, -1, -1, -1};
  std::array<Columns, 4> filled_{};  ///< of each wide row; all else is 0
};

}  // namespace brazier
