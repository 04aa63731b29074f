#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "brazier/error.h"
#include "brazier/recipe.h"

namespace brazier::fuzz {

/// Each target defines this. It may throw Error; anything else is a fault.
void take(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void require_saved_whole(const Recipe& recipe) {
  const std::string toml = recipe.to_toml();
  try {
    require(Recipe::parse(toml).to_toml() == toml);
  } catch (const Error&) {
    std::abort();
  }
}

/// Takes off all up to the mark, or to the end, and returns it.
inline std::string_view take_part(std::string_view& input, char mark) {
  const std::string_view part = input.substr(0, input.find(mark));
  input.remove_prefix(std::min(part.size() + 1, input.size()));
  return part;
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
