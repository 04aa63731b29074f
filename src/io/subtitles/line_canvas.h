#pragma once

#include "brazier/recipe.h"
#include "core/grid/box.h"

namespace brazier {

/// The recipe without its own fuel, clock and edges, which a line of subtitles replaces.
/// Of a scene, the one layer that has flames; throws Error if there are more or none.
Recipe stripped_for_lines(const Recipe& recipe);

/// The canvas on which one line burns: the line, and as much around it as its flames can reach.
struct LineCanvas {
  /// `line` and the height of its `letters` are in pixels of the screen. A line that `travels` has flames that trail to
  /// the side.
  LineCanvas(const Recipe& stripped, Size line, double letters, bool travels);

  Recipe recipe;  ///< with its lengths changed to suit this canvas
  Size size;
  double pixel = 1;          ///< what a pixel of the canvas measures on the screen
  Pair inset{};              ///< from the canvas's top left corner to the line's, in pixels of the screen
  double letter_height = 1;  ///< in pixels of the canvas
  double rise = 1;           ///< the flames' speed, in pixels of the screen a second
};

/// The most that a travelling line adds to the wind.
constexpr double max_trailing_wind = 0.9;

}  // namespace brazier
