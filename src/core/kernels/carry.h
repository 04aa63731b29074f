#pragma once

#include <cstddef>
#include <span>

#include "core/kernels/blocks.h"
#include "core/kernels/resample.h"

namespace brazier::kernels {

/// How far each cell of a strip has moved along one axis: velocity * scale + bias cells, kept within `reach`.
struct Drift {
  const float* velocity = nullptr;
  std::ptrdiff_t stride = 0;  ///< from one column of the strip to the next
  float scale = 1;
  float bias = 0;
  int reach = 0;  ///< at most 100
};

/// One quantity that a drift carries.
struct Cargo {
  /// from[k] + offset is the strip that lies k cells along the axis, for k from -reach - 1 to reach + 2. Where those
  /// are one strip, moved down by k cells, it may be read two blocks further.
  const float* const* from = nullptr;
  std::ptrdiff_t offset = 0;
  std::ptrdiff_t from_stride = 0;
  /// within[k] has the blocks that may hold something anywhere from here to k << `shift` cells along the axis, for k
  /// from -reach >> shift to (reach >> shift) + 1.
  const Blocks* within = nullptr;
  int shift = 0;
  float diffusion = 0;  ///< the share of the second difference that is added; below 0 it sharpens
  float* to = nullptr;
  std::ptrdiff_t to_stride = 0;
  /// Before: those that may be written. After: those that have been, and are not all 0. The rest should be.
  Blocks blocks = 0;
};

/// Semi-Lagrangian advection of a strip along one axis. Each cell takes the value where it came from, on a Catmull-Rom
/// spline that is kept between its two nearest samples. A vector's cells come from a few neighbouring columns, so
/// selecting among those stands in for a gather.
void carry(const Drift& drift, std::span<Cargo> cargoes);

/// out[y] = between[y]
void blend(const Between& between, Blocks blocks, float* out);

struct Stirred {
  Between velocity;
  Between gain;
};

/// For each column of a strip, out[y] = velocity[y] + gain[y] * noise[y].
void stir(std::span<const Stirred> columns, const NoiseColumn& noise, Blocks blocks, float* out, std::ptrdiff_t stride);

/// As resample(), for several columns and three taps that never skip. `blocks` and `out` count from tap `top`. The
/// columns that lie `next` further on are fetched early.
void enlarge_down(std::span<const float* const> columns, std::ptrdiff_t next, const Taps& taps, int top, Blocks blocks,
                  Plane<float>& out);

/// The greatest magnitude in the blocks.
float peak(const float* column, Blocks blocks);

}  // namespace brazier::kernels
