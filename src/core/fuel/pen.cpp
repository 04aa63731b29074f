#include "core/fuel/pen.h"

#include <algorithm>

#include "core/fuel/pose.h"

namespace brazier {
namespace {

Pair direction_between(Pair from, Pair to) {
  const double length = distance_between(from, to) + 1e-9;
  return {(to[0] - from[0]) / length, (to[1] - from[1]) / length};
}

}  // namespace

Pen::Pen(const Ink& ink, bool right_to_left)
    : ink_{&ink}, onward_{right_to_left ? -1.0 : 1.0}, marks_(ink.cell_count()), is_seen_(ink.cell_count()) {}

/// The test of Guo and Hall (1989): without it, the shape is as connected and as long as before.
bool Pen::can_go(int cell, int pass) const {
  std::array<bool, 8> on{};
  for (std::size_t i = 0; i < on.size(); ++i) on[i] = marks_[cell + ink_->around()[i]] != Mark::off;
  int runs = 0;
  std::array<int, 2> pairs{};
  for (std::size_t i = 0; i < on.size(); i += 2) {
    runs += static_cast<int>(!on[i] && (on[i + 1] || on[(i + 2) % 8]));
    pairs[0] += static_cast<int>(on[i] || on[(i + 7) % 8]);
    pairs[1] += static_cast<int>(on[i] || on[i + 1]);
  }
  const int company = std::min(pairs[0], pairs[1]);
  const bool is_sheltered = pass == 0 ? (on[4] || on[5] || !on[7]) && on[6] : (on[0] || on[1] || !on[3]) && on[2];
  return runs == 1 && company >= 2 && company <= 3 && !is_sheltered;
}

std::vector<int> Pen::thinned(const Ink::Blot& blot) {
  std::vector<int> cells = blot.cells;
  for (const int cell : cells) marks_[cell] = Mark::spine;
  std::vector<int> going;
  for (int round = 1, idle = 0; idle < 2; ++round) {
    going.clear();
    // Cells that are deeper than the peeling has gone need no test.
    for (const int cell : cells) {
      if (ink_->depth(cell) <= 1.5F * static_cast<float>(round) && can_go(cell, round % 2)) going.push_back(cell);
    }
    for (const int cell : going) marks_[cell] = Mark::off;
    std::erase_if(cells, [&](int cell) { return marks_[cell] == Mark::off; });
    idle = going.empty() ? idle + 1 : 0;
  }
  return cells;
}

bool Pen::is_tip(int cell) const {
  const auto& around = ink_->around();
  return std::count_if(around.begin(), around.end(), [&](int step) { return marks_[cell + step] != Mark::off; }) == 1;
}

void Pen::mark_walked(int cell) {
  marks_[cell] = Mark::walked;
  for (const int step : ink_->around()) {
    if (marks_[cell + step] == Mark::spine) marks_[cell + step] = Mark::walked;
  }
}

std::vector<int> Pen::stride_from(int from, Pair heading) {
  struct Reached {
    int cell;
    std::size_t via;
    int steps;
  };
  // It looks further than the spurs that thinning leaves at corners, and across what has been written.
  const int sight = static_cast<int>(2.5F * ink_->depth(from)) + 4;
  std::vector<Reached> reached{{from, 0, 0}};
  is_seen_[from] = true;
  std::size_t best = 0;
  double best_score = -1;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const Reached here = reached[i];
    if (marks_[here.cell] == Mark::spine && 2 * here.steps >= sight) {
      const Pair way = direction_between(ink_->centre(from), ink_->centre(here.cell));
      const double score = 2.0 * here.steps / sight + way[0] * heading[0] + way[1] * heading[1];
      if (score > best_score) best = i;
      best_score = std::max(score, best_score);
    }
    for (const int step : ink_->around()) {
      if (here.steps == sight || marks_[here.cell + step] == Mark::off || is_seen_[here.cell + step]) continue;
      is_seen_[here.cell + step] = true;
      reached.push_back({here.cell + step, i, here.steps + 1});
    }
  }
  for (const Reached& each : reached) is_seen_[each.cell] = false;
  std::vector<int> cells;
  for (; best != 0; best = reached[best].via) cells.push_back(reached[best].cell);
  return cells;
}

Stroke Pen::walk_from(int cell) {
  Stroke stroke{ink_->centre(cell)};
  mark_walked(cell);
  // Given the choice, a hand starts downward.
  Pair heading{0.3 * onward_, 0.9};
  for (std::vector<int> stride; !(stride = stride_from(cell, heading)).empty();) {
    // The far half is chosen again, when any fork in it can be seen past.
    if (const auto middle = stride.begin() + std::ssize(stride) / 2; marks_[*middle] == Mark::spine)
      stride.erase(stride.begin(), middle);
    std::for_each(stride.rbegin(), stride.rend(), [&](int next) {
      stroke.push_back(ink_->centre(next));
      mark_walked(next);
    });
    heading = direction_between(ink_->centre(cell), ink_->centre(stride.front()));
    cell = stride.front();
  }
  return stroke;
}

std::vector<Stroke> Pen::strokes_of(const Ink::Blot& blot) {
  std::vector<int> starts = thinned(blot);
  const auto lateness = [&](int cell) { return onward_ * ink_->column(cell) + 0.3 * ink_->row(cell); };
  std::stable_sort(starts.begin(), starts.end(), [&](int a, int b) { return lateness(a) < lateness(b); });
  // The first stroke starts at an end, if there is one.
  if (const auto tip = std::find_if(starts.begin(), starts.end(), [&](int cell) { return is_tip(cell); });
      tip != starts.end())
    std::rotate(starts.begin(), tip, tip + 1);
  std::vector<Stroke> strokes;
  for (const int start : starts) {
    if (marks_[start] != Mark::spine) continue;
    if (Stroke stroke = walk_from(start); stroke.size() > 1) strokes.push_back(std::move(stroke));
  }
  return strokes;
}

}  // namespace brazier
