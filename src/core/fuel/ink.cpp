#include "core/fuel/ink.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace brazier {
namespace {

/// Rows that have ink, with blank ones above and below.
struct InkedRows {
  int top;
  int bottom;

  [[nodiscard]] int height() const { return bottom - top; }
};

/// Dots and accents, which may have rows to themselves, belong to the nearer of the lines beside them.
std::vector<InkedRows> lines_of(const Ink& ink) {
  std::vector<InkedRows> bands;
  // Blots were found from the top down.
  for (const Ink::Blot& blot : ink.blots()) {
    if (bands.empty() || blot.bounds.top >= bands.back().bottom) bands.push_back({blot.bounds.top, 0});
    bands.back().bottom = std::max(bands.back().bottom, blot.bounds.bottom);
  }
  const auto gap_after = [&](std::size_t i) {
    return i < bands.size() - 1 ? bands[i + 1].top - bands[i].bottom : INT32_MAX;
  };
  const auto is_mark_of = [](InkedRows mark, InkedRows line, int gap) {
    return 2 * mark.height() < line.height() && 2 * gap < line.height();
  };
  std::vector<InkedRows> lines;
  for (std::size_t i = 0; i < bands.size(); ++i) {
    const int gap = i > 0 ? gap_after(i - 1) : 0;
    const bool joins = i > 0 && ((is_mark_of(bands[i], lines.back(), gap) && gap <= gap_after(i)) ||
                                 is_mark_of(lines.back(), bands[i], gap));
    if (!joins) lines.push_back(bands[i]);
    lines.back().bottom = bands[i].bottom;
  }
  return lines;
}

}  // namespace

Ink::Ink(const Plane<float>& fuel) : size_{fuel.size()}, depths_(area({size_.width + 2, size_.height + 2})) {
  const int down = size_.width + 2;
  around_ = {-down, 1 - down, 1, down + 1, down, down - 1, -1, -1 - down};
  float darkest = 0;
  for (int y = 0; y < size_.height; ++y) darkest = std::max(darkest, *std::max_element(fuel[y], fuel[y] + size_.width));
  // Low enough that a hairline does not break up.
  const float least = 0.3F * darkest;
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x)
      depths_[cell(x, y)] = fuel[y][x] > least ? std::numeric_limits<float>::infinity() : 0;
  }
  spread(depths_, [](int /*cell*/, int /*neighbour*/) {});
  find_blots();
}

void Ink::find_blots() {
  std::vector<bool> is_found(cell_count());
  for (int first = 0; first < std::ssize(depths_); ++first) {
    if (depths_[first] == 0 || is_found[first]) continue;
    Blot& blot = blots_.emplace_back();
    blot.cells.push_back(first);
    is_found[first] = true;
    for (std::size_t i = 0; i < blot.cells.size(); ++i) {
      const int at = blot.cells[i];
      blot.bounds = blot.bounds.joined(Box::at(column(at), row(at), {1, 1}));
      blot.depth = std::max(blot.depth, depths_[at]);
      for (const int step : around_) {
        if (depths_[at + step] == 0 || is_found[at + step]) continue;
        is_found[at + step] = true;
        blot.cells.push_back(at + step);
      }
    }
  }
}

float Ink::depth_at(Pair place) const {
  const bool is_on_grid = place[0] >= 0 && place[1] >= 0 && place[0] < size_.width && place[1] < size_.height;
  return is_on_grid ? depths_[cell(static_cast<int>(place[0]), static_cast<int>(place[1]))] : 0;
}

std::vector<const Ink::Blot*> in_reading_order(const Ink& ink, bool right_to_left) {
  const std::vector<InkedRows> lines = lines_of(ink);
  const auto turn_of = [&](const Ink::Blot* blot) {
    const Box& box = blot->bounds;
    const auto line =
        std::partition_point(lines.begin(), lines.end(), [&](auto& each) { return each.bottom <= box.top; });
    // A dot goes by its far side, and so comes after its letter.
    const bool is_dot = 3 * box.size().height < line->height();
    const int side = is_dot == right_to_left ? box.left : box.right;
    return std::pair{line->top, right_to_left ? -side : side};
  };
  std::vector<const Ink::Blot*> blots;
  for (const Ink::Blot& blot : ink.blots()) blots.push_back(&blot);
  std::stable_sort(blots.begin(), blots.end(), [&](auto* a, auto* b) { return turn_of(a) < turn_of(b); });
  return blots;
}

}  // namespace brazier
