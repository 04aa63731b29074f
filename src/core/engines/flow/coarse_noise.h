#pragma once

#include <optional>
#include <span>

#include "core/engines/flow/flame_space.h"
#include "core/engines/fractal_noise.h"

namespace brazier {

/// FractalNoise on a grid, worked out for every few rows and blended between them. Flames' noises are tall, so that
/// loses nothing that shows, if the blend is smooth. A straight one has the same slope all the way from one exact row
/// to the next: the curl of that moves in slabs, and gives a flame's edge saw teeth.
class CoarseNoise {
 public:
  /// It has `extra_columns` more than the space, which must outlive it. `deviation` scales the noise.
  CoarseNoise(const FractalNoise::Shape& shape, const FlameSpace& space, int extra_columns, float deviation,
              const Clock& clock, Hash seed);

  /// `wanted` gives the columns that will be read in each row, and must last until the last of them is.
  void start(double seconds, FractalNoise::Slide slide, std::span<const Columns> wanted);
  /// Ask from the top down, which may be -1. The row is good in the wanted columns of itself and of the rows beside it,
  /// and in two more on the right. It lasts for two more calls.
  const float* row(int y);

 private:
  [[nodiscard]] Columns wanted_in(int top, int bottom) const;
  const float* exact_row(int index);
  void write_row(int y, Columns columns, float* row);

  const FlameSpace* space_;
  FractalNoise noise_;
  std::optional<FractalNoise> core_;  ///< takes over where the columns crowd together
  double spacing_;
  float deviation_;
  int stride_;
  std::vector<std::array<float, 4>> blends_;  ///< for each row of a stride
  std::span<const Columns> wanted_;
  std::array<int, 4> held_{};
  Plane<float> exact_;  ///< four rows that are held, and one to work in
  Plane<float> blended_;
};

}  // namespace brazier
