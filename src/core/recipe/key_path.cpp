#include "core/recipe/key_path.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/keys/layers.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool has_it = text.starts_with(prefix);
  if (has_it) text.remove_prefix(prefix.size());
  return has_it;
}

/// The last part of a key's name, as one of a kind.
std::string_view noun_of(std::string_view name) {
  name.remove_prefix(name.rfind('.') + 1);
  return name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0));
}

/// A key of the table that was typed is the best guess. Another table's is one only if no third has the like: whoever
/// typed sparks.color did not mean the colour of the fuel, or of the smoke.
std::string guess_at_key(std::string_view typed) {
  const std::vector<std::string_view> all = names_of(keys());
  const std::string_view table = typed.substr(0, typed.find('.') + 1);
  std::vector<std::string_view> siblings;
  std::vector<std::string_view> unmistakable;
  for (const std::string_view name : all) {
    const auto is_namesake = [&](std::string_view other) { return noun_of(other) == noun_of(name); };
    if (!table.empty() && name.starts_with(table)) siblings.push_back(name);
    if (name.find('.') == not_found || std::count_if(all.begin(), all.end(), is_namesake) == 1)
      unmistakable.push_back(name);
  }
  if (siblings.empty()) return guess_or(typed, all, "`brazier keys` lists them");
  const std::string listing = fmt::format("`brazier keys {}` lists them", table.substr(0, table.size() - 1));
  const std::string nearest = guess_or(typed, all, listing);
  return guess_or(typed, siblings, nearest == guess_or(typed, unmistakable, listing) ? nearest : listing);
}

}  // namespace

KeyPath KeyPath::parse(std::string_view name, std::string_view source, int line) {
  const std::string lower = lower_case(trimmed(name));
  std::string_view rest = lower;
  KeyPath path;
  const auto take_layer = [&] {
    if (!path.layer.empty() || !take_prefix(rest, layer_table)) return;
    const std::size_t dot = rest.find('.');
    if (dot == 0 || dot == not_found)
      throw error_at(source, line, lower, "expected layer.NAME.KEY, such as layer.flame.flow.height");
    path.layer = rest.substr(0, dot);
    rest.remove_prefix(dot + 1);
  };
  take_layer();
  path.is_keyframes = take_prefix(rest, animate_table);
  take_layer();  // "animate.layer.NAME." can mean only one thing

  const auto key = std::find_if(keys().begin(), keys().end(), [&](const Key& one) { return one.name == rest; });
  if (key == keys().end()) {
    const std::string advice = rest.starts_with("layers.") ? "a layer's table is [layer.NAME]"
                               : path.is_keyframes && rest.ends_with(".sound")
                                   ? R"(a key follows sound as a whole: KEY = { sound = "bass", from = 0.3, to = 0.8 })"
                                   : guess_at_key(rest);
    throw Error{fmt::format("{}unknown key {}; {}", place_prefix(source, line), in_quotes(name), advice),
                std::string{name}, line};
  }
  path.key = &*key;
  if (!path.layer.empty() && key->is_clip)
    throw error_at(source, line, path.written(), "belongs to the whole clip; set it at the top level");
  if (path.is_keyframes && !key->animates) {
    throw error_at(source, line, path.written(),
                   key->name + " cannot be animated; `brazier keys animate` lists the keys that can");
  }
  return path;
}

std::string KeyPath::scope() const { return layer_path(layer, ""); }

std::string KeyPath::within_scope() const { return std::string{is_keyframes ? animate_table : ""} + key->name; }

const Key& find_key(std::string_view name) { return *KeyPath::parse(name).key; }

}  // namespace brazier
