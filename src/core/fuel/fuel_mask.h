#pragma once

#include <cstdint>

#include "brazier/fuel.h"
#include "core/grid/plane.h"

namespace brazier {

/// Throws Error unless the buffers have the sizes that the width and height promise, and any footage can play.
void check_fuel(const Fuel& fuel);

/// Throws Error if `fuel` is one picture for a whole recipe whose layers all name their own, so that none would burn
/// it.
void require_room_for(const Fuel& fuel, const std::vector<bool>& names_own);

/// What a layer burns, of the fuel that its recipe was given. A layer that names a fuel never burns the top level's.
const Fuel& fuel_of_layer(const Fuel& fuel, std::size_t layer, bool names_own);

/// Only the size, mask and colours, and into the memory that `to` has.
inline void copy_picture(const Fuel& from, Fuel& to) {
  to.width = from.width;
  to.height = from.height;
  to.mask = from.mask;
  to.colors = from.colors;
}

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
