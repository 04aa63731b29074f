#include "core/trace/isolines.h"

#include <bit>
#include <cmath>

#include "core/kernels/compare.h"

namespace brazier {
namespace {

constexpr double least_area = 1e-3;

struct Cell {
  int x;
  int y;

  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
  friend bool operator==(Cell, Cell) = default;
};

/// Where cells' bits lie. They are in rows, with a cold word between rows and a cold row above and below, so that the
/// neighbours of any cell can be read unchecked.
class BitLayout {
 public:
  explicit BitLayout(Size grid) : words_a_row_{(grid.width + 63) / 64 + 1}, rows_{grid.height + 2} {}

  [[nodiscard]] int words() const { return words_a_row_ * rows_ + 1; }
  [[nodiscard]] int bit_of(Cell cell) const { return 64 * (words_a_row_ * (cell.y + 1) + 1) + cell.x; }
  [[nodiscard]] Cell cell_of(int bit) const {
    return {(bit - 64) % (64 * words_a_row_), (bit - 64) / (64 * words_a_row_) - 1};
  }

 private:
  int words_a_row_;
  int rows_;
};

/// Finds the rings of one level.
class Walker {
 public:
  Walker(const Plane<float>& heat, float level, Size canvas, const std::uint64_t* hot, std::uint64_t* starts)
      : heat_{heat},
        level_{level},
        canvas_{static_cast<float>(canvas.width), static_cast<float>(canvas.height)},
        cell_{canvas_.x / static_cast<float>(heat.width()), canvas_.y / static_cast<float>(heat.height())},
        layout_{heat.size()},
        hot_{hot},
        starts_{starts} {}

  void find(Rings& rings) {
    rings.points.clear();
    rings.ends.clear();
    const int words = layout_.words();
    for (int word = 1; word < words; ++word) starts_[word] = hot_[word] & ~(hot_[word] << 1 | hot_[word - 1] >> 63);
    for (int word = 1; word < words; ++word) {
      while (starts_[word] != 0) {
        const std::size_t begin = rings.points.size();
        walk(layout_.cell_of(64 * word + std::countr_zero(starts_[word])), rings.points);
        close_ring(rings, begin);
      }
    }
  }

 private:
  [[nodiscard]] float heat_at(Cell cell) const { return heat_[cell.y][cell.x]; }

  [[nodiscard]] bool is_hot(Cell cell) const {
    const int bit = layout_.bit_of(cell);
    return (hot_[bit >> 6] >> (bit & 63) & 1) != 0;
  }

  [[nodiscard]] bool is_on_grid(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(heat_.width()) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(heat_.height());
  }

  [[nodiscard]] Point crossing(Cell hot, Cell cold) const {
    const float share = (heat_at(hot) - level_) / (heat_at(hot) - heat_at(cold));
    const auto along = [share](int from, int to) {
      return static_cast<float>(from) + 0.5F + share * static_cast<float>(to - from);
    };
    return {cell_.x * along(hot.x, cold.x), cell_.y * along(hot.y, cold.y)};
  }

  [[nodiscard]] Point onto_edge(Point point, Cell outside) const {
    if (outside.x < 0 || outside.x >= heat_.width()) point.x = outside.x < 0 ? 0 : canvas_.x;
    if (outside.y < 0 || outside.y >= heat_.height()) point.y = outside.y < 0 ? 0 : canvas_.y;
    return point;
  }

  /// The walker stands on the crack between a hot cell on its right and a cold one on its left. All off the grid is
  /// cold.
  void walk(Cell start, std::vector<Point>& points) {
    Cell hot = start;
    Cell ahead{0, -1};
    do {
      const Cell left{ahead.y, -ahead.x};
      const Cell cold = hot + left;
      const Cell ahead_right = hot + ahead;
      const Cell ahead_left = cold + ahead;
      const int bit = layout_.bit_of(hot);
      starts_[bit >> 6] &= ~(std::uint64_t{ahead.y < 0} << (bit & 63));

      const bool goes_on = is_hot(ahead_right);
      // Only a crack inside the grid has a crossing. Along the canvas's edge, points stand where the outline meets it,
      // turns its corner or leaves it.
      if (is_on_grid(cold)) {
        points.push_back(crossing(hot, cold));
        if (!is_on_grid(ahead_right)) points.push_back(onto_edge(points.back(), ahead_right));
      } else if (!goes_on) {
        points.push_back(onto_edge(is_on_grid(ahead_right) ? crossing(hot, ahead_right) : Point{}, ahead_left));
      }

      // A saddle is passed twice. Summed by diagonals it rounds alike both times, or the walk might never close.
      if (is_hot(ahead_left) &&
          (goes_on || (heat_at(hot) + heat_at(ahead_left)) + (heat_at(cold) + heat_at(ahead_right)) > 4 * level_)) {
        hot = ahead_left;
        ahead = left;
      } else if (goes_on) {
        hot = ahead_right;
      } else {
        ahead = {-left.x, -left.y};
      }
    } while (hot != start || ahead.y >= 0);
  }

  /// A cell that is exactly at the level gives the same point from each side.
  static void close_ring(Rings& rings, std::size_t begin) {
    std::vector<Point>& points = rings.points;
    points.erase(std::unique(points.begin() + static_cast<std::ptrdiff_t>(begin), points.end()), points.end());
    if (points.back() == points[begin]) points.pop_back();
    if (std::abs(signed_area(std::span{points}.subspan(begin))) < least_area) {
      points.resize(begin);
    } else {
      rings.ends.push_back(points.size());
    }
  }

  const Plane<float>& heat_;
  float level_;
  Point canvas_;
  Point cell_;  ///< in pixels
  BitLayout layout_;
  const std::uint64_t* hot_;
  std::uint64_t* starts_;  ///< hot cells with a cold one to their left, not yet walked past
};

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

std::span<const Rings> Isolines::trace(const Plane<float>& heat, std::span<const float> levels, Size canvas) {
  const BitLayout layout{heat.size()};
  const std::size_t words = layout.words();
  hot_.assign(words * levels.size(), 0);
  starts_.resize(words);
  for (int y = 0; y < heat.height(); ++y) {
    kernels::compare_row(heat[y], levels, &hot_[layout.bit_of({0, y}) / 64], words, heat.width());
  }
  rings_.resize(std::max(rings_.size(), levels.size()));
  for (std::size_t i = 0; i < levels.size(); ++i)
    Walker{heat, levels[i], canvas, &hot_[i * words], starts_.data()}.find(rings_[i]);
  return std::span{rings_}.first(levels.size());
}

}  // namespace brazier
