#pragma once

#include <memory>
#include <string>

#include "io/read/loading.h"
#include "io/read/moving_picture.h"

namespace brazier {

/// The files that a name such as walk_%02d.png stands for, from the lowest number on. Each is held until the next
/// one's number. Null for any other name, and for a file that has that very name. Throws Error if there are none.
std::unique_ptr<MovingPicture> open_sequence(const std::string& pattern, Loading& loading);

}  // namespace brazier
