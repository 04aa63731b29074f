#include "core/trace/isolines.h"

#include <bit>
#include <cmath>

#include "core/kernels/compare.h"

namespace brazier {
namespace {

constexpr double least_area = 1e-3;

void append(std::vector<Point>& points, std::size_t ring_begin, Point point) {
  if (points.size() == ring_begin || points.back() != point) points.push_back(point);
}

}  // namespace

double signed_area(std::span<const Point> ring) {
  double twice = 0;
  Point last = ring.empty() ? Point{} : ring.back();
  for (const Point point : ring) {
    twice += static_cast<double>(last.x) * point.y - static_cast<double>(point.x) * last.y;
    last = point;
  }
  return twice / 2;
}

void Isolines::trace(const Plane<float>& heat, float level, Size canvas, Rings& rings) {
  heat_ = &heat;
  level_ = level;
  canvas_ = canvas;
  words_per_row_ = (heat.width() + 63) / 64;
  hot_.resize(words_per_row_ * heat.height());
  starts_.resize(hot_.size());
  for (int y = 0; y < heat.height(); ++y) {
    const std::size_t row = y * words_per_row_;
    kernels::compare_row(heat[y], level, &hot_[row], heat.width());
    std::uint64_t carry = 0;
    for (std::size_t word = row; word < row + words_per_row_; ++word) {
      starts_[word] = hot_[word] & ~(hot_[word] << 1 | carry);
      carry = hot_[word] >> 63;
    }
  }

  rings.points.clear();
  rings.ends.clear();
  for (std::size_t word = 0; word < starts_.size(); ++word) {
    while (starts_[word] != 0) {
      const std::size_t begin = rings.points.size();
      walk({static_cast<int>(word % words_per_row_) * 64 + std::countr_zero(starts_[word]),
            static_cast<int>(word / words_per_row_)},
           rings.points);
      if (std::abs(signed_area(std::span{rings.points}.subspan(begin))) < least_area) {
        rings.points.resize(begin);
      } else {
        rings.ends.push_back(rings.points.size());
      }
    }
  }
}

bool Isolines::is_on_grid(Cell cell) const {
  return static_cast<unsigned>(cell.x) < static_cast<unsigned>(heat_->width()) &&
         static_cast<unsigned>(cell.y) < static_cast<unsigned>(heat_->height());
}

bool Isolines::is_hot(Cell cell) const {
  return is_on_grid(cell) && (hot_[cell.y * words_per_row_ + (cell.x >> 6)] >> (cell.x & 63) & 1) != 0;
}

Point Isolines::crossing(Cell hot, Cell cold) const {
  const float share = (heat_at(hot) - level_) / (heat_at(hot) - heat_at(cold));
  const auto along = [&](int from, int to, int pixels, int cells) {
    return (static_cast<float>(from) + 0.5F + share * static_cast<float>(to - from)) *
           (static_cast<float>(pixels) / static_cast<float>(cells));
  };
  return {along(hot.x, cold.x, canvas_.width, heat_->width()), along(hot.y, cold.y, canvas_.height, heat_->height())};
}

/// The walker stands on the crack between a hot cell on its right and a cold one on its left. All off the grid is cold.
void Isolines::walk(Cell start, std::vector<Point>& points) {
  const std::size_t begin = points.size();
  const auto onto_edge = [&](Point point, Cell outside) {
    if (outside.x < 0 || outside.x >= heat_->width()) point.x = outside.x < 0 ? 0 : static_cast<float>(canvas_.width);
    if (outside.y < 0 || outside.y >= heat_->height()) point.y = outside.y < 0 ? 0 : static_cast<float>(canvas_.height);
    return point;
  };
  Cell hot = start;
  Cell ahead{0, -1};
  do {
    const Cell cold{hot.x + ahead.y, hot.y - ahead.x};
    const Cell ahead_right{hot.x + ahead.x, hot.y + ahead.y};
    const Cell ahead_left{cold.x + ahead.x, cold.y + ahead.y};
    if (ahead.y < 0) starts_[hot.y * words_per_row_ + (hot.x >> 6)] &= ~(std::uint64_t{1} << (hot.x & 63));

    const bool goes_on = is_hot(ahead_right);
    // Only a crack inside the grid has a crossing. Along the canvas's edge, points stand where the outline meets it,
    // turns its corner or leaves it.
    if (is_on_grid(cold)) {
      append(points, begin, crossing(hot, cold));
      if (!is_on_grid(ahead_right)) append(points, begin, onto_edge(points.back(), ahead_right));
    } else if (!goes_on) {
      append(points, begin, onto_edge(is_on_grid(ahead_right) ? crossing(hot, ahead_right) : Point{}, ahead_left));
    }

    if (is_hot(ahead_left) &&
        (goes_on || heat_at(hot) + heat_at(cold) + heat_at(ahead_left) + heat_at(ahead_right) > 4 * level_)) {
      hot = ahead_left;
      ahead = {ahead.y, -ahead.x};
    } else if (goes_on) {
      hot = ahead_right;
    } else {
      ahead = {-ahead.y, ahead.x};
    }
  } while (hot.x != start.x || hot.y != start.y || ahead.y >= 0);
  if (points.size() > begin + 1 && points.back() == points[begin]) points.pop_back();
}

}  // namespace brazier
