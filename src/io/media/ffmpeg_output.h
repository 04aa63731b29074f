#pragma once

// What ffprobe and ffmpeg print. Much of it is quoted from the user's file, so it may be anything.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/read/media.h"

namespace brazier {

/// Of a fraction such as "30000/1001": 0 if it is none.
double quotient_of(std::string_view fraction);

struct VideoFacts {
  Size stored_size;
  Size size;  ///< upright, with square pixels
  std::optional<double> seconds{};
  std::string rate{};       ///< as a fraction, of at most 240
  std::string mean_rate{};  ///< as it is stated: it may be no rate at all
  std::string codec{};
  std::int64_t first_time = 0;  ///< in the stream's own units
  bool has_alpha_beside = false;
  bool has_b_frames = false;
  bool is_interlaced = false;
  bool is_hdr = false;
  bool is_untagged_hd = false;  ///< ffmpeg takes it for BT.601, and players take it for BT.709
  bool has_sound = false;
};

/// These two take the JSON of `ffprobe -show_streams -show_format`, and tell of the first stream of their kind. They
/// throw Error if there is none, or it is of no use. `name` is the file's.
VideoFacts video_in_report(std::string_view json, std::string_view name);
SoundStream::Facts sound_in_report(std::string_view json, std::string_view name);

/// The times of a video's frames, from its packets alone.
class PacketTimes {
 public:
  /// How ffprobe is to list them.
  static constexpr std::string_view listing = "-show_entries packet=pts_time,dts_time,duration_time,flags -of csv=p=0";

  void add(std::string_view line);
  /// When each frame ends, in seconds from the start of the first. `frame` is how long the file says that one lasts.
  [[nodiscard]] std::vector<double> ends(double frame) const;

 private:
  std::vector<double> shown_;
  std::vector<double> decoded_;  ///< in place of those, for a container that lacks some
  double duration_ = 0;          ///< of the last
};

/// Takes the width or the height from a line of a PAM file's header.
void read_pam_line(std::string_view line, Size& size);

/// The first line of a program's complaints, without the name of whoever speaks, or `input`, its name for the file.
std::string_view first_complaint(std::string_view complaints, std::string_view input);

}  // namespace brazier
