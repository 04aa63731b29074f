#pragma once

#include <string>

#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "io/read/loading.h"

namespace brazier {

/// An SVG's XML, whether or not it was gzipped. Throws Error.
std::string unpacked_svg(std::string bytes, const std::string& name);

/// The SVG that `fuel.image` names, drawn sharply where it is fitted to the canvas. Throws Error.
Fuel svg_fuel(std::string bytes, const Recipe& recipe, Loading& loading);

}  // namespace brazier
