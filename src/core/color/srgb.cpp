#include "core/color/srgb.h"

#include "core/grid/portable_math.h"

namespace brazier {

const Srgb& Srgb::curve() {
  static const Srgb tables;
  return tables;
}

Srgb::Srgb() : linear_(255 * steps_a_level + 1), bytes_(light_steps + 1) {
  for (std::size_t step = 0; step < linear_.size(); ++step) {
    const double value = static_cast<double>(step) / (255 * steps_a_level);
    linear_[step] = static_cast<float>(value <= 0.04045 ? value / 12.92 : power((value + 0.055) / 1.055, 2.4));
  }
  std::size_t byte = 0;
  for (int step = 0; step <= light_steps; ++step) {
    while (byte < 255 && linear_[steps_a_level * byte + steps_a_level / 2] * light_steps < static_cast<float>(step))
      ++byte;
    bytes_[step] = static_cast<std::uint8_t>(byte);
  }
}

}  // namespace brazier
