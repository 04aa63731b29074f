#pragma once

// Video through the ffmpeg program, as Media gives it. Each throws Error, or IoError if there is no ffmpeg.

#include <functional>
#include <memory>

#include "io/read/media.h"

namespace brazier {

/// Streamed at a steady frame rate.
std::unique_ptr<MovingPicture> open_with_ffmpeg(VideoRequest request);

std::optional<VideoClaim> claim_with_ffmpeg(const MediaFile& file);
VideoSurvey survey_with_ffmpeg(const MediaFile& file, const std::function<void()>& check_cancel);
std::unique_ptr<MovingPicture> play_with_ffmpeg(const MediaFile& file, Size canvas, FrameRate rate);

}  // namespace brazier
