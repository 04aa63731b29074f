#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "app/commands.h"
#include "app/signals.h"
#include "app/studio/server.h"
#include "app/studio/uploads.h"

namespace brazier::app {
namespace {

const Preset* preset_named(const std::string& name) {
  try {
    return &find_preset(name);
  } catch (const Error&) {
    return nullptr;
  }
}

/// The only time that the studio reads the user's files.
studio::Start start_from(const RecipeOptions& options) {
  const Recipe recipe = options.load();
  if (const Preset* preset = preset_named(options.name))
    return {std::string{preset->name}, true, studio::bundled(std::string{preset->toml}, recipe, read_file)};
  // The text is read again for its comments, which a pipe does not allow.
  const std::filesystem::path path = options.name;
  const std::string toml = is_regular_file(path) ? read_file(options.name, studio::max_upload_bytes) : "";
  return {path.stem().string(), false, studio::bundled(toml, recipe, read_file)};
}

/// The address is our own, with nothing in it that a shell would read. If no browser opens, it has been printed.
void open_in_browser(const std::string& address) {
#if defined(_WIN32)
  const std::string command = "start " + address;
#elif defined(__APPLE__)
  const std::string command = "open " + address;
#else
  const std::string command = "xdg-open " + address + " </dev/null >/dev/null 2>&1 &";
#endif
  [[maybe_unused]] const int ignored = std::system(command.c_str());
}

}  // namespace

void run_studio(const StudioOptions& options) {
  studio::serve(start_from(options.recipe), options.port, [&](const std::string& address) {
    std::cout << address << std::endl;
    std::cerr << "The studio is at that address. Ctrl-C stops it.\n";
    if (!options.no_open) open_in_browser(address);
  });
  signals::forget_stop();
}

}  // namespace brazier::app
