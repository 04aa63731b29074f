#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace brazier::app {

/// A run of frames or seeds. `end` is the first that is left out.
struct Span {
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> end;
};

/// "A:B", where either may be left out. Both are from 0 to `max`. Throws Error, naming the flag.
Span parse_span(std::string_view flag, std::string_view text, std::int64_t max);

}  // namespace brazier::app
