#include "studio/reading.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "core/keys/entries.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"
#include "core/recipe/migrations.h"

namespace brazier::studio {
namespace {

/// Where the statement that starts at `begin` ends: a list goes on while its lines end in a bracket or a comma.
std::size_t end_of_statement(std::string_view toml, std::size_t begin) {
  std::size_t end = begin;
  for (bool goes_on = true; goes_on && end < toml.size();) {
    const std::string_view line = toml.substr(end, toml.find('\n', end) - end);
    end += line.size() + 1;
    const std::size_t last = line.substr(0, line.find(" #")).find_last_not_of(" \t\r");
    const std::size_t next = toml.find_first_not_of(" \t\r\n", end);
    goes_on = (last < line.size() && line.front() != '#' && (line[last] == '[' || line[last] == ',')) ||
              (next < toml.size() && toml[next] == ']');
  }
  return std::min(end, toml.size());
}

/// Has the core read each statement by itself, so that one mistake costs only its own.
std::vector<Assignment> readable_statements(std::string_view toml) {
  std::vector<Assignment> found;
  std::string table;
  for (std::size_t begin = 0, end = 0; begin < toml.size(); begin = end) {
    end = end_of_statement(toml, begin);
    const std::string_view statement = toml.substr(begin, end - begin);
    try {
      for (Assignment& one : read_toml(statement, {})) {
        if (one.is_empty_table && statement[statement.find_first_not_of(" \t")] == '[') table = one.key + '.';
        if (one.value) found.push_back({table + one.key, std::move(one.value)});
      }
    } catch (const Error&) {
      continue;
    }
  }
  return found;
}

std::vector<Change> upgrade_of(const std::vector<Assignment>& written, const Recipe& recipe) {
  std::vector<Change> changes;
  std::set<std::string> paths;
  bool is_current = false;
  for (const Assignment& one : written) {
    const std::string path = lower_case(one.key);
    paths.insert(path);
    if (is_retired(path)) changes.push_back({path, std::nullopt});
    if (path == "version" && one.value) is_current = one.value->written() == recipe.get(path);
  }
  if (is_current) return changes;
  changes.push_back({"version", recipe.get("version")});
  for (const auto& [path, entry] : Entries::of(recipe).by_key) {
    if (!paths.contains(path)) changes.push_back({path, entry.value.written()});
  }
  return changes;
}

}  // namespace

Reading::Reading(const std::string& toml) {
  try {
    recipe = Recipe::parse(toml);
    upgrade = upgrade_of(read_toml(toml, {}), recipe);
    return;
  } catch (const Error& error) {
    mistake = error;
  }
  if (toml.size() > max_recipe_bytes) return;
  const std::vector<Assignment> written = readable_statements(toml);
  for (const Assignment& one : written) {
    if (!one.value) continue;
    try {
      recipe.set(one.key, one.value->written());
    } catch (const Error&) {
      if (one.value->is_text()) strays.push_back(one.value->text());
    }
  }
  Entries entries = Entries::of(recipe);
  migrate(entries);
  recipe = Entries::as_recipe(std::move(entries));
  upgrade = upgrade_of(written, recipe);
}

std::vector<Change> changes_between(const Recipe& from, const Recipe& to) {
  // What is added goes first, so that a table is not emptied, and taken out, on the way.
  std::vector<Change> changes;
  for (const auto& [path, entry] : Entries::of(to).by_key) {
    const Value* old = Entries::of(from).find(path);
    if (old == nullptr || old->written() != entry.value.written()) changes.push_back({path, entry.value.written()});
  }
  for (const auto& [path, entry] : Entries::of(from).by_key) {
    if (Entries::of(to).find(path) == nullptr) changes.push_back({path, std::nullopt});
  }
  return changes;
}

}  // namespace brazier::studio
