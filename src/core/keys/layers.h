#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/keys/entries.h"

namespace brazier {

/// A fire burns one of these.
constexpr std::array<std::string_view, 3> fuel_kinds{"fuel.shape", "fuel.text", "fuel.image"};

/// Clears the fuel that the keys starting with `scope` give, so that one of this kind can take its place.
void make_way_for_fuel(Entries& entries, const std::string& scope, std::string_view kind);

/// "layer.NAME.KEY", or the key alone where the name is empty.
std::string layer_path(std::string_view layer, std::string_view key);

/// Back to front. None for a recipe with no layers.
std::vector<std::string> layer_names(const Entries& entries);

/// The place among `names` of a layer's name, in any letter case. Throws Error if it has none.
std::size_t find_layer(const std::vector<std::string>& names, std::string_view name);

/// The ordinary recipe that one layer stands for: its own keys, and the rest from the top level. A solid one takes
/// no engine and no sparks from there.
Recipe layer_of(const Recipe& recipe, const std::string& name);
/// The same for a name as a user gives it: see find_layer(). With no name, the recipe as it is.
Recipe layer_or_whole(const Recipe& recipe, std::string_view name);

/// Of each layer, back to front. A recipe with no layers is its own.
std::vector<Recipe> layers_of(const Recipe& recipe);

/// Whether a layer's recipe names a fuel in its own table, and so does not burn the top level's.
/// `fuel.fixed`, where it is set, says so in place of that.
bool names_own_fuel(const Recipe& layer);

/// Sets a key for every layer, in place of their own values and of keyframes.
void set_everywhere(Recipe& recipe, std::string_view key, const Value& value);

}  // namespace brazier
