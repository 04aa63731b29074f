#pragma once

#include <cstdint>
#include <span>

#include "core/grid/plane.h"
#include "core/kernels/lighting.h"

namespace brazier {

/// How a picture of R, G, B, A bytes was lit before the fire came, judged by how bright it is. With no
/// pixels, it is that of a drawing in its own colours.
struct Ambience {
  explicit Ambience(std::span<const std::uint8_t> rgba = {});

  /// See kernels::light_row().
  float half_bright;
  /// From 1 in the dark, down to little in daylight, which drowns a fire.
  float share_of_fire = 1;
};

/// A picture that firelight falls on, a row at a time. Its relief needs the rows around, which this keeps.
class Surface {
 public:
  Surface(Size canvas, bool tile)
      : canvas_{canvas},
        tile_{tile},
        reach_{std::clamp(canvas.height / 300, 1, 12)},
        ring_{canvas.width, 2 * reach_ + 1} {}

  /// Writes into a row of a Plane. `read(y, pixels)` must fill in row y of the picture. `y` must go from 0 down.
  void light_row(int y, const auto& read, const kernels::LightRow& light, float half_bright, std::uint32_t* out) {
    const int last = std::min(y + reach_, canvas_.height - 1);
    for (int next = y == 0 ? 0 : y + reach_; next <= last; ++next) {
      read(next, row(next));
      extend_row(row(next), canvas_.width, reach_, tile_);
    }
    kernels::light_row({row(std::max(y - reach_, 0)), row(y), row(last), reach_}, light, half_bright, out,
                       canvas_.width);
  }

 private:
  std::uint32_t* row(int y) { return ring_[y % ring_.height()]; }

  Size canvas_;
  bool tile_;
  int reach_;
  Plane<std::uint32_t> ring_;
};

}  // namespace brazier
