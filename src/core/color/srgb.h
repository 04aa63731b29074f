#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace brazier {

/// Light, in which amounts add up. White is 1.
using LinearRgb = std::array<float, 3>;

constexpr float luminance(LinearRgb light) { return 0.2126F * light[0] + 0.7152F * light[1] + 0.0722F * light[2]; }

/// sRGB's curve, both ways, as tables that have the same bits everywhere.
class Srgb {
 public:
  static const Srgb& curve();

  [[nodiscard]] float linear(std::uint8_t byte) const { return linear_[std::size_t{steps_a_level} * byte]; }
  /// `value` is from 0 to 1.
  [[nodiscard]] float linear(float value) const { return linear_[nearest(value, 255 * steps_a_level)]; }
  /// Light beyond white is white.
  [[nodiscard]] std::uint8_t byte(float light) const { return bytes_[nearest(light, light_steps)]; }

 private:
  static constexpr int steps_a_level = 16;
  static constexpr int light_steps = 16383;

  Srgb();
  static int nearest(float value, int steps) {
    return (static_cast<int>((value < 1 ? value > 0 ? value : 0 : 1) * static_cast<float>(2 * steps)) + 1) / 2;
  }

  std::vector<float> linear_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace brazier
