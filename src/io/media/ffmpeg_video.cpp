#include "io/media/ffmpeg_video.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <sstream>
#include <system_error>
#include <utility>

#include "brazier/export.h"
#include "core/keys/words.h"
#include "io/path.h"
#include "io/read/owned.h"
#include "io/system/disk.h"
#include "io/system/process.h"

namespace brazier {
namespace {

void close_video_file(std::FILE* file) { static_cast<void>(std::fclose(file)); }
using VideoFile = Owned<std::FILE, close_video_file>;

VideoFile open_video_file(const std::string& name, const std::optional<std::string>& bytes) {
  VideoFile file{bytes ? open_temporary() : open_to_read(path_of(name))};
  if (!file || (bytes && (std::fwrite(bytes->data(), 1, bytes->size(), file.get()) != bytes->size() ||
                          std::fflush(file.get()) != 0)))
    throw Error{fmt::format("cannot read {}: {}", name, std::generic_category().message(errno))};
  return file;
}

/// Of a fraction such as "30000/1001": 0 if it is none.
double quotient_of(const std::string& fraction) {
  std::istringstream text{fraction};
  std::int64_t numerator = 0;
  std::int64_t denominator = 0;
  (text >> numerator).ignore() >> denominator;
  return denominator > 0 ? static_cast<double>(numerator) / static_cast<double>(denominator) : 0;
}

/// How long ffprobe says that a stream lasts. The file's length is the stream's only if there is no sound to outlast
/// it.
std::optional<double> stated_length(const nlohmann::json& stream, const nlohmann::json& format) {
  std::string stated = stream.value("duration", "");
  // Matroska has it as a tag, in hours, minutes and seconds. It is when the stream ends.
  const bool is_tag = stated.empty() && stream.contains("tags") && stream["tags"].contains("DURATION");
  if (is_tag) stated = stream["tags"].value("DURATION", "");
  if (stated.empty() && format.value("nb_streams", 0) == 1) stated = format.value("duration", "");
  double seconds = 0;
  for (std::string_view part : split(stated, ":")) seconds = 60 * seconds + take_decimal(part).value_or(0);
  const std::string start_time = stream.value("start_time", "");
  if (std::string_view start = start_time; is_tag) seconds -= take_decimal(start).value_or(0);
  return seconds > 0 ? std::optional{seconds} : std::nullopt;
}

class VideoReader final : public MovingPicture {
 public:
  VideoReader(std::string name, std::string_view container, VideoFile file)
      : name_{std::move(name)}, container_{container}, file_{std::move(file)} {
    probe();
  }

  const Bitmap* frame(int index) override {
    // Starting again costs about as much as decoding this many seconds.
    constexpr double worth_a_seek = 4;
    if (ffmpeg_ && shown_ && index == next_ - 1) return &*shown_;
    if (!ffmpeg_ || index < next_ || index > next_ + worth_a_seek * fps_) decode_from(index);
    for (; next_ <= index; ++next_) {
      if (!read_frame()) return nullptr;
    }
    return &*shown_;
  }

  [[nodiscard]] std::optional<double> seconds() const override { return 1 / fps_; }
  [[nodiscard]] std::optional<double> length() const override { return length_; }

 private:
  /// The file is the program's standard input, so the line holds no name of the user's and can be split at its spaces.
  [[nodiscard]] std::unique_ptr<ProgramOutput> start(std::string_view before, std::string_view after) const {
    std::istringstream line{
        fmt::format("{} -loglevel error -f {} {} {}", before, container_, ffmpeg_reads_own_input, after)};
    std::vector<std::string> arguments;
    for (std::string word; line >> word;) arguments.push_back(word);
    try {
      return std::make_unique<ProgramOutput>(arguments, file_.get());
    } catch (const std::system_error& failure) {
      const bool is_missing = failure.code() == std::errc::no_such_file_or_directory;
      throw IoError{fmt::format("{} is a video and needs the ffmpeg program, but {} {}", name_, arguments.front(),
                                is_missing ? fmt::format("{}, or give an APNG, GIF or WebP", ffmpeg_is_missing)
                                           : "cannot be started: " + failure.code().message())};
    }
  }

  /// ffmpeg complains of much that does no harm, and plays on past an early end as if all were well. So a complaint
  /// counts only if the program failed, or frames are missing.
  void finish(ProgramOutput& program, std::string_view program_name, bool lacks_frames) const {
    auto [failure, was_stopped, complaint] = program.finish();
    if (failure && (was_stopped || complaint.empty()))
      throw IoError{fmt::format("{} {} while it was reading {}", program_name, *failure, name_)};
    if (!failure && (complaint.empty() || !lacks_frames)) return;
    if (complaint.starts_with('[')) complaint.erase(0, complaint.find(']') + 1);
    throw Error{fmt::format("{} is damaged, or this ffmpeg cannot read it: {}", name_,
                            trimmed(complaint.substr(0, complaint.find('\n'))))};
  }

  void probe() {
    const auto ffprobe = start("ffprobe", "-select_streams V:0 -show_streams -show_format -of json");
    std::string answer;
    for (std::string line; ffprobe->read_line(line);) answer += line;
    finish(*ffprobe, "ffprobe", false);
    const auto facts = nlohmann::json::parse(answer, nullptr, false);
    if (!facts.contains("streams") || facts["streams"].empty()) throw Error{fmt::format("{} has no pictures", name_)};
    const nlohmann::json& stream = facts["streams"][0];
    checked_picture_size(stream.value("width", 0), stream.value("height", 0), name_);
    length_ = stated_length(stream, facts.value("format", nlohmann::json::object()));
    start_time_ = stream.value("start_pts", std::int64_t{0});

    // The nominal rate is exact, but where frames come unevenly it can be far above the mean.
    constexpr double most_fps = 240;
    const std::string mean = stream.value("avg_frame_rate", "");
    rate_ = stream.value("r_frame_rate", "");
    if (quotient_of(mean) > 0 && !(quotient_of(rate_) > 0 && quotient_of(rate_) <= most_fps)) rate_ = mean;
    if (!(quotient_of(rate_) > 0 && quotient_of(rate_) <= most_fps)) rate_ = "60/1";
    fps_ = quotient_of(rate_);

    // ffmpeg's own decoders of VP8 and VP9 drop the alpha.
    const std::string codec = stream.value("codec_name", "");
    const bool has_alpha = lower_case(answer).find(R"("alpha_mode": "1")") != not_found;
    if (has_alpha && codec == "vp9") decoder_ = "-c:v libvpx-vp9";
    if (has_alpha && codec == "vp8") decoder_ = "-c:v libvpx";
    // AVI has no times for frames that are stored out of order, and ffmpeg's guesses lose the last.
    if (container_ == "avi" && stream.value("has_b_frames", 0) > 0) decoder_ += " -r " + rate_;
    const std::string fields = stream.value("field_order", "");
    is_interlaced_ = fields == "tt" || fields == "bb" || fields == "tb" || fields == "bt";
  }

  void decode_from(int index) {
    // Frames are counted by their times, so a seek need only land somewhere before. These two containers promise that.
    const double earlier = index / fps_ - 1;
    const bool seeks = earlier > 0 && (container_ == "mov" || container_ == "matroska");
    ffmpeg_.reset();
    // The filters are kept when the frames change size, and so is the count of frames, and the first size. From
    // ffmpeg 7 on, setpts forgets the rate, so the output is told it again. A PAM file is a header that gives the size,
    // as it is after any turn, and then RGBA.
    ffmpeg_ = start(fmt::format("ffmpeg -nostdin -copyts -threads 2 -reinit_filter 0 {} {}", decoder_,
                                seeks ? fmt::format("-noaccurate_seek -ss {:f}", earlier) : ""),
                    fmt::format("-map 0:V:0 -vf {3}setpts=PTS-({0}),fps={1}:start_time=0,trim=start_frame={2},"
                                "setpts=PTS-STARTPTS,scale=round(iw*sar):ih:flags=bilinear+accurate_rnd+bitexact,"
                                "format=rgba -r {1} -threads 1 -c:v pam -f image2pipe pipe:1",
                                seeks ? std::to_string(start_time_) : "STARTPTS", rate_, index,
                                is_interlaced_ ? "yadif=deint=interlaced," : ""));
    next_ = index;
  }

  bool read_frame() {
    Size size;
    std::string line;
    while (ffmpeg_->read_line(line) && line != "ENDHDR") {
      if (line.starts_with("WIDTH ")) size.width = std::stoi(line.substr(line.find(' ')));
      if (line.starts_with("HEIGHT ")) size.height = std::stoi(line.substr(line.find(' ')));
    }
    if (line == "ENDHDR") {
      if (!shown_) shown_.emplace(checked_picture_size(size.width, size.height, name_));
      if (size != shown_->size()) throw Error{fmt::format("{} changes its size; its frames must all have one", name_)};
      if (ffmpeg_->read(std::as_writable_bytes(shown_->pixels()))) return true;
    }
    // A clip that was cut from a longer one may lose the few frames that leant on what came before.
    const double slack = std::clamp(0.05 * next_, 0.5, 16.0);
    finish(*std::exchange(ffmpeg_, nullptr), "ffmpeg", !shown_ || next_ + slack < length_.value_or(0) * fps_);
    if (!shown_) throw Error{fmt::format("{} has no pictures", name_)};
    return false;
  }

  std::string name_;
  std::string container_;
  VideoFile file_;
  std::string decoder_;  ///< its options
  std::string rate_;     ///< as a fraction
  double fps_ = 0;
  std::optional<double> length_;
  bool is_interlaced_ = false;
  std::int64_t start_time_ = 0;  ///< in the stream's own unit
  std::unique_ptr<ProgramOutput> ffmpeg_;
  int next_ = 0;  ///< the frame that ffmpeg gives next
  std::optional<Bitmap> shown_;
};

}  // namespace

std::unique_ptr<MovingPicture> open_with_ffmpeg(const VideoRequest& video) {
  return std::make_unique<VideoReader>(video.name, video.container, open_video_file(video.name, video.bytes));
}

}  // namespace brazier
