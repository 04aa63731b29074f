#include "app/amounts.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <regex>
#include <string>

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

std::uint64_t parse_bytes(std::string_view flag, std::string_view text) {
  constexpr std::size_t longest = 32;
  const std::regex form{R"((\d{1,12}(?:\.\d+)?) ?(?:(k)i?|(m)i?)?b?)", std::regex::icase};
  const std::string typed{text};
  std::smatch parts;
  const bool fits = typed.size() <= longest && std::regex_match(typed, parts, form);
  const double bytes = fits ? std::ldexp(std::stod(parts[1]), parts[2].matched ? 10 : parts[3].matched ? 20 : 0) : 0;
  if (bytes < 1) throw Error{fmt::format("{}: expected a size such as 50000, 64K or 2M, but found \"{}\"", flag, text)};
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace brazier::app
