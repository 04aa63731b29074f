// An SVG's tags, transforms and path data, and the route that a front takes along the lines that they give.

#include <cmath>

#include "core/fuel/route.h"
#include "fuzz.h"
#include "io/read/svg_strokes.h"

void brazier::fuzz::take(std::string_view input) {
  const std::vector<Stroke> strokes = svg_strokes(input, {1, 1});
  if (strokes.empty()) return;
  constexpr int side = 16;
  Plane<float> cross{side, side};
  for (int i = 1; i < side - 1; ++i) cross[side / 2][i] = cross[i][side / 2] = 1;
  const Route route{cross, 1, {.strokes = strokes}};
  require(route.length() > 0 && std::isfinite(route.length()) && std::isfinite(route.distance_to({0.3, 0.6})));
}
