#include "io/media/ffmpeg_video.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/grid/plane.h"
#include "core/keys/frame_rate.h"
#include "io/media/ffmpeg_input.h"
#include "io/media/ffmpeg_output.h"

namespace brazier {
namespace {

/// A clip that was cut from a longer one may lose the few frames that leant on what came before.
double harmless_loss(double frames) { return std::clamp(0.05 * frames, 0.5, 16.0); }

/// A file's first video, and what ffmpeg must be told to decode it.
struct VideoStream {
  explicit VideoStream(const MediaFile& file)
      : input{file, FfmpegInput::Use::video}, facts{video_in_report(input.report(), file.name)} {
    // ffmpeg's own decoders of VP8 and VP9 drop the alpha.
    if (facts.has_alpha_beside && facts.codec == "vp9") decoder = "-c:v libvpx-vp9";
    if (facts.has_alpha_beside && facts.codec == "vp8") decoder = "-c:v libvpx";
    // AVI has no times for frames that are stored out of order, and ffmpeg's guesses lose the last.
    if (file.container == "avi" && facts.has_b_frames) decoder += " -r " + facts.rate;
  }

  FfmpegInput input;
  VideoFacts facts;
  std::string decoder;  ///< its options
};

class VideoReader final : public MovingPicture {
 public:
  /// `scaling` is a filter, and `rate` a fraction.
  VideoReader(std::shared_ptr<const VideoStream> video, std::string scaling, std::string rate)
      : video_{std::move(video)}, scaling_{std::move(scaling)}, rate_{std::move(rate)}, fps_{quotient_of(rate_)} {}

  const Bitmap* frame(int index) override {
    // Starting again costs about as much as decoding this many seconds.
    constexpr double worth_a_seek = 4;
    if (shown_ && index == shown_index_) return &*shown_;
    if (!ffmpeg_ || index < next_ || index > next_ + worth_a_seek * fps_) decode_from(index);
    for (; next_ <= index; shown_index_ = next_++) {
      if (!read_frame()) return nullptr;
    }
    return &*shown_;
  }

  [[nodiscard]] std::optional<double> seconds() const override { return 1 / fps_; }
  [[nodiscard]] std::optional<double> length() const override { return video_->facts.seconds; }

 private:
  void decode_from(int index) {
    // Frames are counted by their times, so a seek need only land somewhere before. These two containers promise that.
    const FfmpegInput& input = video_->input;
    const double earlier = index / fps_ - 1;
    const bool seeks = earlier > 0 && (input.container() == "mov" || input.container() == "matroska");
    ffmpeg_.reset();
    // The filters are kept when the frames change size, and so is the count of frames, and the first size. From
    // ffmpeg 7 on, setpts forgets the rate, so the output is told it again. A PAM file is a header that gives the size,
    // as it is after any turn, and then RGBA.
    ffmpeg_ =
        input.start(fmt::format("ffmpeg -nostdin -copyts -threads 2 -reinit_filter 0 {} {}", video_->decoder,
                                seeks ? fmt::format("-noaccurate_seek -ss {:f}", earlier) : ""),
                    fmt::format("-map 0:V:0 -vf {3}setpts=PTS-({0}),fps={1}:start_time=0,trim=start_frame={2},"
                                "setpts=PTS-STARTPTS,{4},format=rgba -r {1} -threads 1 -c:v pam -f image2pipe pipe:1",
                                seeks ? std::to_string(video_->facts.first_time) : "STARTPTS", rate_, index,
                                video_->facts.is_interlaced ? "yadif=deint=interlaced," : "", scaling_));
    next_ = index;
  }

  bool read_frame() {
    const std::string& name = video_->input.name();
    Size size;
    std::string line;
    while (ffmpeg_->read_line(line) && line != "ENDHDR") read_pam_line(line, size);
    if (line == "ENDHDR") {
      if (!shown_) shown_.emplace(checked_picture_size(size.width, size.height, name));
      if (size != shown_->size()) throw Error{fmt::format("{} changes its size; its frames must all have one", name)};
      shown_index_ = -1;
      if (ffmpeg_->read(std::as_writable_bytes(shown_->pixels())) == shown_->pixels().size_bytes()) return true;
    }
    const bool has_none = !shown_ && next_ == 0;
    video_->input.finish(*std::exchange(ffmpeg_, nullptr), "ffmpeg",
                         has_none || next_ + harmless_loss(next_) < video_->facts.seconds.value_or(0) * fps_);
    if (has_none) throw Error{fmt::format("{} has no pictures", name)};
    return false;
  }

  std::shared_ptr<const VideoStream> video_;
  std::string scaling_;
  std::string rate_;
  double fps_;
  std::unique_ptr<ProgramOutput> ffmpeg_;
  int next_ = 0;  ///< the frame that ffmpeg gives next
  std::optional<Bitmap> shown_;
  int shown_index_ = -1;
};

/// When each frame ends, from the packets alone. A file that is cut short shows here.
std::vector<double> frame_ends(const VideoStream& video, const std::function<void()>& check_cancel) {
  const auto ffprobe = video.input.start("ffprobe", fmt::format("-select_streams V:0 {}", PacketTimes::listing));
  PacketTimes packets;
  for (std::string line; ffprobe->read_line(line); check_cancel()) packets.add(line);
  const double frame = 1 / quotient_of(video.facts.rate);
  std::vector<double> ends = packets.ends(frame);
  video.input.finish(*ffprobe, "ffprobe",
                     ends.empty() || ends.back() + harmless_loss(ends.back() / frame) * frame < video.facts.seconds);
  if (ends.empty()) throw Error{fmt::format("{} has no pictures", video.input.name())};
  return ends;
}

/// Decodes as much as takes a few seconds, and throws at the first fault.
void require_whole_pictures(const VideoStream& video, const std::function<void()>& check_cancel) {
  constexpr std::size_t most_pixels = 2'000'000'000;
  const auto ffmpeg = video.input.start(
      fmt::format("ffmpeg -nostdin -xerror -threads 2 {}", video.decoder),
      fmt::format("-map 0:V:0 -frames:v {} -vf scale=2:2:flags=neighbor,format=gray -f rawvideo pipe:1",
                  most_pixels / area(video.facts.stored_size)));
  bool has_any = false;
  for (std::array<std::byte, 4> frame{}; ffmpeg->read(frame) == frame.size(); has_any = true) check_cancel();
  // A recording that starts in the middle of a broadcast has faults before its first picture.
  if (has_any || video.input.container() != "mpegts") video.input.finish(*ffmpeg, "ffmpeg", !has_any);
}

}  // namespace

std::unique_ptr<MovingPicture> open_with_ffmpeg(VideoRequest request) {
  const auto bytes = request.bytes ? std::make_shared<const std::string>(std::move(*request.bytes)) : nullptr;
  const auto video = std::make_shared<const VideoStream>(MediaFile{request.name, request.container, bytes});
  return std::make_unique<VideoReader>(video, "scale=round(iw*sar):ih:flags=bilinear+accurate_rnd+bitexact",
                                       video->facts.rate);
}

std::optional<VideoClaim> claim_with_ffmpeg(const MediaFile& file) {
  const VideoFacts facts = VideoStream{file}.facts;
  const std::optional<FrameRate> rate = parse_frame_rate(facts.mean_rate);
  return facts.seconds && rate ? std::optional{VideoClaim{*facts.seconds, *rate}} : std::nullopt;
}

VideoSurvey survey_with_ffmpeg(const MediaFile& file, const std::function<void()>& check_cancel) {
  const VideoStream video{file};
  std::vector<double> ends = frame_ends(video, check_cancel);
  require_whole_pictures(video, check_cancel);
  const VideoFacts& facts = video.facts;
  return {facts.size,      std::move(ends), parse_frame_rate(facts.rate),
          facts.has_sound, facts.is_hdr,    facts.is_untagged_hd};
}

std::unique_ptr<MovingPicture> play_with_ffmpeg(const MediaFile& file, Size canvas, FrameRate rate) {
  const auto video = std::make_shared<const VideoStream>(file);
  // Within a pixel of the canvas's shape, nothing is cut off. Without full_chroma_int, colours come out in pairs and a
  // little dark.
  const std::string scaling = fmt::format(
      "scale='if(gt({1}*dar,{0}+1.5),round({1}*dar),{0})':'if(gt({0}/dar,{1}+1.5),round({0}/dar),{1})':"
      "flags=bicubic+accurate_rnd+full_chroma_int+bitexact{2},format=rgba,crop={0}:{1}",
      canvas.width, canvas.height, video->facts.is_untagged_hd ? ":in_color_matrix=bt709" : "");
  return std::make_unique<VideoReader>(video, scaling, fmt::format("{}/{}", rate.numerator, rate.denominator));
}

}  // namespace brazier
