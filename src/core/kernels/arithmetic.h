#pragma once

#include <array>

namespace brazier::kernels {

enum class Operation { add, subtract, multiply, divide, power, abs, min, max, sqrt, clamp, mix, smoothstep, sin, cos };

/// One operation of the formula language on whole rows. All three operands must be rows, even those that it does not
/// use. A result that is not finite becomes 0.
void calculate(Operation operation, const std::array<const float*, 3>& operands, float* out, int count);

}  // namespace brazier::kernels
