#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "brazier/catalog.h"
#include "core/keys/value.h"

namespace brazier {

/// Stops in rising order: at least one.
using Palette = std::vector<Stop>;

/// Between stops, colours blend. Past the ends, they hold.
Color color_at(const Palette& palette, double position);

Palette evenly_spaced(std::span<const Color> colors);

/// Throws Error unless the value of paint.palette is a built-in name, a file's name, or a good list.
void check_palette(const Value& value);

/// No built-in name has a dot or a slash in it.
bool names_palette_file(const Value& value);

/// For whoever reads palette files. `loaded` is `named` with a list of colours in place of each file's name. The bands
/// of the layers that named one are given that file's own colours, unblended, unless the recipe lists others.
void keep_colors_of_files(const Recipe& named, Recipe& loaded);

/// None when there is no such name.
std::optional<Palette> built_in_palette(std::string_view name, int threshold);

}  // namespace brazier
