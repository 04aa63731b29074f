#pragma once

#include <cstdint>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier::kernels {

/// Heat in 16 bits: one gather then fetches two neighbours, and two runs that nearly agree soon agree exactly.
using Heat = std::uint16_t;
constexpr float full_heat = 65535;

/// What is the same for every cell of a step. Distances are in cells.
struct Weather {
  float wind = 0;        ///< to the right, for each cell risen
  float least_rise = 0;  ///< the swirl may slow the rise to this share, and no further
  float reach = 0;       ///< nothing moves further, up or across
  float unevenness = 0;  ///< cooling is scaled by max(least_cooling, 1 + unevenness * chill)
  float least_cooling = 0;
  float flicker = 0;  ///< the source is scaled by 1 - flicker * chill,
  float erosion = 0;  ///< and loses erosion * max(0, 1 + chill)
  bool wrap = false;
};

/// What acts on one row in one step. Every pointer is to a row of a Plane.
struct Air {
  /// Three rows of a stream function, the middle one with a cell more on each side. Its curl is the swirl.
  const float* stream_above;
  const float* stream;
  const float* stream_below;
  const float* swirl;  ///< scales the curl
  const float* rise;
  const float* inflow;   ///< to the right
  const float* cooling;  ///< heat lost
  const float* source;   ///< the least heat
  const float* chill;    ///< noise: where it is high, the air cools more and the fuel gives less
};

/// One semi-Lagrangian step (Stam, 1999) of some columns of row `y`: each cell takes the heat from where its air came
/// from, cools, and is heated by the fuel. Returns columns that hold all the heat written.
///
/// `from` has a cold border: two more rows at the bottom, and in its slack one cell on the left and two on the right.
Columns advect_row(const Plane<Heat>& from, int y, const Air& air, const Weather& weather, Columns columns, Heat* out);

/// How a sheet of flame shines: h * (1 + rim) / (1 + rim * h) - hollow * h, where h is its heat from 0 to 1.
struct Shine {
  float weight = 1;
  float rim = 0;     ///< brightens the sheet's cool edge
  float hollow = 0;  ///< dims its hot middle
};

/// out[x] += shine.weight * the shine of heat[x] * min(room[x], 1)
void add_sheet(const Heat* heat, const Shine& shine, const float* room, float* out, Columns columns);

}  // namespace brazier::kernels
