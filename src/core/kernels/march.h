#pragma once

// Rays go through the volume side by side, a column of them and one slice at a time.

#include "core/kernels/blocks.h"

namespace brazier::kernels {

/// What a column of rays has met so far.
struct Rays {
  float* flame = nullptr;      ///< the flame in the last slice
  float* clearness = nullptr;  ///< the share of this slice's light that reaches the eye
  float* light = nullptr;      ///< from flames
  float* alpha = nullptr;      ///< of smoke
  float* daylight = nullptr;   ///< how well lit that smoke is, times its alpha
};

/// How flame gives and takes light. With f the flame above `edge` and t = f / (f + skin_width), its skin shines by
/// skin * warmth * d(t^2)/df, averaged exactly between two slices: a skin thinner than they are apart would alias if
/// it were sampled (Engel, Kraus and Ertl, 2001). Its body shines by body * f^2.
struct Emission {
  float edge = 0;
  float skin_width = 1;
  float skin = 0;
  float body = 0;
  float cold = 0;     ///< both are multiplied by the warmth plus this
  float opacity = 0;  ///< the skin's optical depth, for each unit of its light at a warmth of 1
  float veil = 0;     ///< the body's, for each unit of f
};

void march_flame(const Emission& emission, const Between& flame, const Between& warmth, Columns cells,
                 const Rays& rays);

/// A slice's optical depth is d = density * (smoke - edge), and its alpha d / (1 + d / 2), from 0 to 1. Hot smoke
/// shines by alpha * embers * warmth^2.
struct Absorption {
  float edge = 0;
  float density = 0;
  float embers = 0;
};

struct SmokeColumn {
  Between smoke;
  Between daylight;
  Between warmth;  ///< not read without embers
};

void march_smoke(const Absorption& absorption, const SmokeColumn& column, Columns cells, const Rays& rays);

struct Exposure {
  float glow = 0;   ///< the fire's light on smoke, for each unit of the glow around it. It shows most in the shadows
  float glare = 0;  ///< smoke that shines has its daylight divided by 1 + this times its light, or reds would be pink
};

/// Finishes rays. Their light becomes a heat from 0 to 1, which it nears as a film does, and their daylight a shade.
void develop(const Exposure& exposure, const Between& glow, Columns cells, const Rays& rays);

/// Light crosses one column of smoke. `depth` is the optical depth that it has come through, and grows by
/// density * smoke. out = 1 / (1 + the depth halfway): this falls more slowly than an exponential, as light does that
/// has been scattered many times.
void cast_shadow(const float* smoke, float density, Blocks blocks, float* depth, float* out);

}  // namespace brazier::kernels
