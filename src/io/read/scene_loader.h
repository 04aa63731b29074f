#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "brazier/load.h"
#include "io/read/file_source.h"

namespace brazier {

class Media;

/// load_scene() on any host. `files` is not kept.
[[nodiscard]] Scene load_scene(const Recipe& given, const FileSource& files, const Media& media,
                               const std::function<void()>& check_cancel = {}, const Fuel& own_fuel = {});

/// The entries that name files, at the top level and in each layer: each one's key, and the file's name.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> named_files(const Recipe& recipe);

/// What `fuel.animation` can be for a recipe without layers. None unless its `fuel.image` is a usable atlas or sheet.
[[nodiscard]] std::vector<std::string> animations_of(const Recipe& recipe, const FileSource& files);

}  // namespace brazier
