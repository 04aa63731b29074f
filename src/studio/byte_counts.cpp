#include "studio/byte_counts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "brazier/error.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

/// 0 unless it is one number.
double amount_in(std::string digits) {
  // A comma before three digits may as well part thousands.
  if (const std::size_t comma = digits.find(','); comma > 0 && comma < digits.size() && digits.size() - comma <= 3)
    digits[comma] = '.';
  char* end = nullptr;
  const double amount = std::strtod(digits.c_str(), &end);
  return *end == '\0' && !digits.ends_with('.') ? amount : 0;
}

/// 0 unless it is a unit.
double bytes_in_unit(std::string_view unit) {
  const std::size_t power = unit.empty() ? 0 : std::string_view{"kmg"}.find(unit.front()) + 1;
  if (power > 0) unit.remove_prefix(unit.substr(1, 1) == "i" ? 2 : 1);
  const bool is_known = unit.empty() || unit == "b" || unit == "byte" || unit == "bytes";
  return is_known ? std::ldexp(1, 10 * static_cast<int>(power)) : 0;
}

}  // namespace

std::uint64_t parse_bytes(std::string_view flag, std::string_view text) {
  constexpr std::size_t longest_number = 16;
  const std::string typed = lower_case(trimmed(text));
  const std::size_t digits = std::min(typed.find_first_not_of("0123456789.,"), typed.size());
  const double bytes =
      amount_in(typed.substr(0, digits)) * bytes_in_unit(trimmed(std::string_view{typed}.substr(digits)));
  if (bytes < 1 || digits > longest_number)
    throw Error{fmt::format("{}: expected a size such as 50000, 64K or 2M, but found \"{}\"", flag, text)};
  return static_cast<std::uint64_t>(std::min(bytes, 1e18));
}

std::string readable_size(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size < 1e3) return fmt::format("{} bytes", bytes);
  if (size < 1e6) return fmt::format("{:.1f} kB", size / 1e3);
  return size < 1e9 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.1f} GB", size / 1e9);
}

}  // namespace brazier
