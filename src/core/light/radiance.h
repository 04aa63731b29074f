#pragma once

#include <algorithm>

#include "brazier/color.h"
#include "core/color/srgb.h"

namespace brazier {

/// A painted flame is a photograph, whose highlights have been rolled off. This is the light that it left out, for a
/// colour at some position along the palette; that passes 1 where the heat does.
///
/// The strongest channel gains most, as it was the first to clip. So a core that is dimmed goes from cream to orange,
/// as a real one does, and not to grey.
inline LinearRgb light_beyond(LinearRgb painted, float position) {
  constexpr float at_hot_end = 9;
  constexpr float hottest = 1.5F;
  const float squared = std::clamp(position, 0.0F, hottest) * std::clamp(position, 0.0F, hottest);
  const float gain = at_hot_end * squared * squared;
  const float per_strongest = 1 / std::max({painted[0], painted[1], painted[2], 1e-6F});
  for (float& channel : painted) {
    const float share = channel * per_strongest;
    channel *= gain * share * share;
  }
  return painted;
}

/// In linear light the faintest alphas count for far more than they did as paint, and the rim of a glow would show.
inline float alpha_in_light(float painted) {
  constexpr float toe = 0.1F;
  return painted * painted * (1 + toe) / (painted + toe);
}

/// In linear light, times its alpha.
inline LinearRgb light_of(Color color, const Srgb& srgb) {
  const float alpha = alpha_in_light(static_cast<float>(color.a) / 255);
  return {srgb.linear(color.r) * alpha, srgb.linear(color.g) * alpha, srgb.linear(color.b) * alpha};
}

}  // namespace brazier
