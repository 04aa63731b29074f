#pragma once

#include <array>
#include <cstdint>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier::kernels {

struct LightRow {
  std::array<const float*, 3> rgb;  ///< linear
  /// The way to where it comes from, no longer than 1.
  const float* across;
  const float* down;
};

/// Pixels with straight alpha: a row, and those `reach` above and below it. `here` reaches as far to each side.
struct SurfaceRows {
  const std::uint32_t* above;
  const std::uint32_t* here;
  const std::uint32_t* below;
  int reach;
};

/// Adds what a surface reflects of a light. A pixel whose luminance is `half_bright` is taken to reflect half, and
/// bright parts to stand out from dark ones, and so to have a side that faces the light. Where there is no light, no
/// pixel changes.
void light_row(const SurfaceRows& surface, const LightRow& light, float half_bright, std::uint32_t* out, int count);

/// Where each pixel of a row is to be seen from, in pixels. Outside `bent` both are 0.
struct HazeRow {
  const float* across;
  const float* down;
  Columns bent;
};

/// Row `y` of a picture whose rows, up to `last_row`, lie in a ring whose height is a power of two; as seen through the
/// haze, and never from more than `reach` rows away. Writes all of `sums`: see blend.h.
void bend_row(const Plane<std::uint32_t>& ring, int y, int last_row, int reach, const HazeRow& haze,
              Plane<float>& sums);

}  // namespace brazier::kernels
