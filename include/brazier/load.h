#pragma once

// Recipes that need files or fonts. Part of brazier::io. File names are UTF-8.

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/recipe.h"

namespace brazier {

/// Reads a file from disk, or throws Error: also when it has more than `max_bytes`.
struct DiskReader {
  [[nodiscard]] std::string operator()(const std::string& name, std::size_t max_bytes) const;
};
inline constexpr DiskReader read_file;

/// Gives the bytes of a file that a recipe names, or throws Error: also when there are more than `max_bytes`. It is
/// made from read_file, or from any function like it.
class FileReader : public std::function<std::string(const std::string& name, std::size_t max_bytes)> {
 public:
  FileReader() = default;
  FileReader(DiskReader disk) : function{disk}, reads_disk_{true} {}
  template <class Read, class = std::enable_if_t<std::is_constructible_v<function, Read>>>
  FileReader(Read read) : function{std::move(read)} {}

  /// Whether it was made from read_file itself.
  [[nodiscard]] bool reads_disk() const { return reads_disk_; }

 private:
  bool reads_disk_ = false;
};

/// A preset by its name, or a .toml file. File names inside the file are taken as relative to it, and are rewritten so
/// that they hold from the working directory.
[[nodiscard]] Recipe load_recipe(const std::string& preset_or_file);
/// The same, where `read` gives the file.
[[nodiscard]] Recipe load_recipe(const std::string& preset_or_file, const FileReader& read);

/// A recipe with all that it needs from outside: ready for `Fire{scene.recipe, scene.fuel}`.
struct Scene {
  Recipe recipe;                      ///< a palette file's colours stand in place of its name, and it keeps the
                                      ///< levels of its sound
  Fuel fuel;                          ///< the text or image, fitted to the canvas; with no pixels if there is neither.
                                      ///< With layers, it is in `fuel.layers`.
  std::vector<std::string> warnings;  ///< such as a missing font
  std::vector<std::string> files{};   ///< all that it was read from, and that a fuel that moves goes on reading
};

/// Reads the recipe's palette file, image, backdrop and sound, and lays out its text. No file is opened that `read` has
/// not given, and `read` is not kept. So only with read_file itself are a video and numbered pictures left on disk
/// until they are played; another reader is asked for all of them at once. `check_cancel` is called between the frames
/// of a picture that moves, and may throw to stop the loading. Where a Fire would burn `own_fuel`, no text or image is
/// loaded. A recipe with no `duration` gets one that is whole laps of a picture that moves, so count the frames of
/// Scene::recipe. So too a `backdrop` gives it its size, rate and duration, and a `sound` its duration, unless those
/// were set or parsed; a preset's own yield.
[[nodiscard]] Scene load_scene(const Recipe& recipe, const FileReader& read = read_file,
                               const std::function<void()>& check_cancel = {}, const Fuel& own_fuel = {});

}  // namespace brazier
