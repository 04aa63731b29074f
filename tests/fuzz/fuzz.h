#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "brazier/error.h"

namespace brazier::fuzz {

/// Each target defines this. It may throw Error; anything else is a fault.
void take(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

}  // namespace brazier::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    brazier::fuzz::take({reinterpret_cast<const char*>(data), size});
  } catch (const brazier::Error& error) {
    brazier::fuzz::require(error.what()[0] != '\0');
  }
  return 0;
}
