#pragma once

// The pieces of binary files. They are strings, so that + joins them.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "brazier/color.h"

namespace brazier {

inline std::string big_endian(std::uint32_t value, int bytes = 4) {
  std::string out;
  while (bytes-- > 0) out += static_cast<char>(value >> (8 * bytes));
  return out;
}

inline std::string little_endian(std::uint32_t value, int bytes = 4) {
  const std::string reversed = big_endian(value, bytes);
  return {reversed.rbegin(), reversed.rend()};
}

inline std::string_view as_chars(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<Color> as_colors(std::span<std::uint8_t> rgba) {
  return {reinterpret_cast<Color*>(rgba.data()), rgba.size() / sizeof(Color)};
}

}  // namespace brazier
