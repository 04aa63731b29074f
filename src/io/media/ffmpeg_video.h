#pragma once

#include <memory>

#include "io/read/media.h"

namespace brazier {

/// A video, streamed through the ffmpeg program at a steady frame rate. Throws Error, or IoError if there is no ffmpeg.
std::unique_ptr<MovingPicture> open_with_ffmpeg(const VideoRequest& video);

}  // namespace brazier
