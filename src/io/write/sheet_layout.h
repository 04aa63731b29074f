#pragma once

#include "core/grid/box.h"
#include "core/recipe/output_keys.h"
#include "io/write/job.h"

namespace brazier {

/// Where frames go on a sprite sheet: in rows of equal cells, each with its frame in the middle. An engine that only
/// cuts a texture into columns and rows can therefore play it too.
struct SheetLayout {
  SheetLayout(const SheetKeys& keys, Size frame, int frames);

  [[nodiscard]] Box box_of(int index) const;

  Size frame;
  int frames;
  int margin;  ///< from a cell's corner to its frame's
  Size cell;
  int columns;
  Size size;
};

/// Throws Error if the sheet is too large for a texture or for memory, and says which settings would do.
void check_fit(const SheetLayout& layout, const Job& job);

/// Where rounding up to a power of two leaves most of the sheet empty, and a small change would not.
void warn_of_waste(const SheetLayout& layout, const Job& job);

}  // namespace brazier
