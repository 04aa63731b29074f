#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "brazier/error.h"
#include "brazier/recipe.h"
#include "core/keys/value.h"

namespace brazier {

struct ClipMedia;
struct SoundLevels;

constexpr std::string_view layer_table = "layer.";
constexpr std::string_view animate_table = "animate.";

/// The inside of a Recipe: the keys that were set, each already checked, and where each was written.
class Entries {
 public:
  struct Entry {
    Value value;
    int line = 0;
    bool is_given = false;       ///< the user typed or saved it. A preset's own yields to a backdrop or a sound
    bool is_layers_own = false;  ///< in a layer's recipe: it was not taken from the top level
  };

  static const Entries& of(const Recipe& recipe) { return *recipe.entries_; }
  static Recipe as_recipe(Entries entries);

  /// The same recipe, as if it were a preset: none of its entries is given.
  static Recipe yielding(const Recipe& recipe);

  /// Changes a key's value but not its place, so that later errors still point at the line.
  static void rewrite(Recipe& recipe, std::string_view path, Value value);

  /// Adds an entry, or changes its value and keeps its line. Nothing is checked.
  void put(const std::string& path, Value value) {
    by_key.try_emplace(path, Entry{value}).first->second.value = std::move(value);
  }

  /// Null when the key is at its default.
  [[nodiscard]] const Value* find(std::string_view path) const {
    const auto entry = by_key.find(path);
    return entry == by_key.end() ? nullptr : &entry->second.value;
  }

  [[nodiscard]] bool is_given(std::string_view path) const {
    const auto entry = by_key.find(path);
    return entry != by_key.end() && entry->second.is_given;
  }

  /// Null when the key has none. They may be a sound's: see animated.h.
  [[nodiscard]] const Value* keyframes(std::string_view key) const {
    return find(std::string{animate_table}.append(key));
  }

  /// By the whole path, such as "layer.flame.animate.wind".
  std::map<std::string, Entry, std::less<>> by_key;
  std::string source;
  std::string layer;  ///< the name of the layer that this recipe was made for, if any

  // What load_scene() found in the backdrop and the sound. Either may be null.
  std::shared_ptr<const SoundLevels> sound_levels{};
  std::shared_ptr<const ClipMedia> media{};  ///< the readers' and the writers' own
};

/// "animate.wind" for "layer.flame.animate.wind", and for itself. `path` is in lower case.
std::string_view without_layer(std::string_view path);

/// A message about a layer's recipe, which names the layer if it is one of several.
std::string in_layer(const Recipe& layer, std::string_view message);

/// "fire.toml:3: key: problem"
Error error_at(std::string_view source, int line, std::string_view key, std::string_view problem);

/// An error about a key's value, with the place where the recipe set it.
Error key_error(const Recipe& recipe, std::string_view key, std::string_view problem);

}  // namespace brazier
