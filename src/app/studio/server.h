#pragma once

#include <functional>
#include <string>

#include "app/studio/start.h"

namespace brazier::app {

/// Serves the page on 127.0.0.1 until a signal asks the program to stop. Port 0 is the last run's, or any free one.
/// `ready` is given the page's address, which holds the token of this run. Throws IoError if the port cannot be had.
void serve_studio(const Start& start, int port, const std::function<void(const std::string& address)>& ready);

}  // namespace brazier::app
