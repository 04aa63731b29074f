#include "app/span.h"

#include <fmt/format.h>

#include <charconv>

#include "brazier/error.h"

namespace brazier::app {

Span parse_span(std::string_view flag, std::string_view text, std::int64_t max) {
  const std::size_t colon = text.find(':');
  const auto refusal = [&] {
    return Error{
        fmt::format("{}: expected A:B, two whole numbers up to {} of which B is the first left out, but found \"{}\"",
                    flag, max, text)};
  };
  const auto number = [&](std::string_view digits) -> std::optional<std::int64_t> {
    if (digits.empty()) return std::nullopt;
    std::int64_t value = -1;
    const char* end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, value).ptr != end || value < 0 || value > max) throw refusal();
    return value;
  };
  if (colon == std::string_view::npos) throw refusal();
  return {number(text.substr(0, colon)), number(text.substr(colon + 1))};
}

}  // namespace brazier::app
