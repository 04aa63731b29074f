#pragma once

#include <cstdint>

#include "core/paint/frame.h"
#include "core/paint/look.h"

namespace brazier {

/// A colour of the fuel, scorched and glowing as DrawnFuel's bytes say.
Color charred(const Look& look, Color color, std::uint8_t scorch, std::uint8_t ember);

/// Lowers a row of the flames' shades in the shadow of the frame's drawn fuel, which must have one. Light letters then
/// stand out against deep colours, and yet have no dark halo.
void cool_behind_fuel(const Look& look, const LayerFrame& frame, int y, std::uint8_t* shades);

/// Lays row `y` of the frame's drawn fuel over a row of RGBA pixels.
void paint_fuel(const Look& look, const LayerFrame& frame, int y, std::uint8_t* rgba);

}  // namespace brazier
