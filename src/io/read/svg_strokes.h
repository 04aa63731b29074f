#pragma once

#include <string_view>
#include <vector>

#include "brazier/fuel.h"
#include "core/grid/box.h"

namespace brazier {

/// The lines of an SVG's paths and shapes in the order in which they are written, in the units of its `page`.
///
/// No host's renderer tells of its geometry, so this reads it, and reads nothing else: no style, and no link. The
/// picture is the judge of these lines. Route leaves out those that were not drawn as strokes, and follows by its shape
/// whatever they miss. So `xml` may be anything.
std::vector<Stroke> svg_strokes(std::string_view xml, Pair page);

}  // namespace brazier
