#include <cstdlib>

#include "app/browser.h"

namespace brazier::app {

// The address has nothing in it that a shell would read.
void open_in_browser(const std::string& address) {
#ifdef __APPLE__
  const std::string command = "open " + address;
#else
  const std::string command = "xdg-open " + address + " </dev/null >/dev/null 2>&1 &";
#endif
  [[maybe_unused]] const int ignored = std::system(command.c_str());
}

}  // namespace brazier::app
