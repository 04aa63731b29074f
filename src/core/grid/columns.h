#pragma once

#include <algorithm>

namespace brazier {

/// A run of columns. `end` is one past it.
struct Columns {
  int begin = 0;
  int end = 0;

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] int count() const { return std::max(0, end - begin); }

  friend bool operator==(Columns, Columns) = default;
  /// The shortest run that holds both.
  friend Columns operator|(Columns a, Columns b) {
    return a.empty() ? b : b.empty() ? a : Columns{std::min(a.begin, b.begin), std::max(a.end, b.end)};
  }
};

/// From a row's first element above 0 to its last.
template <class T>
Columns columns_above_zero(const T* row, int width) {
  Columns columns{0, width};
  while (!columns.empty() && !(row[columns.begin] > 0)) ++columns.begin;
  while (!columns.empty() && !(row[columns.end - 1] > 0)) --columns.end;
  return columns;
}

}  // namespace brazier
