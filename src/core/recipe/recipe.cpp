#include "brazier/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "brazier/catalog.h"
#include "core/engines/clip_keys.h"
#include "core/keys/animated.h"
#include "core/keys/layers.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"
#include "core/recipe/key_path.h"
#include "core/recipe/migrations.h"
#include "core/recipe/typed_value.h"
#include "core/recipe/value_check.h"

namespace brazier {
namespace {

void require_listed(const Entries& entries, const std::string& layer, const std::string& key, int line = 0) {
  const std::vector<std::string> names = layer_names(entries);
  if (layer.empty() || contains(names, layer)) return;
  throw error_at(entries.source, line, key,
                 names.empty()
                     ? fmt::format(R"(the layer is not listed; add layers = ["{}"] at the top)", layer)
                     : fmt::format(R"("{}" is not listed in layers; add it there, or use {})", layer, one_of(names)));
}

Entries::Entry checked_entry(const Entries& entries, const KeyPath& path, const Value& value, int line = 0) {
  require_listed(entries, path.layer, path.written(), line);
  try {
    return {path.is_keyframes ? checked_keyframes(*path.key, value) : checked(*path.key, value), line, true};
  } catch (const Error& error) {
    throw error_at(entries.source, line, path.written(), error.what());
  }
}

bool is_empty_list(const Value& value) { return value.is_list() && value.list().empty(); }

/// Whether the entry names a fuel: an empty text, or the shape "auto", does not.
bool gives_fuel(const Key& key, const Value& value) {
  return contains(fuel_kinds, key.name) && value.written() != key.default_value;
}

void drop_unlisted_layers(Entries& entries) {
  const std::vector<std::string> names = layer_names(entries);
  std::erase_if(entries.by_key, [&](const auto& entry) {
    return entry.first.starts_with(layer_table) && !contains(names, KeyPath::parse(entry.first).layer);
  });
}

std::shared_ptr<const Entries> with_entry(const Entries& old, const KeyPath& path, const Value& value) {
  Entries::Entry entry = checked_entry(old, path, value);
  auto entries = std::make_shared<Entries>(old);
  if (gives_fuel(*path.key, entry.value)) make_way_for_fuel(*entries, path.scope(), path.key->name);
  entries->by_key.erase(KeyPath{path.layer, true, path.key}.written());
  if (!path.is_keyframes || !is_empty_list(value)) entries->by_key.insert_or_assign(path.written(), std::move(entry));
  // Only a text has a version. What is in memory is always of the newest.
  entries->by_key.erase("version");
  if (path.key->name == "layers") drop_unlisted_layers(*entries);
  return entries;
}

std::string in_text(const Value& value, bool is_keyframes) {
  if (!is_keyframes || !follows_sound(value)) return value.written();
  const Value::List& list = value.list();
  return fmt::format("{{ sound = {}, from = {}, to = {} }}", list[0].written(), list[1].written(), list[2].written());
}

/// The keys of the top level, or of one layer, table by table.
void append_scope(const Entries& entries, const std::string& layer, std::string& toml) {
  std::string open_table;
  for (const bool is_keyframes : {false, true}) {
    for (const Key& key : keys()) {
      const std::string path = KeyPath{layer, is_keyframes, &key}.written();
      const Value* value = entries.find(path);
      if (value == nullptr && path != "version") continue;
      // Keyframes share one table, so there a key keeps its dot.
      const std::size_t name = is_keyframes ? path.size() - key.name.size() : path.rfind('.') + 1;
      if (path.substr(0, name) != open_table) toml += fmt::format("\n[{}]\n", path.substr(0, name - 1));
      open_table = path.substr(0, name);
      toml += fmt::format("{} = {}\n", path.substr(name),
                          value != nullptr ? in_text(*value, is_keyframes) : key.default_value);
    }
  }
}

}  // namespace

Recipe::Recipe() : entries_{std::make_shared<Entries>()} {}

Recipe Recipe::preset(std::string_view name) {
  const Preset& preset = find_preset(name);
  return Entries::yielding(parse(preset.toml, preset.name));
}

Recipe Recipe::parse(std::string_view toml, std::string_view source) {
  std::vector<Assignment> assignments = read_toml(toml, source);
  // A recipe of a later version should be refused as that, not for some key that is new in it. And the layers must be
  // known before their keys.
  for (const char* first : {"layers", "version"})
    std::stable_partition(assignments.begin(), assignments.end(),
                          [&](auto& one) { return lower_case(one.key) == first; });
  Entries entries;
  entries.source = source;
  std::map<std::string, std::string> fuel_of_layer;
  for (const auto& [name, value, line, is_empty_table] : assignments) {
    if (is_empty_table) {
      // It sets nothing, but a layer that was meant to show would be missed.
      const std::string table = lower_case(name);
      if (table.starts_with(layer_table))
        require_listed(entries,
                       table.substr(layer_table.size(), table.find('.', layer_table.size()) - layer_table.size()),
                       table, line);
      continue;
    }
    if (is_retired(name)) continue;
    const KeyPath path = KeyPath::parse(name, source, line);
    const std::string key = path.written();
    if (!value) {
      throw error_at(source, line, key,
                     path.is_keyframes ? fmt::format("expected {}, with just those three names", keyframes_accepted)
                                       : fmt::format("expected {}, but found a date or a table", path.key->accepts));
    }
    const auto [entry, is_new] = entries.by_key.emplace(key, checked_entry(entries, path, *value, line));
    if (!is_new) throw error_at(source, line, key, fmt::format("is already set on line {}", entry->second.line));
    if (path.is_keyframes && is_empty_list(*value)) {
      entries.by_key.erase(entry);
    } else if (gives_fuel(*path.key, entry->second.value)) {
      const auto [fuel, is_first] = fuel_of_layer.emplace(path.layer, key);
      if (!is_first) throw error_at(source, line, key, fuel->second + " is set too; keep one kind of fuel");
    }
  }
  migrate(entries);
  return Entries::as_recipe(std::move(entries));
}

void Recipe::set(std::string_view key, std::string_view value) {
  if (is_retired(key)) return;
  const KeyPath path = KeyPath::parse(key);
  if (value.size() > max_recipe_bytes) {
    throw error_at({}, 0, path.written(),
                   fmt::format("the value is {} KiB long, and the limit is 64 KiB", (value.size() + 1023) / 1024));
  }
  entries_ = with_entry(
      *entries_, path,
      path.is_keyframes ? read_toml_value(value).value_or(std::string{value}) : value_typed_for(*path.key, value));
}

void Recipe::set_text(std::string_view key, std::string_view text) {
  if (is_retired(key)) return;
  entries_ = with_entry(*entries_, KeyPath::parse(key), std::string{text});
}

void Recipe::reset(std::string_view key) {
  if (is_retired(key)) return;
  const KeyPath path = KeyPath::parse(key);
  require_listed(*entries_, path.layer, path.written());
  auto entries = std::make_shared<Entries>(*entries_);
  entries->by_key.erase(path.written());
  entries->by_key.erase(KeyPath{path.layer, true, path.key}.written());
  drop_unlisted_layers(*entries);
  entries_ = entries;
}

std::string Recipe::get(std::string_view key) const {
  const KeyPath path = KeyPath::parse(key);
  require_listed(*entries_, path.layer, path.written());
  const Recipe scope = path.layer.empty() ? *this : layer_of(*this, path.layer);
  const Value* value = scope.entries_->find(path.within_scope());
  return value != nullptr ? value->written() : path.is_keyframes ? "[]" : path.key->default_value;
}

std::string Recipe::to_toml() const {
  std::string toml;
  append_scope(*entries_, "", toml);
  for (const std::string& layer : layer_names(*entries_)) append_scope(*entries_, layer, toml);
  return toml;
}

std::vector<std::string> Recipe::layers() const { return layer_names(*entries_); }

Size Recipe::size() const { return ClipKeys{*this}.size; }

FrameRate Recipe::frame_rate() const { return ClipKeys{*this}.fps; }

int Recipe::frame_count() const {
  const ClipKeys clip{*this};
  const double frames = std::round(clip.duration * clip.fps.per_second());
  if (frames > max_frames) {
    throw key_error(*this, "duration",
                    fmt::format("{} seconds at {:g} fps is {} frames, and the limit is {}", clip.duration,
                                clip.fps.per_second(), frames, max_frames));
  }
  return std::max(1, static_cast<int>(frames));
}

}  // namespace brazier
