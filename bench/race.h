#pragma once

// Times us beside a peer, and prints a row of the table in docs/performance.md.

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <limits>
#include <string_view>

namespace brazier::bench {

using Work = std::function<void()>;

/// The processor time of the fastest run in a tenth of a second, or of the only one. Whatever else the machine does can
/// only add to a time.
inline double best_seconds(const Work& work) {
  const std::clock_t deadline = std::clock() + CLOCKS_PER_SEC / 10;
  std::clock_t best = std::numeric_limits<std::clock_t>::max();
  for (std::clock_t start = std::clock(); start < deadline; start = std::clock()) {
    work();
    best = std::min(best, std::clock() - start);
  }
  return static_cast<double>(best) / CLOCKS_PER_SEC;
}

inline void print_row(std::string_view work, std::string_view against, double ours, double theirs) {
  fmt::print("| {} | {} | {:.3f} ms | {:.3f} ms | {:.2f}x |\n", work, against, 1e3 * ours, 1e3 * theirs, theirs / ours);
  std::fflush(stdout);
}

/// The two take turns, so that a slow spell of the machine falls on both.
inline void race(std::string_view work, std::string_view against, const Work& ours, const Work& theirs) {
  double our_best = best_seconds(ours);
  double their_best = best_seconds(theirs);
  for (int round = 0; round < 4; ++round) {
    our_best = std::min(our_best, best_seconds(ours));
    their_best = std::min(their_best, best_seconds(theirs));
  }
  print_row(work, against, our_best, their_best);
}

/// A race between two that do different work means nothing.
inline void require_agreement(bool agree, std::string_view work) {
  if (agree) return;
  fmt::print(stderr, "{}: the two sides do not agree\n", work);
  std::exit(1);
}

}  // namespace brazier::bench
