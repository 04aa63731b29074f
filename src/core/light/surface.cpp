#include "core/light/surface.h"

#include "core/light/radiance.h"

namespace brazier {

Ambience::Ambience(std::span<const std::uint8_t> rgba) {
  constexpr float drawn = 0.09F;
  constexpr std::size_t samples = 4096;
  const std::size_t pixels = rgba.size() / sizeof(Color);
  float sum = 0;
  for (std::size_t i = 0; i < samples && pixels > 0; ++i) {
    // Scattered, so that the samples do not line up with a pattern.
    const std::uint8_t* pixel = &rgba[sizeof(Color) * (i * std::uint64_t{2654435761} % pixels)];
    sum += luminance(light_of({pixel[0], pixel[1], pixel[2], pixel[3]}, Srgb::curve()));
  }
  const float mean = pixels > 0 ? sum / samples : drawn;
  // Things reflect about a quarter of the light, on the whole.
  half_bright = 3 * mean + 0.01F;
  if (pixels > 0) share_of_fire = 1 / (1 + mean / 0.08F);
}

}  // namespace brazier
