#include "io/media/ffmpeg_video.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "core/grid/plane.h"
#include "core/keys/frame_rate.h"
#include "core/keys/words.h"
#include "io/media/ffmpeg_input.h"

namespace brazier {
namespace {

/// Of a fraction such as "30000/1001": 0 if it is none.
double quotient_of(const std::string& fraction) {
  std::istringstream text{fraction};
  std::int64_t numerator = 0;
  std::int64_t denominator = 0;
  (text >> numerator).ignore() >> denominator;
  return denominator > 0 ? static_cast<double>(numerator) / static_cast<double>(denominator) : 0;
}

/// A clip that was cut from a longer one may lose the few frames that leant on what came before.
double harmless_loss(double frames) { return std::clamp(0.05 * frames, 0.5, 16.0); }

/// A file's first video, and what ffmpeg must be told to decode it.
struct VideoStream {
  explicit VideoStream(const MediaFile& file) : input{file, FfmpegInput::Use::video}, facts{input.stream("video")} {
    if (facts == nullptr) throw Error{fmt::format("{} has no pictures", file.name)};
    stored_size = checked_picture_size(facts->value("width", 0), facts->value("height", 0), file.name);
    length = input.stated_length(*facts);

    // The nominal rate is exact, but where frames come unevenly it can be far above the mean.
    const auto is_usable = [](const std::string& text) { return quotient_of(text) > 0 && quotient_of(text) <= 240; };
    if (!is_usable(rate = fact("r_frame_rate")) && !is_usable(rate = fact("avg_frame_rate"))) rate = "60/1";

    // ffmpeg's own decoders of VP8 and VP9 drop the alpha.
    const std::string written = facts->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    const bool has_alpha = lower_case(written).find(R"("alpha_mode":"1")") != not_found;
    if (has_alpha && fact("codec_name") == "vp9") decoder = "-c:v libvpx-vp9";
    if (has_alpha && fact("codec_name") == "vp8") decoder = "-c:v libvpx";
    // AVI has no times for frames that are stored out of order, and ffmpeg's guesses lose the last.
    if (file.container == "avi" && facts->value("has_b_frames", 0) > 0) decoder += " -r " + rate;
  }

  [[nodiscard]] std::string fact(const char* name) const { return facts->value(name, ""); }

  [[nodiscard]] bool is_interlaced() const {
    const std::string fields = fact("field_order");
    return fields == "tt" || fields == "bb" || fields == "tb" || fields == "bt";
  }

  /// ffmpeg takes such a video for BT.601, and players take it for BT.709.
  [[nodiscard]] bool is_untagged_hd() const {
    const bool is_untagged = fact("color_space").empty() || fact("color_space") == "unknown";
    return is_untagged && fact("pix_fmt").starts_with("yuv") && is_high_definition(stored_size);
  }

  FfmpegInput input;
  const nlohmann::json* facts;
  Size stored_size;
  std::optional<double> length;
  std::string rate;     ///< as a fraction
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
  [[nodiscard]] std::optional<double> length() const override { return video_->length; }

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
                                seeks ? std::to_string(video_->facts->value("start_pts", std::int64_t{0})) : "STARTPTS",
                                rate_, index, video_->is_interlaced() ? "yadif=deint=interlaced," : "", scaling_));
    next_ = index;
  }

  bool read_frame() {
    const std::string& name = video_->input.name();
    Size size;
    std::string line;
    while (ffmpeg_->read_line(line) && line != "ENDHDR") {
      if (line.starts_with("WIDTH ")) size.width = std::stoi(line.substr(line.find(' ')));
      if (line.starts_with("HEIGHT ")) size.height = std::stoi(line.substr(line.find(' ')));
    }
    if (line == "ENDHDR") {
      if (!shown_) shown_.emplace(checked_picture_size(size.width, size.height, name));
      if (size != shown_->size()) throw Error{fmt::format("{} changes its size; its frames must all have one", name)};
      shown_index_ = -1;
      if (ffmpeg_->read(std::as_writable_bytes(shown_->pixels())) == shown_->pixels().size_bytes()) return true;
    }
    const bool has_none = !shown_ && next_ == 0;
    video_->input.finish(*std::exchange(ffmpeg_, nullptr), "ffmpeg",
                         has_none || next_ + harmless_loss(next_) < video_->length.value_or(0) * fps_);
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
  const auto ffprobe = video.input.start(
      "ffprobe", "-select_streams V:0 -show_entries packet=pts_time,dts_time,duration_time,flags -of csv=p=0");
  std::vector<double> shown;
  std::vector<double> decoded;  // in place of those, for a container that lacks some
  double duration = 0;
  for (std::string line; ffprobe->read_line(line);) {
    check_cancel();
    const std::vector<std::string_view> fields = split(line, ",");
    if (fields.size() < 4 || fields[3].find('D') != not_found) continue;
    const std::optional<double> time = seconds_in(fields[0]);
    if (time) shown.push_back(*time);
    decoded.push_back(seconds_in(fields[1]).value_or(decoded.empty() ? time.value_or(0) : decoded.back() + duration));
    duration = seconds_in(fields[2]).value_or(0);
  }
  std::vector<double>& times = shown.size() == decoded.size() ? shown : decoded;
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());

  std::vector<double> ends;
  for (std::size_t i = 1; i < times.size(); ++i) ends.push_back(times[i] - times[0]);
  const double frame = 1 / quotient_of(video.rate);
  const double last_starts = ends.empty() ? 0 : ends.back();
  const double one_before = ends.size() < 2 ? frame : last_starts - ends[ends.size() - 2];
  const double end = last_starts + (duration > frame / 2 ? duration : one_before);
  video.input.finish(*ffprobe, "ffprobe", times.empty() || end + harmless_loss(end / frame) * frame < video.length);
  if (times.empty()) throw Error{fmt::format("{} has no pictures", video.input.name())};
  ends.push_back(end);
  return ends;
}

/// Decodes as much as takes a few seconds, and throws at the first fault.
void require_whole_pictures(const VideoStream& video, const std::function<void()>& check_cancel) {
  constexpr std::size_t most_pixels = 2'000'000'000;
  const auto ffmpeg = video.input.start(
      fmt::format("ffmpeg -nostdin -xerror -threads 2 {}", video.decoder),
      fmt::format("-map 0:V:0 -frames:v {} -vf scale=2:2:flags=neighbor,format=gray -f rawvideo pipe:1",
                  most_pixels / area(video.stored_size)));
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
                                       video->rate);
}

VideoSurvey survey_with_ffmpeg(const MediaFile& file, const std::function<void()>& check_cancel) {
  const auto video = std::make_shared<const VideoStream>(file);
  VideoSurvey survey{video->stored_size, frame_ends(*video, check_cancel), parse_frame_rate(video->rate)};
  require_whole_pictures(*video, check_cancel);

  // Pixels are made square by stretching, to an even length, which is what video can be written at.
  Size& size = survey.size;
  const double pixel_aspect = quotient_of(video->fact("sample_aspect_ratio"));
  if (pixel_aspect > 0 && pixel_aspect != 1)
    size.width = 2 * static_cast<int>(std::clamp(std::round(size.width * pixel_aspect / 2), 1.0, 1e6));
  for (const nlohmann::json& side : video->facts->value("side_data_list", nlohmann::json::array())) {
    if (std::abs(side.value("rotation", 0)) % 180 == 90) std::swap(size.width, size.height);
  }
  survey.has_sound = video->input.stream("audio") != nullptr;
  survey.is_hdr = video->fact("color_transfer") == "smpte2084" || video->fact("color_transfer") == "arib-std-b67";
  survey.is_untagged_hd = video->is_untagged_hd();
  return survey;
}

std::unique_ptr<MovingPicture> play_with_ffmpeg(const MediaFile& file, Size canvas, FrameRate rate) {
  const auto video = std::make_shared<const VideoStream>(file);
  // Within a pixel of the canvas's shape, nothing is cut off. Without full_chroma_int, colours come out in pairs and a
  // little dark.
  const std::string scaling = fmt::format(
      "scale='if(gt({1}*dar,{0}+1.5),round({1}*dar),{0})':'if(gt({0}/dar,{1}+1.5),round({0}/dar),{1})':"
      "flags=bicubic+accurate_rnd+full_chroma_int+bitexact{2},format=rgba,crop={0}:{1}",
      canvas.width, canvas.height, video->is_untagged_hd() ? ":in_color_matrix=bt709" : "");
  return std::make_unique<VideoReader>(video, scaling, fmt::format("{}/{}", rate.numerator, rate.denominator));
}

}  // namespace brazier
