#pragma once

#include <optional>
#include <span>

#include "core/trace/landmarks.h"

namespace brazier {

/// A point of the line that curves are fitted to.
struct Vertex {
  Point point;
  float along = 0;  ///< the line's length up to here
  Leeway leeway;
};

/// One segment from knot to knot that keeps within the leeway of every vertex, and on the canvas, if one is found.
///
/// After Schneider, "An Algorithm for Automatically Fitting Digitized Curves" (1990), but only distances across the
/// curve are minimised, as in Blake and Isard's "Active Contours" (1998). That settles in two or three steps.
std::optional<Segment> fit_cubic(std::span<const Vertex> line, const Knot& from, const Knot& to,
                                 const Corridor& corridor);

}  // namespace brazier
