#pragma once

// A sheet whose cells and pixels are given, and whose clip is made to fit them.

#include <optional>
#include <string_view>
#include <vector>

#include "core/recipe/output_keys.h"
#include "io/write/job.h"

namespace brazier {

/// The N of GameMaker's NAME_stripN.png, if the path is such a name.
std::optional<int> cells_of_strip(std::string_view path);

/// Where the name or the keys ask for a flipbook, sets `sheet.grid`, and gives the clip the size and the frames that
/// fill it. Throws Error if it cannot be made.
void adapt_to_flipbook(Job& job);

/// The same action, in this many frames.
Recipe with_frame_count(const Recipe& recipe, int frames);

/// Finds the frames that fill a grid with no blank cell. A fire that catches or burns out has blank frames at its ends,
/// and how many is only known once it has burnt. So the clip is taken with a few to spare, and again if those were
/// wrong.
class FlipbookCut {
 public:
  explicit FlipbookCut(const Recipe& recipe);

  /// The frames to give the clip at first.
  [[nodiscard]] int first_take() const;
  /// `shows` has a flag for each frame of a take's animations, one after another. Returns the frames for another take,
  /// or nothing if this one will do.
  std::optional<int> retake(const std::vector<bool>& shows);
  /// Of the take that will do, the frame for the first cell.
  [[nodiscard]] int first_frame() const { return first_frame_; }

 private:
  [[nodiscard]] int longest_take() const;

  SheetKeys keys_;
  int cells_;
  bool starts_blank_;
  bool ends_blank_;
  int takes_ = 0;
  int first_frame_ = 0;
};

}  // namespace brazier
