#pragma once

// Scaling is ours, and uses only the arithmetic that IEEE 754 fixes, so that every host makes the same fuel.

#include "io/read/bitmap.h"

namespace brazier {

/// Replaces a part of `target`, which may reach past its edges. Shrinking averages areas, and enlarging is bilinear,
/// both with colours weighed by their alpha. A `blocky` picture keeps its pixels square.
void stretch_onto(const PixelView& picture, Bitmap& target, const Box& place, bool blocky = false);

Bitmap resized(const PixelView& picture, Size size);

/// In whole pixels, and at least one each way.
Size with_longer_side(Pair extent, double side);

}  // namespace brazier
