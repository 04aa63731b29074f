#pragma once

#include <vector>

#include "core/formula/parser.h"
#include "core/grid/plane.h"

namespace brazier {

/// Runs a formula over a grid, a row at a time. Each part is computed no more often than what it reads can change: a
/// mask such as (ramp + ridge) / 2 is computed once and kept.
class Evaluator {
 public:
  Evaluator(Formula formula, Size grid);

  /// Call before the first frame, and whenever the planes' contents change. They must outlive their use.
  void set_fuel(const Plane<float>& fuel, const Plane<float>& plume);
  void set_time(float t);
  /// The result for one row, valid until the next call. `noise` is a row of a Plane.
  const float* row(int y, const float* noise);

 private:
  /// What a term's value changes with, as bits.
  enum Varies : unsigned { by_row = 1, by_frame = 2 };

  void plan();
  void compute(int term, int y, float* out);
  [[nodiscard]] const float* value_of(int term, int y) const;

  Formula formula_;
  Size grid_;
  std::vector<unsigned> varies_;
  std::vector<int> every_row_;      ///< the terms to compute for each row of each frame
  std::vector<Plane<float>> kept_;  ///< for each term, all its rows or none
  Plane<float> rows_;               ///< a row for each term
  const Plane<float>* fuel_ = nullptr;
  const Plane<float>* plume_ = nullptr;
  const float* noise_ = nullptr;
  float t_ = 0;
};

}  // namespace brazier
