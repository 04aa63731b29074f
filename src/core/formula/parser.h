#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/kernels/arithmetic.h"

namespace brazier {

enum class Input { noise, ramp, ridge, x, y, t, fuel, plume };

struct Term {
  enum class Kind { number, input, operation };

  Kind kind = Kind::number;
  float number = 0;
  Input input = Input::noise;
  kernels::Operation operation = kernels::Operation::add;
  std::array<int, 3> operands{};  ///< earlier terms; those that the operation does not use repeat the first
};

/// Each term comes after its operands, and the last is the result.
using Formula = std::vector<Term>;

/// Throws Error, naming the column.
Formula parse_formula(std::string_view text);

bool uses(const Formula& formula, Input input);

/// `formula`, with all of `replacement` wherever it reads `input`.
Formula substituted(const Formula& formula, Input input, const Formula& replacement);

}  // namespace brazier
