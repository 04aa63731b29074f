#pragma once

#include <cstdint>

#include "brazier/fuel.h"
#include "core/grid/plane.h"

namespace brazier {

/// Throws Error unless the buffers have the sizes that the width and height promise.
void check_fuel(const Fuel& fuel);

/// The run of a source's pixels that cell `index` of `cells` covers: never empty.
struct Cover {
  Cover(int index, int cells, int pixels)
      : begin{static_cast<int>(std::int64_t{index} * pixels / cells)},
        end{std::max(begin + 1, static_cast<int>(std::int64_t{index + 1} * pixels / cells))} {}

  int begin;
  int end;
};

/// The mask at the plane's size, from 0 to 1. A stroke that covers only half a cell still burns fully.
void sample_fuel(const Fuel& fuel, Plane<float>& plane);

}  // namespace brazier
