#pragma once

#include <string>

#include "io/write/video.h"

namespace brazier {

/// Feeds raw frames to the ffmpeg program. It serves any sink, through a temporary file where it has to.
VideoEncoder ffmpeg_encoder();

/// Filters that start a sound at `origin` on its file's clock, and fill its gaps. They need -copyts.
std::string ffmpeg_sound_from(double origin);

}  // namespace brazier
