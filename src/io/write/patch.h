#pragma once

#include <span>
#include <vector>

#include "brazier/color.h"
#include "core/grid/box.h"
#include "core/grid/plane.h"

namespace brazier {

/// The part of a frame's picture that is not blank, kept until a sheet can be laid out.
struct Patch {
  Patch(std::span<const Color> frame, int width, Color blank) : box{box_around(frame, width, blank)}, blank{blank} {
    pixels.reserve(area(box.size()));
    for (int y = box.top; y < box.bottom; ++y) {
      const auto row = frame.begin() + std::ptrdiff_t{y} * width;
      pixels.insert(pixels.end(), row + box.left, row + box.right);
    }
  }

  /// At any place of the canvas.
  [[nodiscard]] Color at(int x, int y) const {
    return box.holds(x, y) ? pixels[area({box.size().width, y - box.top}) + x - box.left] : blank;
  }

  Box box;
  Color blank;
  std::vector<Color> pixels;
  /// Where red and green hold vectors: the longest across and up, in pixels. The larger of the two is their scale.
  Pair reach{};
};

}  // namespace brazier
