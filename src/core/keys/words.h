#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

constexpr std::size_t not_found = std::string_view::npos;

/// ASCII letters only, so that no locale can change the result.
std::string lower_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// A user's text in quotes for a message: on one line, and cut short if it is long.
std::string in_quotes(std::string_view text);

/// Takes a number such as "-007", "1.5" or ".5" off the front of `text`, in any locale.
std::optional<double> take_decimal(std::string_view& text);

/// The pieces of `text` between any of `separators` that are not in parentheses: trimmed, and none empty.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// `did you mean "x"?` if one of `names` is near to `typed`, and else `advice`.
std::string guess_or(std::string_view typed, const std::vector<std::string_view>& names, std::string_view advice);

/// "a, b or c"
std::string one_of(const std::vector<std::string>& words);

bool contains(const auto& words, std::string_view word) {
  return std::find(std::begin(words), std::end(words), word) != std::end(words);
}

/// The `name` of each of `items`.
std::vector<std::string_view> names_of(const auto& items) {
  std::vector<std::string_view> names;
  names.reserve(std::size(items));
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace brazier
