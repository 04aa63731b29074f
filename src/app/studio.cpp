#include <iostream>

#include "app/browser.h"
#include "app/commands.h"
#include "app/signals.h"
#include "app/studio/server.h"

namespace brazier::app {

void run_studio(const StudioOptions& options) {
  const Start start = start_from(options);
  serve_studio(start, options.port, [&](const std::string& address) {
    signals::expect_stop();
    std::cout << address << std::endl;
    std::cerr << "The studio is at that address. Ctrl-C stops it.\n";
    if (!options.no_open) open_in_browser(address);
  });
}

}  // namespace brazier::app
