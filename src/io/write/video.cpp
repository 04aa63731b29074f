#include "io/write/video.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/color/color_math.h"
#include "core/engines/clip_keys.h"
#include "core/recipe/output_keys.h"
#include "core/scene/scene_keys.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

constexpr FormatInfo video_info(std::string_view name, std::string_view ending, std::string_view description,
                                std::string_view title, FormatInfo::Alpha alpha = FormatInfo::Alpha::soft) {
  return {name, ending, description, title, "Video", "video", FormatInfo::Content::pixels, alpha, true};
}

/// Each step saves about a tenth. Dropping frames would save little, since the codecs code the motion between them.
std::vector<Reduction> video_reductions(const Job& job) {
  constexpr int step = 3;
  const int own = video_quality(job.recipe);
  std::vector<Reduction> reductions;
  for (int quality = own; quality > 0;) {
    quality = std::max(0, quality - step);
    reductions.push_back({job, fmt::format("a coarser picture (video.quality {} in place of {})", quality, own)});
    reductions.back().job.recipe.set("video.quality", std::to_string(quality));
  }
  return reductions;
}

template <VideoCodec codec>
std::unique_ptr<Writer> make_video(const WriterContext& context) {
  if (!context.video) throw Error{context.job.path + " is a video, which only the brazier command can write"};
  return context.video(codec, context);
}

void adapt_to_h264(Job& job) {
  const Color background = ClipKeys{job.recipe}.background;
  job.recipe.set("background", to_hex(over(background, {0, 0, 0, 255})));
  if (background.a < 255 && SceneKeys{job.recipe}.backdrop.empty())
    job.warn(job.path + " is on black, since MP4 has no alpha; give a background, or write .webm or .mov to keep it");
  const auto [width, height] = job.recipe.size();
  if (width % 2 == 0 && height % 2 == 0) return;
  job.warn(fmt::format("{} is padded to {}x{}, since H.264 takes only even sizes", job.path, width + width % 2,
                       height + height % 2));
}

}  // namespace

int video_quality(const Recipe& recipe) { return VideoKeys{recipe}.quality.value_or(75); }

extern const Format webm_format{video_info("webm", ".webm", "VP9 video with alpha, for browsers and OBS", "WebM"),
                                make_video<VideoCodec::vp9>, nullptr, video_reductions};
extern const Format mov_format{video_info("mov", ".mov", "ProRes 4444 video with alpha, for editors", "ProRes"),
                               make_video<VideoCodec::prores>};
extern const Format mp4_format{video_info("mp4", ".mp4", "H.264 video with no alpha", "MP4", FormatInfo::Alpha::none),
                               make_video<VideoCodec::h264>, adapt_to_h264, video_reductions};

}  // namespace brazier
