#pragma once

#include <cstdint>
#include <vector>

#include "brazier/fuel.h"
#include "core/fuel/ink.h"

namespace brazier {

/// Guesses the strokes that wrote a blot. It thins the blot to its spine, and walks along that as a hand would: from
/// the side where reading starts, straight on at a crossing, and back afterwards for what it passed by.
class Pen {
 public:
  /// `ink` must outlive it.
  Pen(const Ink& ink, bool right_to_left);

  /// In cells. They leave out corners and serifs, and there are none for a blot that has no length.
  std::vector<Stroke> strokes_of(const Ink::Blot& blot);

 private:
  enum class Mark : std::uint8_t { off, spine, walked };

  std::vector<int> thinned(const Ink::Blot& blot);
  [[nodiscard]] bool can_go(int cell, int pass) const;
  [[nodiscard]] bool is_tip(int cell) const;
  Stroke walk_from(int cell);
  /// The next stretch of a stroke, from its far end back to just after `from`. Empty at the stroke's end.
  std::vector<int> stride_from(int from, Pair heading);
  void mark_walked(int cell);

  const Ink* ink_;
  double onward_;  ///< the way of reading, along x
  std::vector<Mark> marks_;
  std::vector<bool> is_seen_;
};

}  // namespace brazier
