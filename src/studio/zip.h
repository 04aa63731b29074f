#pragma once

#include <string>
#include <string_view>

#include "studio/files.h"

namespace brazier::studio {

inline bool looks_like_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4"); }

/// The files of a zip, by their plain paths; hidden ones are left out. Throws Error, also when there are more than a
/// recipe may have, or they hold more together than one file may.
Files read_zip(std::string_view zip);

/// The zip with these files added or replaced, and all else as it was. An empty `zip` starts a new one. They are stored
/// as they are: most are pictures, which are compressed already.
std::string zip_with(std::string_view zip, const Files& files);

/// A zip that holds one recipe.
struct Archive {
  /// Throws Error, in which the zip is called `name`.
  Archive(std::string_view zip, const std::string& name);

  std::string recipe;  ///< its path in the zip
  Files files;         ///< the recipe too, by their paths from its folder
};

}  // namespace brazier::studio
