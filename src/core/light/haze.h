#pragma once

#include <array>

#include "core/grid/blur.h"
#include "core/grid/enlarger.h"
#include "core/grid/stage.h"
#include "core/kernels/lighting.h"

namespace brazier {

/// How hot air bends the view through it: a ripple that rises, as strong as the air there is hot.
class Haze {
 public:
  /// `flames` is the size of what stir() is given.
  Haze(Size flames, Size canvas, const Clock& clock, bool tile);

  /// At a strength of 1, nothing is moved further than this, in canvas heights.
  static constexpr float reach = 0.012F;

  /// `flames` is from 0 to 1, and `seconds` within the loop. `fades` is as Firelight::fade_to_edges().
  void stir(const Plane<float>& flames, double seconds, float strength, bool fades);

  /// Rows cost least from the top down. They are valid until the next call.
  kernels::HazeRow row(int y);
  /// From 0 to about 1.
  const float* heat_row(int y);

 private:
  void find_hot_air(const Plane<float>& flames, bool fades);
  void ripple(std::size_t axis, double seconds, float pixels);

  Size canvas_;
  Size grid_;
  Clock clock_;
  bool tile_;
  Blur blur_;
  Plane<float> coarse_heat_;
  Enlarger heat_to_grid_;
  Plane<float> heat_;
  Plane<float> knots_;    ///< of the ripple, which rise with it
  Plane<float> between_;  ///< the knots' columns, at each row of the grid
  Enlarger knots_to_grid_;
  std::array<Plane<float>, 2> offsets_;
  std::array<Enlarger, 3> to_canvas_;
  Plane<float> rows_;
};

}  // namespace brazier
