#pragma once

#include <cstdint>
#include <optional>

#include "core/grid/columns.h"
#include "core/grid/plane.h"

namespace brazier::kernels {

/// Heat in 16 bits: one load then fetches two neighbours, and two runs that nearly agree soon agree exactly.
using Heat = std::uint16_t;
constexpr float full_heat = 65535;

/// Each step keeps only a small share of the heat above this, so that a flickering fuel seldom clips it.
constexpr float shoulder_heat = 0.92F * full_heat;
constexpr float shoulder_slope = 0.1F;

/// Makes the chill from noise and a row of arches: noise * `noise` + arch * `depth`. An arch is least, and comes to a
/// point, at each tooth, and its mean is 0. So a tongue stands on each tooth, with a sharp tip and a round valley.
struct Comb {
  float noise = 1;
  float depth = 0;
  float middle = 0;  ///< the column of one tooth
  float teeth = 0;   ///< for each cell
  float jitter = 0;  ///< the teeth that the noise moves them by
};

/// What is the same for every cell of a step. Distances are in cells.
struct StepSettings {
  float wind = 0;        ///< to the right, for each cell risen
  float least_rise = 0;  ///< the swirl may slow the rise to this share, and no further
  float reach = 0;       ///< nothing moves further, up or across
  Comb comb;
  float least_cooling = 0;
  float flicker = 0;   ///< the fuel gives source * (1 - flicker * chill) - damp,
  float damp = 0;      ///< so that its faint edge does not burn,
  float catching = 1;  ///< and cooler air goes this share of the way to that
  bool wrap = false;
  float share = 1;          ///< of a whole step: it scales the motion, the cooling and the catching, but not a RowDrift
  float most_given = 1e9F;  ///< by the fuel
  float fall = 0;           ///< on a detour, nothing moves further down
};

/// One row's part of a motion that carries all the air along, such as a turn: at column x it is start + x * slope.
struct RowDrift {
  float right = 0;
  float right_slope = 0;
  float up = 0;
  float up_slope = 0;
};

/// What solids do to one row. Air that they turn aside cools more slowly, or no flame would last the way round one: by
/// rise / (rise + detour_sparing * (|right| + |up|)), down to a limit.
struct DetourRow {
  const float* right;  ///< these two are added to the air's own motion
  const float* up;
  const float* open;  ///< scales the heat: 0 inside a solid
};
constexpr float detour_sparing = 2;
constexpr float least_detour_cooling = 0.45F;

/// What acts on one row in one step. Every pointer is to a row of a Plane.
struct Air {
  /// Three rows of a stream function, the middle one with a cell more on each side. Its curl is the swirl.
  const float* stream_above;
  const float* stream;
  const float* stream_below;
  const float* swirl;  ///< scales the curl
  const float* rise;
  const float* inflow;   ///< to the right
  const float* cooling;  ///< the heat lost is cooling * max(least_cooling, 1 + unevenness * chill)
  const float* unevenness;
  const float* source;
  const float* noise;       ///< for the chill
  std::ptrdiff_t soon = 0;  ///< from each of the steady rows, `swirl` to `source`, to one that will be needed soon
  std::optional<RowDrift> drift{};
  std::optional<DetourRow> detour{};
};

/// One semi-Lagrangian step (Stam, 1999) of some columns of row `y`: each cell takes the heat from where its air came
/// from, cools, and is heated by the fuel. Returns columns that hold all the heat written.
///
/// `from` has a cold border: two more rows at the bottom, and in its slack one cell on the left and two on the right.
Columns advect_row(const Plane<Heat>& from, int y, const Air& air, const StepSettings& settings, Columns columns,
                   Heat* out);

/// How far a whole step would carry the air of each cell, with its drift.
void motion_of_row(const Air& air, const StepSettings& settings, Columns columns, float* right, float* up);

/// How a sheet of flame shines: h * (1 + rim) / (1 + rim * h) - hollow * h, where h is its heat from 0 to 1.
struct Shine {
  float weight = 1;
  float rim = 0;     ///< brightens the sheet's cool edge
  float hollow = 0;  ///< dims its hot middle
};

/// out[x] += shine.weight * the shine of heat[x] * brightness[x]
void add_shine(const Heat* heat, const Shine& shine, const float* brightness, float* out, Columns columns);

}  // namespace brazier::kernels
