#include <cmath>

#include "core/formula/evaluator.h"
#include "fuzz.h"

void brazier::fuzz::take(std::string_view input) {
  const Plane<float> zeros{3, 2};
  Evaluator evaluator{parse_formula(input), zeros.size()};
  evaluator.set_fuel(zeros, zeros);
  evaluator.set_time(0.5F);
  const float* row = evaluator.row(1, zeros[0]);
  require(std::all_of(row, row + zeros.width(), [](float heat) { return std::isfinite(heat); }));
}
