#pragma once

// Which FlameSpace a recipe needs, from all the ways that its flames may go.

#include "core/engines/flow/flame_space.h"
#include "core/fuel/fuel_shape.h"
#include "core/keys/track.h"

namespace brazier {

/// Heat is gone by the time that air at flow.speed would have gone this many times flow.height past the fuel.
constexpr double passes_of_flames = 2;

constexpr std::size_t most_flow_cells = 9'000'000;

Track swirl_of(const Recipe& recipe, const Stage& stage);
/// 0 for flames that go outward.
Track direction_of(const Recipe& recipe, const FlowKeys& keys, const Stage& stage);

/// What flames that go outward burn, when the recipe has no fuel.
PlacedShape outward_fuel(const Stage& stage);
/// How far such flames go clockwise for each length that they go out, on a way round that is `lap` long.
double lean_of(double swirl, double lap, double speed);

/// Throws Error if the flames must tile and cannot, or must turn on a canvas that is too long for it.
FlameSpace space_for(const Recipe& recipe, const FlowKeys& keys, const Stage& stage);

}  // namespace brazier
