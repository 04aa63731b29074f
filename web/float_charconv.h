#pragma once

// The parts of <charconv> that older versions of libc++ lack. Without them toml++ reads numbers through a stream, and
// the locales that come with that would be a fifth of the download.

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>

namespace std {

#if _LIBCPP_VERSION < 200000
inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  value = strtod(string{first, last}.c_str(), nullptr);  // toml++ has checked the digits
  return {last, isinf(value) ? errc::result_out_of_range : errc{}};
}
#endif

#if _LIBCPP_VERSION < 14000
inline to_chars_result to_chars(char* first, char* last, double value, chars_format = {}, int = 0) {
  return {fmt::format_to_n(first, last - first, "{}", value).out, errc{}};
}
#endif

}  // namespace std
