#include "core/keys/toml_reader.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "brazier/error.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

/// Keys are at most four tables deep, and values three lists deep. Stopping soon after keeps our own recursion shallow.
constexpr int deepest = 5;

/// A row of dots counts as one, and a decimal point as none.
int dots_in(std::string_view line) {
  int dots = 0;
  bool has_point = false;  // since the last comma
  char last = 0;
  for (const char letter : line) {
    const bool follows_digit = last >= '0' && last <= '9';
    if (letter == '.' && last != '.' && (has_point || !follows_digit)) ++dots;
    has_point = letter == '.' || (has_point && letter != ',');
    last = letter;
  }
  return dots;
}

/// toml++ recurses once for each part of a dotted key, and a browser or a game's thread has little stack. Only inline
/// tables put one line's key inside another's, so without them the worst line is all that matters.
bool has_too_many_dots(std::string_view text) {
  constexpr int most_dots = 500;
  const bool nests = text.find('{') != std::string_view::npos;
  int total = 0;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
    const int dots = dots_in(line);
    if (dots > deepest || (nests && dots > 1)) total += dots;
    begin += line.size() + 1;
  }
  return total > most_dots;
}

std::string_view line_of(std::string_view text, int number) {
  for (int line = 1; line < number; ++line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

/// toml++ takes the line's end for a control character in the string.
bool leaves_quote_open(std::string_view line) {
  char quote = 0;
  for (std::size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
    if (quote == '"' && line[i] == '\\') {
      ++i;
    } else if (line[i] == quote) {
      quote = 0;
    } else if (quote == 0 && (line[i] == '"' || line[i] == '\'')) {
      quote = line[i];
    }
  }
  return quote != 0;
}

std::optional<Value> value_of(const toml::node& node, int depth = 0) {
  if (const auto* flag = node.as_boolean()) return Value{flag->get()};
  if (const auto* integer = node.as_integer()) return Value{static_cast<double>(integer->get())};
  if (const auto* number = node.as_floating_point()) return Value{number->get()};
  if (const auto* text = node.as_string()) return Value{text->get()};
  if (!node.is_array() || depth == deepest) return std::nullopt;
  Value::List list;
  for (const toml::node& element : *node.as_array()) {
    std::optional<Value> value = value_of(element, depth + 1);
    if (!value) return std::nullopt;
    list.push_back(std::move(*value));
  }
  return Value{std::move(list)};
}

/// Whether the table is meant as { sound, from, to }, though it may have a mistake.
bool is_following(const toml::node& node) {
  if (!node.is_table()) return false;
  return std::any_of(node.as_table()->begin(), node.as_table()->end(), [](const auto& field) {
    return std::count(following_fields.begin(), following_fields.end(), lower_case(field.first.str())) > 0;
  });
}

/// As a list. None unless it has just those three.
std::optional<Value> following_in(const toml::table& table) {
  Value::List list;
  for (const std::string_view wanted : following_fields) {
    for (const auto& [name, node] : table) {
      if (lower_case(name.str()) != wanted) continue;
      if (std::optional<Value> value = value_of(node)) list.push_back(std::move(*value));
    }
  }
  if (list.size() != table.size() || !follows_sound(list)) return std::nullopt;
  return Value{std::move(list)};
}

bool is_in_animate(const std::string& key) { return without_layer(lower_case(key)).starts_with(animate_table); }

void flatten(const toml::table& table, const std::string& prefix, int depth, std::vector<Assignment>& assignments) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string{name.str()};
    if (is_following(node) && is_in_animate(key)) {
      assignments.push_back({key, following_in(*node.as_table()), static_cast<int>(name.source().begin.line)});
    } else if (node.is_table() && depth < deepest) {
      if (node.as_table()->empty()) assignments.push_back({key, {}, static_cast<int>(name.source().begin.line), true});
      flatten(*node.as_table(), key + '.', depth + 1, assignments);
    } else {
      assignments.push_back({key, value_of(node), static_cast<int>(name.source().begin.line)});
    }
  }
}

}  // namespace

std::string place_prefix(std::string_view source, int line) {
  if (line == 0) return source.empty() ? "" : fmt::format("{}: ", source);
  return source.empty() ? fmt::format("line {}: ", line) : fmt::format("{}:{}: ", source, line);
}

std::vector<Assignment> read_toml(std::string_view text, std::string_view source) {
  if (text.size() > max_recipe_bytes) throw Error{place_prefix(source, 0) + "a recipe may have at most 64 KiB"};
  if (has_too_many_dots(text))
    throw Error{place_prefix(source, 0) + "a recipe may have at most 500 dots outside its numbers"};
  try {
    std::vector<Assignment> assignments;
    flatten(toml::parse(text), "", 0, assignments);
    std::stable_sort(assignments.begin(), assignments.end(), [](auto& a, auto& b) { return a.line < b.line; });
    return assignments;
  } catch (const toml::parse_error& error) {
    const int line = static_cast<int>(error.source().begin.line);
    if (leaves_quote_open(line_of(text, line)))
      throw Error{place_prefix(source, line) + "a quote is not closed by the end of its line", "", line};
    throw Error{fmt::format("{}{} (a recipe is UTF-8 TOML: key = value, with text in straight quotes and # before a "
                            "comment)",
                            place_prefix(source, line), error.description()),
                "", line};
  }
}

std::optional<Value> read_toml_value(std::string_view text) {
  if (text.size() > max_recipe_bytes || has_too_many_dots(text)) return std::nullopt;
  try {
    const toml::table table = toml::parse(fmt::format("value = {}", text));
    if (table.size() != 1) return std::nullopt;
    const toml::node& node = *table.get("value");
    return is_following(node) ? following_in(*node.as_table()) : value_of(node);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace brazier
