#pragma once

#include "io/write/video.h"
#include "io/write/writer.h"

namespace brazier::page {

/// A VideoEncoder for WebCodecs, which cannot be waited for. It tells the page of the video and then of each frame,
/// and ends the export with Cancelled. src/video-writer.js does the rest.
std::unique_ptr<Writer> make_frame_sender(VideoCodec codec, const WriterContext& context);

}  // namespace brazier::page
