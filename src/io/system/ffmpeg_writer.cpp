#include "io/system/ffmpeg_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/color/color_math.h"
#include "core/keys/words.h"
#include "io/path.h"
#include "io/read/clip_media.h"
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
  std::string sound_encoder;
  std::string filters{};  ///< on the RGBA frames; each ends with a comma
};

int rate_factor(const Recipe& recipe, int worst, int best) {
  return worst - (worst - best) * video_quality(recipe) / 100;
}

/// With -row-mt, one thread would give other pixels than two.
Codec vp9(const WriterContext& context) {
  return {"WebM", "libvpx-vp9",
          fmt::format("-pix_fmt yuva420p -b:v 0 -crf {} -cpu-used 4", rate_factor(context.job.recipe, 63, 8)),
          "libopus"};
}

Codec prores(const WriterContext& /*context*/) {
  return {"MOV", "prores_ks", "-profile:v 4444 -pix_fmt yuva444p10le -alpha_bits 16 -vendor apl0", "pcm_s24le"};
}

/// The extra row goes on top, since a fire often stands on the bottom edge. x264's pixels depend on the number of its
/// threads, so that is the same everywhere.
Codec h264(const WriterContext& context) {
  const auto [width, height] = context.picture.size;
  std::string padding = fmt::format("pad=ceil(iw/2)*2:ceil(ih/2)*2:0:oh-ih:{},", to_hex(context.picture.background));
  if (context.fuel.backdrop && (width % 2 == 1 || height % 2 == 1))
    padding += fmt::format("fillborders=top={}:right={}:mode=smear,", height % 2, width % 2);
  return {
      "MP4", "libx264",
      fmt::format("-pix_fmt yuv420p -crf {} -movflags +faststart -threads 4", rate_factor(context.job.recipe, 45, 8)),
      "aac", padding};
}

/// The part of the sound that goes with the job's frames. All of one that the container can hold is copied as it is.
std::string sound_options(const Soundtrack& sound, const WriterContext& context, const Codec& codec) {
  const Job& job = context.job;
  const double start = context.picture.clock.seconds(job.first_frame);
  const double end = context.picture.clock.seconds(job.end_frame);
  const std::string mapping = "-copyts -map 0:v -map 1:a:0 -map_chapters -1 ";
  const bool is_whole =
      start == 0 && sound.facts.origin == 0 && std::abs(sound.facts.seconds.value_or(-1) - end) < 0.05;
  if (is_whole && sound.file.container == "mov" && sound.facts.codec == codec.sound_encoder && job.max_bytes == 0)
    return mapping + "-c:a copy";

  std::string filters = ffmpeg_sound_from(sound.facts.origin) + ",apad";
  if (sound.lap > 0 && end > sound.lap + 0.05) {
    filters += fmt::format(",aloop=loop=-1:size={},asetpts=N/SR/TB",
                           std::min<long long>(std::llround(sound.lap * sound.facts.rate), INT32_MAX));
  }
  // Opus takes only the usual layouts of channels.
  return mapping + fmt::format(
                       "-af {},atrim=start={:f}:end={:f},asetpts=PTS-STARTPTS,"
                       "aformat=channel_layouts=mono|stereo|5.1|7.1 -c:a {} -b:a {}k",
                       filters, start, end, codec.sound_encoder, 32 + 11 * video_quality(job.recipe) / 5);
}

/// The scale filter converts to BT.709, and at an odd width it reads past each row unless told full_chroma_inp. The
/// other options only label the result, and ProRes takes its label from setparams alone. Over a backdrop that has no
/// label there is none, so that whatever a player makes of the one, it makes of the other.
std::string color_options(const WriterContext& context) {
  const auto& media = Entries::of(context.job.recipe).media;
  const bool is_unlabelled =
      media && media->backdrop && media->backdrop->is_untagged_hd && is_high_definition(context.picture.size);
  return fmt::format(
      "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,setparams="
      "colorspace={0}:color_primaries={0}:color_trc={0}:range=tv "
      "-colorspace {0} -color_primaries {0} -color_trc {0}",
      is_unlabelled ? "unknown" : "bt709");
}

std::vector<std::string> command(const WriterContext& context, const Codec& codec, const std::string& path,
                                 const std::string& sound_path) {
  std::vector<std::string> arguments;
  const auto add = [&](const std::string& options) {
    std::istringstream line{options};
    for (std::string word; line >> word;) arguments.push_back(word);
  };
  // The prefix keeps a name with a colon from being read as a protocol, and one with a dash as an option.
  const auto add_file = [&](const std::string& name) { arguments.push_back("file:" + name); };

  // Without -xerror, ffmpeg calls it a success when the disk fills at the file's end.
  const Picture& picture = context.picture;
  add(fmt::format(
      "ffmpeg -nostdin -loglevel error -xerror -y -f rawvideo -pix_fmt rgba -video_size {}x{} "
      "-framerate {}/{} -i pipe:0",
      picture.size.width, picture.size.height, picture.clock.rate.numerator, picture.clock.rate.denominator));
  if (const Soundtrack* sound = soundtrack_of(context.job.recipe)) {
    add(fmt::format("-protocol_whitelist file -f {} -i", sound->file.container));
    add_file(sound_path);
    add(sound_options(*sound, context, codec));
  }
  add(fmt::format("-vf {}{} -fflags +bitexact -threads {} -f {} -c:v {} {}", codec.filters, color_options(context),
                  context.threads.count(), lower_case(codec.container), codec.encoder, codec.options));
  add_file(path);
  return arguments;
}

class FfmpegWriter final : public Writer {
 public:
  FfmpegWriter(const WriterContext& context, const Codec& codec)
      : codec_{codec}, file_{&context.destination.open(context.job.path)}, path_{file_->staging_path()} {
    // These containers are finished by going back to their start, which a pipe does not allow; and a trial or memory
    // has no file.
    if (path_.empty()) path_ = name_of(spool_.emplace(std::filesystem::temp_directory_path()).path() / u8"video");
    const Soundtrack* sound = soundtrack_of(context.job.recipe);
    const std::string sound_path = sound != nullptr ? path_on_disk(sound->file) : "";
    try {
      ffmpeg_.emplace(command(context, codec, path_, sound_path), context.destination.check_cancel());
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
  std::string path_on_disk(const MediaFile& file) {
    if (!file.bytes) return file.name;
    const auto path = sound_folder_.emplace(std::filesystem::temp_directory_path()).path() / u8"sound";
    if (!std::ofstream{path, std::ios::binary}.write(file.bytes->data(), std::ssize(*file.bytes)).flush())
      throw IoError{fmt::format("cannot write {}: there is no room for a copy of {}", file_->name(), file.name)};
    return name_of(path);
  }

  /// ffmpeg gives the cause first, and then what followed from it.
  [[noreturn]] void fail(const std::string& how) const {
    std::string said = ffmpeg_->messages();
    // The options of an encoder that it lacks may be what it trips on first.
    constexpr std::array signs{"Unknown encoder", "Encoder not found", "Unrecognized option"};
    if (std::any_of(signs.begin(), signs.end(),
                    [&](const char* sign) { return said.find(sign) != std::string::npos; })) {
      const bool is_of_sound = said.find('\'' + codec_.sound_encoder) != std::string::npos;
      throw IoError{
          fmt::format("cannot write {}: this ffmpeg cannot write {}, as it was built without {}; install an ffmpeg "
                      "that has it, or write {}, .apng or f_%04d.png",
                      file_->name(), codec_.container, is_of_sound ? codec_.sound_encoder : codec_.encoder,
                      codec_.container == "MOV" ? ".webm" : ".mov")};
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
  std::optional<ScratchFolder> sound_folder_;
  std::string path_;
  std::optional<ChildProcess> ffmpeg_;
};

}  // namespace

std::string ffmpeg_sound_from(double origin) {
  return fmt::format("asetpts=PTS-round({:f}/TB),aresample=async=1:first_pts=0", origin);
}

VideoEncoder ffmpeg_encoder() {
  return [](VideoCodec codec, const WriterContext& context) {
    const auto settings = codec == VideoCodec::vp9 ? vp9 : codec == VideoCodec::prores ? prores : h264;
    return std::make_unique<FfmpegWriter>(context, settings(context));
  };
}

}  // namespace brazier
