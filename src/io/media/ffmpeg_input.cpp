#include "io/media/ffmpeg_input.h"

#include <fmt/format.h>

#include <cerrno>
#include <sstream>
#include <system_error>

#include "brazier/export.h"
#include "io/media/ffmpeg_output.h"
#include "io/path.h"
#include "io/system/disk.h"

namespace brazier {

void close_ffmpeg_input(std::FILE* file) { static_cast<void>(std::fclose(file)); }

FfmpegInput::FfmpegInput(const MediaFile& file, Use use)
    : name_{file.name},
      container_{file.container},
      use_{use},
      file_{file.bytes ? open_temporary() : open_to_read(path_of(name_))},
      report_{file.notes} {
  const std::string_view bytes = file.bytes ? std::string_view{*file.bytes} : "";
  if (!file_ || (file.bytes && (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
                                std::fflush(file_.get()) != 0)))
    throw Error{fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno))};
  if (file.notes->empty()) {
    const auto ffprobe = start("ffprobe", "-show_streams -show_format -of json");
    for (std::string line; ffprobe->read_line(line);) *file.notes += line;
    finish(*ffprobe, "ffprobe", false);
  }
}

std::unique_ptr<ProgramOutput> FfmpegInput::start(std::string_view before, std::string_view after) const {
  std::istringstream line{
      fmt::format("{} -loglevel error -f {} {} {}", before, container_, ffmpeg_reads_own_input, after)};
  std::vector<std::string> arguments;
  for (std::string word; line >> word;) arguments.push_back(word);
  try {
    return std::make_unique<ProgramOutput>(arguments, file_.get());
  } catch (const std::system_error& failure) {
    const bool is_missing = failure.code() == std::errc::no_such_file_or_directory;
    const bool is_video = use_ == Use::video;
    throw IoError{fmt::format(
        "{} is a {} and needs the ffmpeg program, but {} {}", name_, is_video ? "video" : "sound", arguments.front(),
        is_missing ? fmt::format("{}{}", ffmpeg_is_missing, is_video ? ", or give an APNG, GIF or WebP" : "")
                   : "cannot be started: " + failure.code().message())};
  }
}

void FfmpegInput::finish(ProgramOutput& program, std::string_view program_name, bool lacks_some) const {
  const auto [failure, was_stopped, complaint] = program.finish();
  if (failure && (was_stopped || complaint.empty()))
    throw IoError{fmt::format("{} {} while it was reading {}", program_name, *failure, name_)};
  if (!failure && (complaint.empty() || !lacks_some)) return;
  const std::string_view own_name = ffmpeg_reads_own_input.substr(ffmpeg_reads_own_input.rfind(' ') + 1);
  throw Error{
      fmt::format("{} is damaged, or this ffmpeg cannot read it: {}", name_, first_complaint(complaint, own_name))};
}

}  // namespace brazier
