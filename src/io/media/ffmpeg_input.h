#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "io/owned.h"
#include "io/read/media.h"
#include "io/system/process.h"

namespace brazier {

void close_ffmpeg_input(std::FILE* file);

/// A file that ffprobe and ffmpeg read, one at a time. All throw Error, or IoError if the fault is the program's.
class FfmpegInput {
 public:
  enum class Use { video, sound };

  FfmpegInput(const MediaFile& file, Use use);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& container() const { return container_; }
  /// What ffprobe says of it, for ffmpeg_output.h.
  [[nodiscard]] const std::string& report() const { return *report_; }

  /// The file is the program's standard input, so the line holds no name of the user's and can be split at its spaces.
  [[nodiscard]] std::unique_ptr<ProgramOutput> start(std::string_view before, std::string_view after) const;
  /// ffmpeg complains of much that does no harm, and plays on past an early end as if all were well. So a complaint
  /// counts only if the program failed, or something is missing.
  void finish(ProgramOutput& program, std::string_view program_name, bool lacks_some) const;

 private:
  std::string name_;
  std::string container_;
  Use use_;
  Owned<std::FILE, close_ffmpeg_input> file_;
  std::shared_ptr<const std::string> report_;
};

}  // namespace brazier
