#pragma once

#include "io/write/video.h"

namespace brazier {

/// Feeds raw frames to the ffmpeg program. It serves any sink, through a temporary file where it has to.
VideoEncoder ffmpeg_encoder();

}  // namespace brazier
