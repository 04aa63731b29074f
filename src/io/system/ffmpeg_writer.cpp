#include "io/system/ffmpeg_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/color/color_math.h"
#include "core/keys/words.h"
#include "io/path.h"
#include "io/system/disk.h"
#include "io/system/process.h"
#include "io/write/bytes.h"
#include "io/write/writer.h"

namespace brazier {
namespace {

/// Options hold no name and no text of the user's, so they can be written as one line and split at its spaces.
struct Codec {
  std::string container;
  std::string encoder;
  std::string options;
  std::string filters{};  ///< on the RGBA frames; each ends with a comma
};

int rate_factor(const Recipe& recipe, int worst, int best) {
  return worst - (worst - best) * video_quality(recipe) / 100;
}

/// With -row-mt, one thread would give other pixels than two.
Codec vp9(const WriterContext& context) {
  return {"WebM", "libvpx-vp9",
          fmt::format("-pix_fmt yuva420p -b:v 0 -crf {} -cpu-used 4", rate_factor(context.job.recipe, 63, 8))};
}

Codec prores(const WriterContext& /*context*/) {
  return {"MOV", "prores_ks", "-profile:v 4444 -pix_fmt yuva444p10le -alpha_bits 16 -vendor apl0"};
}

/// The extra row goes on top, since a fire often stands on the bottom edge. x264's pixels depend on the number of its
/// threads, so that is the same everywhere.
Codec h264(const WriterContext& context) {
  return {
      "MP4", "libx264",
      fmt::format("-pix_fmt yuv420p -crf {} -movflags +faststart -threads 4", rate_factor(context.job.recipe, 45, 8)),
      fmt::format("pad=ceil(iw/2)*2:ceil(ih/2)*2:0:oh-ih:{},", to_hex(context.picture.background))};
}

std::vector<std::string> command(const WriterContext& context, const Codec& codec, const std::string& path) {
  const Picture& picture = context.picture;
  // Without -xerror, ffmpeg calls it a success when the disk fills at the file's end. The scale filter converts to
  // BT.709, and at an odd width it reads past each row unless told full_chroma_inp. The colour options only label the
  // result, and ProRes takes its label from setparams alone.
  std::istringstream line{fmt::format(
      "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pix_fmt rgba -video_size {}x{} -framerate {}/{} "
      "-i pipe:0 -vf {}scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
      "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -fflags +bitexact -threads {} -f {} -c:v {} {}",
      picture.size.width, picture.size.height, picture.clock.rate.numerator, picture.clock.rate.denominator,
      codec.filters, context.threads.count(), lower_case(codec.container), codec.encoder, codec.options)};
  std::vector<std::string> arguments;
  for (std::string word; line >> word;) arguments.push_back(word);
  // The prefix keeps a name with a colon from being read as a protocol, and one with a dash as an option.
  arguments.push_back("file:" + path);
  return arguments;
}

class FfmpegWriter final : public Writer {
 public:
  FfmpegWriter(const WriterContext& context, const Codec& codec)
      : codec_{codec}, file_{&context.destination.open(context.job.path)}, path_{file_->staging_path()} {
    // These containers are finished by going back to their start, which a pipe does not allow; and a trial or memory
    // has no file.
    if (path_.empty()) path_ = name_of(spool_.emplace(std::filesystem::temp_directory_path()).path() / u8"video");
    try {
      ffmpeg_.emplace(command(context, codec, path_), context.destination.check_cancel());
    } catch (const std::system_error& failure) {
      const bool is_missing = failure.code() == std::errc::no_such_file_or_directory;
      throw IoError{fmt::format("{} needs the ffmpeg program, which {}", file_->name(),
                                is_missing ? fmt::format("{}, or write .apng, .webp or f_%04d.png", ffmpeg_is_missing)
                                           : "cannot be started: " + failure.code().message())};
    }
  }

  void encode(OutputFrame& frame) const override { frame.paint_rgba(); }

  void write(OutputFrame& frame) override {
    if (!ffmpeg_->write(as_chars(frame.pixels))) fail(ffmpeg_->finish().value_or("stopped reading the frames"));
    if (spool_ && std::filesystem::exists(path_of(path_))) file_->expect(std::filesystem::file_size(path_of(path_)));
  }

  void finish() override {
    if (const std::optional<std::string> failure = ffmpeg_->finish()) fail(*failure);
    if (!std::filesystem::exists(path_of(path_)) || std::filesystem::is_empty(path_of(path_))) fail("wrote nothing");
    if (!spool_) return file_->count(std::filesystem::file_size(path_of(path_)));
    std::ifstream spooled{path_of(path_), std::ios::binary};
    std::string block(std::size_t{1} << 16, '\0');
    while (spooled.read(block.data(), std::ssize(block)).gcount() > 0)
      file_->write({block.data(), static_cast<std::size_t>(spooled.gcount())});
  }

 private:
  /// ffmpeg gives the cause first, and then what followed from it.
  [[noreturn]] void fail(const std::string& how) const {
    std::string said = ffmpeg_->messages();
    // The options of an encoder that it lacks may be what it trips on first.
    constexpr std::array signs{"Unknown encoder", "Encoder not found", "Unrecognized option"};
    if (std::any_of(signs.begin(), signs.end(),
                    [&](const char* sign) { return said.find(sign) != std::string::npos; })) {
      throw IoError{
          fmt::format("cannot write {}: this ffmpeg cannot write {}, as it was built without {}; install an ffmpeg "
                      "that has it, or write {}, .apng or f_%04d.png",
                      file_->name(), codec_.container, codec_.encoder, codec_.container == "MOV" ? ".webm" : ".mov")};
    }
    for (const std::string& staged : {"file:" + path_, path_}) {
      for (std::size_t at = 0; (at = said.find(staged, at)) != std::string::npos; at += file_->name().size())
        said.replace(at, staged.size(), file_->name());
    }
    constexpr int most_lines = 3;
    std::string message = fmt::format("cannot write {}: ffmpeg {}", file_->name(), how);
    std::istringstream lines{said};
    std::string line;
    for (int i = 0; i < most_lines && std::getline(lines >> std::ws, line); ++i)
      message += fmt::format("{} {}", i == 0 ? ':' : ';', trimmed(line));
    throw IoError{message};
  }

  Codec codec_;
  File* file_;
  std::optional<ScratchFolder> spool_;
  std::string path_;
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace

VideoEncoder ffmpeg_encoder() {
  return [](VideoCodec codec, const WriterContext& context) {
    const auto settings = codec == VideoCodec::vp9 ? vp9 : codec == VideoCodec::prores ? prores : h264;
    return std::make_unique<FfmpegWriter>(context, settings(context));
  };
}

}  // namespace brazier
