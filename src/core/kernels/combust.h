#pragma once

#include "core/kernels/blocks.h"

namespace brazier::kernels {

/// One column of a flat fuel that has been given a thickness.
struct FuelColumn {
  const float* amount = nullptr;
  const float* thickness = nullptr;  ///< how far it reaches on each side of the middle slice
  float depth = 0;                   ///< how far this column is from that slice
  float sharpness = 1;               ///< of its faces
};

/// out[y] = amount[y] * saturate((thickness[y] - depth) * sharpness). Returns the blocks that are not all 0.
Blocks lay_fuel(const FuelColumn& fuel, Blocks blocks, float* out);

/// Noise cuts fuel into patches, and bites deepest where it is thin, so that its outline does not show in the flames.
struct Patches {
  float level = 1;
  float bite = 0;
  float top = 1;
};

/// fuel[y] = clamp(level + noise[y] - bite * (1 - fuel[y]), 0, top) * min(1, 2 * fuel[y])
void roughen(const Patches& patches, const NoiseColumn& noise, Blocks blocks, float* fuel);

/// What a step does to flame and smoke where they stand.
struct Combustion {
  float burnt = 0;       ///< flame falls by this much, down to 0
  float catching = 1;    ///< and then goes this share of the way up to the fuel
  float soot = 0;        ///< smoke gained for each unit of flame burnt, times the square of what that flame lacks of 1
  float fumes = 0;       ///< smoke gained for each unit of fuel
  float smoke_kept = 1;  ///< before those gains, smoke becomes smoke * smoke_kept - smoke_lost
  float smoke_lost = 0;
  float crowding = 0;             ///< smoke_kept is less by this times the smoke, down to 0
  const float* spared = nullptr;  ///< in the end, both are multiplied by spared[y] * spared_here
  float spared_here = 1;
  const float* open = nullptr;  ///< and by this, unless it is null
};

/// `blocks` are those with flame or fuel, and those with smoke. Returns those left with flame, and with smoke.
std::array<Blocks, 2> burn(const Combustion& combustion, const float* fuel, std::array<Blocks, 2> blocks, float* flame,
                           float* smoke);

}  // namespace brazier::kernels
