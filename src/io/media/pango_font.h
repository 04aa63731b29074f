#pragma once

#include <memory>
#include <string>

#include "io/read/media.h"

namespace brazier {

/// Throws IoError if no fonts at all are installed.
std::unique_ptr<Font> installed_pango_font(const std::string& family);
/// Throws Error unless the bytes are a whole font.
std::unique_ptr<Font> pango_font_in(std::string bytes, const std::string& name);

}  // namespace brazier
