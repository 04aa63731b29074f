#pragma once

// A recipe's files in memory, and their names. A name has slashes, and holds from the recipe's folder.

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "io/read/file_source.h"

namespace brazier::studio {

constexpr std::size_t max_file_bytes = std::size_t{64} << 20;
/// Of a zip on disk, which is larger than the files that it holds.
constexpr std::size_t max_zip_bytes = 2 * max_file_bytes;
/// Fuel that moves may have a file for each frame.
constexpr int max_files_of_recipe = 10'000;

using Bytes = std::shared_ptr<const std::string>;
using Files = std::map<std::string, Bytes>;

inline Bytes shared(std::string bytes) { return std::make_shared<const std::string>(std::move(bytes)); }

/// Whichever way the slashes lean. A folder is empty, or ends in one.
std::string base_name(std::string_view path);
std::string folder_of(std::string_view path);
/// One spelling for a path: with forward slashes, and no "." or needless "..".
std::string plain_path(std::string_view path);
/// `ending` is in lower case, and the name may be in any.
bool has_ending(std::string_view name, std::string_view ending);

/// Throws Error unless it can be a download's name, before the ending, on every system.
const std::string& checked_name(const std::string& name);

/// Files as a recipe finds them. One that is not where the recipe says is looked for by its name alone, since files
/// lose their folders when they are dropped on a page, and often when they are zipped.
class FileSet {
 public:
  explicit FileSet(const Files& files);

  [[nodiscard]] const Files& all() const { return by_path_; }
  /// Null if there is none.
  [[nodiscard]] Bytes find(std::string_view path) const;
  /// It must not outlive the set.
  [[nodiscard]] FileSource source() const;

 private:
  Files by_path_;
  Files by_name_;                 ///< null where several have the name
  std::set<std::string> series_;  ///< each path without its name's digits
};

}  // namespace brazier::studio
