#pragma once

// JSON atlases, as TexturePacker, Aseprite and Brazier write them for Phaser and PixiJS.

#include <string>
#include <string_view>
#include <vector>

#include "io/read/sheet_reader.h"

namespace brazier {

/// The animation that `wanted` names. If that is empty it is the one that loops, or else the first, with a warning.
/// `name` is the file's. Throws Error.
SheetAnimation parse_atlas(std::string_view json, std::string_view name, std::string_view wanted,
                           std::vector<std::string>& warnings);

/// The names of its animations. Throws Error.
std::vector<std::string> atlas_animations(std::string_view json, std::string_view name);

}  // namespace brazier
