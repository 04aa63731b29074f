#pragma once

#include <memory>
#include <string>

#include "io/read/media.h"

namespace brazier {

/// Throws Error.
std::unique_ptr<SvgPicture> open_with_rsvg(std::string xml, const std::string& name);

}  // namespace brazier
