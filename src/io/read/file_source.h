#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "brazier/load.h"

namespace brazier {

/// A file that stays where it is until it is played.
struct StoredFile {
  /// Enough to tell a video by.
  static constexpr std::size_t head_bytes = 1024;

  std::string head;
  /// It outlives its source. Throws Error if the file has changed since it was found.
  std::function<std::string(std::size_t max_bytes)> read;
  std::uint64_t size = 0;
};

/// Where a recipe's files come from. Only `read` is needed.
struct FileSource {
  FileReader read;
  /// The names of the files in a folder, which is empty or ends in a slash. Without it, numbered frames are found by
  /// trying to read them.
  std::function<std::vector<std::string>(const std::string& folder)> list{};
  /// None unless it can be read later, and more than once. Without it, all files are read at once and held.
  std::function<std::optional<StoredFile>(const std::string& name)> find_stored{};
};

}  // namespace brazier
