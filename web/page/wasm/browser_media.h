#pragma once

#include "io/read/media.h"

namespace brazier::page {

/// The browser's fonts, SVG and video. Any call may throw Cancelled, as ask() does.
const Media& browser_media();

}  // namespace brazier::page
