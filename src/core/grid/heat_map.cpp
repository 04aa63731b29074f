#include "core/grid/heat_map.h"

#include "core/kernels/shade.h"

namespace brazier {

void HeatMap::read_row(int y, float* out) const {
  if (is_whole()) {
    kernels::to_unit(cells[y], top, out, cells.width());
  } else {
    kernels::clamp_to_unit(values[y], out, values.width());
  }
}

}  // namespace brazier
