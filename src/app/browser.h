#pragma once

#include <string>

namespace brazier::app {

/// Asks the user's browser to show an address of our own. Nothing is said if none does.
void open_in_browser(const std::string& address);

}  // namespace brazier::app
