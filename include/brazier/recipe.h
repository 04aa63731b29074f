#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

struct Size {
  int width = 0;
  int height = 0;

  friend bool operator==(Size, Size) = default;
};

/// Frames a second as an exact fraction: 29.97 is 30000 / 1001.
struct FrameRate {
  int numerator = 30;
  int denominator = 1;

  [[nodiscard]] double per_second() const { return static_cast<double>(numerator) / denominator; }
  friend bool operator==(FrameRate, FrameRate) = default;
};

/// One thing that a user asked for, such as `--set seed=7`.
struct Setting {
  std::string key;
  std::string value;
  bool is_text = false;  ///< the value is taken as by Recipe::set_text(), and not as by Recipe::set()
};

/// Everything that describes a fire, as TOML keys; keys() in catalog.h lists them. A recipe is a value: copies are
/// independent. Each key is checked as it is set, and keys that must suit each other when a Fire is made. Names and
/// choices may be in any letter case. A call that throws Error leaves the recipe as it was.
///
/// Wherever a key is named, "layer.NAME.KEY" is that key in one of `layers`, and "animate.KEY" or
/// "layer.NAME.animate.KEY" is its list of keyframes, such as [[0, 0.2], [1, 0.8, "linear"]]. For a key that follows
/// sound it is such as ["bass", 0.3, 0.8], which may also be written { sound = "bass", from = 0.3, to = 0.8 }.
class Recipe {
 public:
  /// Every key at its default.
  Recipe();

  /// A built-in recipe; presets() in catalog.h lists them.
  [[nodiscard]] static Recipe preset(std::string_view name);
  /// Reads at most 64 KiB of TOML. `source` names the text in error messages, such as its file's name. A text of an
  /// earlier version is brought up to date, and keys that have been retired are passed over, here and in set().
  [[nodiscard]] static Recipe parse(std::string_view toml, std::string_view source = {});
  /// The recipes as the layers of one, back to front, with the last one's clip. A layer is named after its preset or
  /// file. Each is fitted to that clip's length and shape, and a one-shot stays one. Throws Error unless they come to
  /// between 1 and 16 layers.
  [[nodiscard]] static Recipe stack(std::span<const Recipe> recipes);

  /// The recipe as a user means it who types all of these over it. Where set() changes one entry, this does what was
  /// asked of the picture:
  /// - a key reaches every layer that it suits, unless the layer's own is typed too;
  /// - `duration` retimes the action, and `size` keeps the subject on the canvas. Other typed values stand;
  /// - a text or a picture takes the place of what burns, and a palette of the colours that were listed.
  /// Throws Error, with what to use, where a setting could do nothing.
  [[nodiscard]] Recipe with(std::span<const Setting> settings) const;

  /// Sets a key from a TOML value, such as "7" or "[0.3, 0.6]"; a string needs no quotes. Setting one kind of fuel
  /// clears the others, and going between a shape and a text or image also clears the fuel's position and size.
  /// Setting a key clears its keyframes, and setting `layers` clears the keys of the layers that it leaves out.
  void set(std::string_view key, std::string_view value);
  /// Like set(), but `text` is a string to the letter, quotes and all: use it for text that a user typed.
  void set_text(std::string_view key, std::string_view text);
  /// Puts a key back to its default, or in a layer, to what the top level has.
  void reset(std::string_view key);

  /// A key's value or its default, written so that it is both TOML and JSON. set() takes it back. A layer gives
  /// the value that it burns with, and a key with no keyframes gives "[]" for them.
  [[nodiscard]] std::string get(std::string_view key) const;
  /// The keys that were set, as TOML that parse() takes back.
  [[nodiscard]] std::string to_toml() const;

  /// The names of the layers, back to front. None for a recipe that is one fire.
  [[nodiscard]] std::vector<std::string> layers() const;
  /// The canvas, in pixels.
  [[nodiscard]] Size size() const;
  [[nodiscard]] FrameRate frame_rate() const;
  /// The clip's length: round(duration * fps), and at least 1. Throws Error above 216,000.
  [[nodiscard]] int frame_count() const;

 private:
  friend class Entries;
  std::shared_ptr<const class Entries> entries_;
};

}  // namespace brazier
