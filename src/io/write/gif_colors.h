#pragma once

#include <vector>

#include "brazier/fuel.h"
#include "core/scene/picture.h"

namespace brazier {

/// A flame is solid but for its edge, and looks best cut there. Fog, smoke and a faded layer are thin all over, and
/// would be cut away: their alpha has to be dithered.
bool has_veil(const Picture& picture);

/// The least alpha that is solid, where there is no veil.
constexpr int half_solid = 128;

/// Either solid or wholly clear, as a GIF's pixels are.
inline Color one_bit_alpha(Color color, int least_solid) {
  return color.a < least_solid ? Color{} : Color{color.r, color.g, color.b, 255};
}

/// An inner product of differences in colour. Green counts most, as it does for the eye.
inline int weighted_dot(int r1, int g1, int b1, int r2, int g2, int b2) { return 2 * r1 * r2 + 4 * g1 * g2 + b1 * b2; }

/// A squared distance. A clear colour is further from a solid one than any two solid ones are.
inline int gap(Color from, Color to) {
  const int r = to.r - from.r;
  const int g = to.g - from.g;
  const int b = to.b - from.b;
  return weighted_dot(r, g, b, r, g, b) + 8 * (to.a - from.a) * (to.a - from.a);
}

/// At most 256 colours that stand for all that the picture can show. They come from the recipe and not from any frame,
/// so they cannot flicker, and each part of a clip gets the same. If any pixel can be clear, the first colour is.
std::vector<Color> gif_colors(const Picture& picture, const Fuel& fuel);

}  // namespace brazier
