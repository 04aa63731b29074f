#pragma once

#include <cstdint>

#include "brazier/shapes.h"
#include "core/grid/plane.h"

namespace brazier::kernels {

// A row of layers is added up in a Plane of four rows: R, G and B times alpha, and alpha, each from 0 to 1.
// Where flames add light, a fifth row holds the part of that alpha that covers. The last row is always what covers.

/// The alpha that a clear pixel counts for. It shows nowhere, but lets the result keep a colour where all is clear.
constexpr float faintest = 1e-10F;

/// Lays a row of a Plane of pixels over the sums, as in W3C's Compositing and Blending. Alpha is always the union, and
/// `add` stops at it.
void blend_row(const std::uint32_t* rgba, float opacity, Blend blend, Plane<float>& sums);

/// The same for the normal blend, where only `cover` of the pixels' alpha hides what is behind. It keeps a fifth row.
void cover_row(const std::uint32_t* rgba, float cover, Plane<float>& sums);

/// Lays one layer's sums over others of the same height.
void merge_row(const Plane<float>& layer, float opacity, Blend blend, Plane<float>& sums);

/// The sums as pixels with straight alpha, into a row of a Plane. Those cannot hold light that covers nothing, so it
/// covers as little as it can.
void resolve_row(const Plane<float>& sums, std::uint32_t* rgba);

/// The same with premultiplied alpha, which holds such light as colour above alpha.
void resolve_premultiplied_row(const Plane<float>& sums, std::uint32_t* rgba);

}  // namespace brazier::kernels
