#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/commands.h"
#include "app/studio/opened_file.h"
#include "studio/protocol.h"

namespace brazier::app {

/// What the command line gives a new page.
struct Start {
  studio::Beginning beginning;
  studio::Files files;  ///< by the paths that the recipe has for them, after its changes
  std::vector<std::string> warnings;
  bool is_plain = false;               ///< the command line asked for nothing
  std::unique_ptr<OpenedFile> opened;  ///< if it named one file, which Save then writes
};

/// A file with a mistake, or whose picture is missing, opens so that it can be mended. Throws Error for a mistake on
/// the command line itself.
Start start_from(const StudioOptions& options);

}  // namespace brazier::app
