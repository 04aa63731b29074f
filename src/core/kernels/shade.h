#pragma once

#include <cstdint>
#include <span>

namespace brazier::kernels {

/// out[x] = in[x] / top
void to_unit(const std::uint8_t* in, int top, float* out, int count);

void clamp_to_unit(const float* in, float* out, int count);

/// sums[x] += clamp(in[x] * scale + bias, 0, 1)
void add_clamped(const float* in, float scale, float bias, float* sums, int count);

/// out[x] = round(clamp((heat[x] - low) * scale, 0, last))
void shade_gradient(const float* heat, float low, float scale, int last, std::uint8_t* out, int count);

/// Three rows of heat, one above the other. The middle one must be extended by an element on each side.
struct Neighbourhood {
  const float* above;
  const float* here;
  const float* below;
};

/// out[x] = round(steps * the number of levels that the pixel is above), where a level whose isoline crosses the pixel
/// counts by the share that it covers.
void shade_bands(Neighbourhood heat, std::span<const float> levels, int steps, std::uint8_t* out, int count);

}  // namespace brazier::kernels
