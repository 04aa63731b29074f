#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/keys/entries.h"
#include "io/read/file_kind.h"
#include "io/read/file_source.h"

namespace brazier {

class Media;

/// What a scene is loaded from, and what there is to say of it afterwards.
struct Loading {
  const FileSource& files;
  const Media& media;
  std::function<void()> cancel_check;
  std::vector<std::string> used_files{};
  std::vector<std::string> warnings{};

  std::string read(const std::string& name, std::size_t max_bytes) {
    check_cancel();
    std::string bytes = files.read(name, max_bytes);
    used_files.push_back(name);
    return bytes;
  }

  /// A picture or an atlas. Where its start can be seen, one that is too large for its kind is not read first.
  std::string read_picture(const std::string& name) {
    const std::optional<StoredFile> stored = find_stored(name);
    std::string bytes = read(name, stored ? FileKind::of(stored->head, name).max_bytes() : max_image_bytes);
    if (bytes.empty()) throw Error{name + " is empty"};
    return bytes;
  }

  /// Whoever goes on to use it lists it in `used_files`.
  [[nodiscard]] std::optional<StoredFile> find_stored(const std::string& name) const {
    return files.find_stored ? files.find_stored(name) : std::nullopt;
  }

  void check_cancel() const {
    if (cancel_check) cancel_check();
  }
};

/// Does `work`, and lays any bad input at the door of the key.
auto for_key(const Recipe& recipe, std::string_view key, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw key_error(recipe, key, error.what());
  }
}

}  // namespace brazier
