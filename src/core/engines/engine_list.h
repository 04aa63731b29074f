#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/engines/engine_kind.h"

namespace brazier {

/// The first is the default.
std::span<const EngineKind* const> engine_kinds();
std::vector<std::string_view> engine_names();

const EngineKind& engine_of(const Recipe& recipe);
inline Plume plume_of(const Recipe& recipe) { return engine_of(recipe).plume(recipe); }
/// Whether a recipe with no layers draws its fuel, as one with no flames does unless it is told not to.
bool draws_fuel(const Recipe& recipe);

/// The whole clip's. A layer with an `end` has a shorter one on its stage.
Clock clock_of(const Recipe& recipe);
/// The engine chooses the cell where the recipe does not.
Stage stage_of(const Recipe& recipe);

/// Why a key does nothing to the flames or smoke of a recipe with no layers, and what to use. Empty if it may do
/// something. Sparks are left to the caller: they follow `wind` and `seed` whatever the engine.
std::string why_ignored(const Recipe& recipe, std::string_view key);

/// About the most memory that one engine for a recipe with no layers takes, with the copies of its fuel.
double engine_bytes(const Recipe& recipe);
/// The same for one field that it has drawn.
double field_bytes(const Recipe& recipe);

}  // namespace brazier
