#pragma once

// The numbers that flags take. Each throws Error, naming the flag.

#include <cstdint>
#include <optional>
#include <string_view>

#include "studio/byte_counts.h"

namespace brazier::app {

struct Span {
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> end;
};

/// "A:B", where either may be left out. Both are from 0 to `max`.
Span parse_span(std::string_view flag, std::string_view text, std::int64_t max);

}  // namespace brazier::app
