#pragma once

// The video formats say what their files hold, and leave the encoding to the host.

#include <functional>
#include <memory>

#include "brazier/recipe.h"

namespace brazier {

class Writer;
struct WriterContext;

enum class VideoCodec {
  vp9,     ///< with alpha, in WebM
  prores,  ///< 4444, in MOV
  h264,    ///< in MP4. The frames are opaque, and a side that is odd is to be padded at the top or the right
};

using VideoEncoder = std::function<std::unique_ptr<Writer>(VideoCodec codec, const WriterContext& context)>;

/// From 0 to 100.
int video_quality(const Recipe& recipe);

}  // namespace brazier
