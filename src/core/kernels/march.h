#pragma once

// Rays go through the volume side by side, a column of them and one slice at a time.

#include "core/kernels/blocks.h"

namespace brazier::kernels {

/// What a column of rays has met so far.
struct Rays {
  std::array<float*, 4> flame{};  ///< in the last four slices, from the furthest back. The first is overwritten
  float* clearness = nullptr;     ///< the share of this slice's light that reaches the eye
  float* light = nullptr;         ///< from flames
  float* alpha = nullptr;         ///< of smoke
  float* daylight = nullptr;      ///< how well lit that smoke is, times its alpha
  float* depth = nullptr;         ///< of what has hidden the rest, times the share that it hides
  float here = 0;                 ///< the depth of this slice
};

/// How flame gives and takes light. With f the flame above `edge` and t = f / (f + skin_width), its skin shines by
/// skin * warmth * d(t^2)/df, averaged exactly between two slices: a skin thinner than they are apart would alias if
/// it were sampled (Engel, Kraus and Ertl, 2001). Its body shines by body * f^2.
///
/// Flame stops at 0, so from the last slice outside it to the first inside, it seems to climb more slowly than it does,
/// by an amount that goes round with each slice: ripples. With `smoothing`, the skin is found between the means of
/// neighbouring slices, and its slope is at least 3/4 of that in the gap on either side that climbs most. For that it
/// is lit late.
struct Emission {
  float edge = 0;
  float skin_width = 1;
  float skin = 0;
  float body = 0;
  float cold = 0;       ///< both are multiplied by the warmth plus this
  float opacity = 0;    ///< the skin's optical depth, for each unit of its light at a warmth of 1
  float veil = 0;       ///< the body's, for each unit of f
  float smoothing = 0;  ///< from 0 to 1
};

void march_flame(const Emission& emission, const Between& flame, const Between& warmth, Blocks blocks,
                 const Rays& rays);

/// A slice's optical depth is d = density * (smoke - edge) + haze * min(smoke, edge), and its alpha d / (1 + d / 2),
/// from 0 to 1. Hot smoke shines by alpha * (embers * warmth^2 + afterglow).
struct Absorption {
  float edge = 0;
  float density = 0;
  float embers = 0;
  float afterglow = 0;
  float haze = 0;
};

struct SmokeColumn {
  Between smoke;
  Between sunlit;  ///< the smoke times its daylight, which is 0 where there is no smoke to need any
  Between warmth;  ///< not read without embers
};

void march_smoke(const Absorption& absorption, const SmokeColumn& column, Blocks blocks, const Rays& rays);

/// `blocks`, less those in which `values` are all within `tolerance` of `end`.
Blocks unfinished(const float* values, float end, float tolerance, Blocks blocks);

/// What stands out from its surroundings is lit more, and a crease less (Luft, Colditz and Deussen, 2006). With r the
/// mean depth around a ray less its own, times `scale`, light is multiplied by 1 + flame * r / (1 + |r|), and daylight
/// likewise.
struct Relief {
  float scale = 0;
  float flame = 0;
  float smoke = 0;
};

void emboss(const Relief& relief, const Between& mean_depth, Blocks blocks, const Rays& rays);

struct Exposure {
  float glow = 0;   ///< the fire's light on smoke, for each unit of the glow around it. It shows most in the shadows
  float glare = 0;  ///< smoke that shines has its daylight divided by 1 + this times its light, or reds would be pink
  float toe = 0;    ///< flames' light l is first multiplied by (l^2 + l * toe / 2) / (l^2 + toe^2)
};

/// Finishes rays. Their light becomes a heat from 0 to 1, which it nears as a film does, and their daylight a shade.
void develop(const Exposure& exposure, const Between& glow, Blocks blocks, const Rays& rays);

/// Light crosses one column of smoke. `depth` is the optical depth that it has come through, and grows by
/// that of the smoke. out = smoke / (1 + the depth halfway): this falls more slowly than an exponential, as light does
/// that has been scattered many times. The columns that lie `soon` further on are fetched early.
void cast_shadow(const float* smoke, const Absorption& absorption, Blocks blocks, float* depth, float* out,
                 std::ptrdiff_t soon = 0);

}  // namespace brazier::kernels
