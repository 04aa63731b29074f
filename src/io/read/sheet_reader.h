#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/moving_picture.h"

namespace brazier {

/// Where a frame, or one layer of it, is on a sheet.
struct SheetCel {
  Box box;  ///< on the page
  int page = 0;
  int left = 0;  ///< of the box in the frame
  int top = 0;
  bool is_turned = false;  ///< it was packed a quarter turn clockwise
};

struct SheetFrame {
  std::vector<SheetCel> cels;  ///< from the bottom
  std::optional<double> seconds{};
};

/// One animation of a sprite sheet.
struct SheetAnimation {
  std::vector<std::string> pages;  ///< each one's file, as the atlas names it; empty if it does not
  Size size;                       ///< of a frame
  std::vector<SheetFrame> frames;
  bool is_premultiplied = false;
};

/// Cells in rows from the top, but for the clear ones at the end. Throws Error unless they divide the sheet.
SheetAnimation grid_animation(const Bitmap& sheet, Size grid, std::string_view name);

/// Throws Error if the pages of an atlas together have more pixels than one picture may.
void check_pixels_of_pages(std::size_t pixels, std::string_view name);

/// Asks once for each page that the animation uses. Throws Error if a frame lies outside its page. `name` is the
/// atlas's.
std::unique_ptr<MovingPicture> open_sheet(SheetAnimation animation, const std::function<Bitmap(int page)>& page_of,
                                          std::string_view name);

}  // namespace brazier
