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
                                   : guess_or(rest, names_of(keys()), "`brazier keys` lists them");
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
