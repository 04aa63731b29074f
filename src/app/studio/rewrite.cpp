// This knows little of TOML: it guesses where a key's value lies, and lets the real parser judge each guess.

#include "app/studio/rewrite.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "brazier/catalog.h"
#include "brazier/error.h"

namespace brazier::app::studio {
namespace {

constexpr std::size_t nowhere = std::string::npos;

std::optional<Recipe> parsed(const std::string& toml) try { return Recipe::parse(toml); } catch (const Error&) {
  return std::nullopt;
}

/// In lower case, and without spaces, quotes or a byte order mark.
std::string plain_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    if (letter > ' ' && letter < '\x7f' && letter != '"')
      name += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return name;
}

/// A line that opens a table or sets a key.
struct Line {
  std::string table;  ///< with its dot, such as "paint.", or empty
  std::string key;    ///< in full, or empty for the line that opens the table
  std::size_t begin;
  std::size_t equals;
};

std::vector<Line> lines_of(std::string_view toml) {
  std::vector<Line> lines;
  std::string table;
  for (std::size_t begin = 0; begin < toml.size();) {
    const std::string_view line = toml.substr(begin, toml.find('\n', begin) - begin);
    const std::size_t stop = line.find_first_of("=#,");
    const std::string name = plain_name(line.substr(0, stop));
    if (name.size() > 2 && name.front() == '[' && name[1] >= 'a' && name.back() == ']') {
      table = name.substr(1, name.size() - 2) + '.';
      lines.push_back({table, "", begin, nowhere});
    } else if (stop != nowhere && line[stop] == '=') {
      lines.push_back({table, table + name, begin, begin + stop});
    }
    begin += line.size() + 1;
  }
  return lines;
}

std::optional<Line> line_of(const std::vector<Line>& lines, const std::string& key) {
  const auto line = std::find_if(lines.begin(), lines.end(), [&](const Line& one) { return one.key == key; });
  return line == lines.end() ? std::nullopt : std::optional{*line};
}

/// One past the line's value, which may run over several lines, and before any comment. The text ends with a newline.
std::size_t value_end(const std::string& toml, const Line& line) {
  constexpr int most_guesses = 1000;
  std::size_t stop = line.equals;
  for (int guess = 0; guess < most_guesses && !line.key.empty(); ++guess) {
    if (stop = toml.find_first_of("#\n", stop + 1); stop == nowhere) break;
    const std::size_t end = toml.find_last_not_of(" \t\r\n", stop - 1) + 1;
    if (parsed(line.key + toml.substr(line.equals, end - line.equals))) return end;
  }
  return toml.find('\n', line.begin);
}

std::size_t next_line(const std::string& toml, const Line& line) { return toml.find('\n', value_end(toml, line)) + 1; }

/// After the last key of its table; or, outside any table, after the comments that open the text.
void add(std::string& toml, const std::string& key, const std::string& value, const std::string& newline) {
  const std::string table = key.substr(0, key.find('.') + 1);
  const std::string text = key.substr(table.size()) + " = " + value + newline;
  const std::vector<Line> lines = lines_of(toml);
  const auto last = std::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) { return line.table == table; });
  if (last != lines.rend()) {
    toml.insert(next_line(toml, *last), text);
  } else if (table.empty()) {
    toml.insert(lines.empty() ? toml.size() : lines.front().begin, lines.empty() ? text : text + newline);
  } else {
    toml += newline + '[' + table.substr(0, table.size() - 1) + ']' + newline + text;
  }
}

}  // namespace

std::string rewritten(const std::string& toml, const Recipe& recipe) {
  const std::string wanted = recipe.to_toml();
  const std::optional<Recipe> before = parsed(toml);
  if (!before) return recipe.to_toml();
  if (before->to_toml() == wanted) return toml;

  const std::vector<Line> was_set = lines_of(before->to_toml());
  const std::vector<Line> is_set = lines_of(wanted);
  const std::string newline = toml.find("\r\n") == nowhere ? "\n" : "\r\n";
  std::string text = toml.empty() || toml.ends_with('\n') ? toml : toml + newline;
  for (const Key& key : keys()) {
    const bool keep = line_of(is_set, key.name).has_value();
    const std::string value = recipe.get(key.name);
    if (keep == line_of(was_set, key.name).has_value() && value == before->get(key.name)) continue;
    if (const std::optional<Line> line = line_of(lines_of(text), key.name); !line) {
      if (keep) add(text, key.name, value, newline);
    } else if (keep) {
      const std::size_t begin = text.find_first_not_of(" \t", line->equals + 1);
      text.replace(begin, value_end(text, *line) - begin, value);
    } else {
      text.erase(line->begin, next_line(text, *line) - line->begin);
    }
  }
  const std::optional<Recipe> after = parsed(text);
  return after && after->to_toml() == wanted ? text : wanted;
}

}  // namespace brazier::app::studio
