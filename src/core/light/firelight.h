#pragma once

#include <array>

#include "core/color/srgb.h"
#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/kernels/lighting.h"
#include "core/paint/frame.h"
#include "core/paint/look.h"

namespace brazier {

/// By flame at some position along the palette.
LinearRgb light_thrown_by(const Look& look, float position);

/// The light that a frame's flames throw around them. It is smooth, so it is worked out on a coarse grid.
class Firelight {
 public:
  Firelight(Size canvas, bool tile);

  /// For each frame: clear(), add() each layer, and spread().
  void clear();
  void add(const Look& look, const LayerFrame& frame, float opacity);
  void spread(float strength);
  /// After spread(): makes it die before the canvas ends, for a sprite, whose edge would show as a box.
  void fade_to_edges();

  /// Rows cost least from the top down. They are valid until the next call.
  kernels::LightRow row(int y);
  /// After add(): how much flame each cell holds, whatever its colour.
  [[nodiscard]] const Plane<float>& flames() const { return flames_; }

 private:
  void find_ways();

  enum Channel { red, green, blue, across, down, channels };
  /// One blur for each doubling of the distance comes close to an inverse square. The first wraps the
  /// light round the edges of drawn fuel.
  static constexpr std::array<double, 5> radii{0.055, 0.13, 0.3, 0.66, 1.4};

  Size grid_;
  bool tile_;
  std::array<Blur, radii.size()> blurs_;
  std::array<Plane<float>, 3> emitted_;
  Plane<float> flames_;
  Plane<float> scratch_;
  std::array<Plane<float>, channels> light_;
  std::array<Enlarger, channels> enlargers_;
  Plane<float> rows_;
};

/// Scales a grid over the canvas down to 0 at its edges, over `margin` of its shorter side.
void fade_towards_edges(Plane<float>& plane, double margin, bool tile);

}  // namespace brazier
