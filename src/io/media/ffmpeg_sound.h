#pragma once

#include <memory>

#include "io/read/media.h"

namespace brazier {

/// Streamed through the ffmpeg program, at its own rate. Throws Error, or IoError if there is no ffmpeg.
std::unique_ptr<SoundStream> listen_with_ffmpeg(const MediaFile& file);

}  // namespace brazier
