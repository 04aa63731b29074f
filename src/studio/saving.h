#pragma once

// Save changes only what the user changed, and never writes over a file that it has not read. That rule is kept here,
// for a folder and for a zip alike.

#include <functional>
#include <string>
#include <vector>

#include "studio/files.h"
#include "studio/protocol.h"

namespace brazier::studio {

/// What is beside a recipe now.
struct Neighbours {
  /// Null unless there is a file that can be read.
  std::function<Bytes(const std::string& path)> read;
  /// The names of all that is in a folder, which is empty or ends in a slash.
  std::function<std::vector<std::string>(const std::string& folder)> list;
};

struct SavePlan {
  Files to_write;
  /// Files that need other names first, or they would replace or be mixed with others. If there are any, nothing may be
  /// written.
  std::vector<std::string> taken;
  /// Files that were changed elsewhere and not here. They stay as they are.
  std::vector<std::string> newer;
};

/// What must be written, besides the request's text, for the recipe to find `files`. `seen` has each file as the studio
/// last read or wrote it. Nothing is ever deleted.
SavePlan plan_save(const Request& request, const Files& files, const Files& seen, const Neighbours& neighbours);

/// The request's text, with the byte order mark that its file had.
std::string text_to_save(const Request& request, const std::string& old_text);

struct SavedZip {
  SavePlan plan;
  std::string bytes;  ///< empty if any name is taken
};

/// Saves into a zip that holds a recipe, or into a new one if `zip` is empty.
SavedZip save_into_zip(const Request& request, const Files& files, const Files& seen, const std::string& zip);

}  // namespace brazier::studio
