// What ffprobe and ffmpeg print: a report; and after a ~, lines that may list packets, head a picture or complain.

#include <cmath>

#include "fuzz.h"
#include "io/media/ffmpeg_output.h"
#include "io/read/footage_time.h"

void brazier::fuzz::take(std::string_view input) {
  const std::string_view report = take_part(input, '~');
  require(first_complaint(input, "fd:").find('\n') == std::string_view::npos);
  PacketTimes packets;
  for (Size size; !input.empty();) {
    const std::string_view line = take_part(input, '\n');
    packets.add(line);
    read_pam_line(line, size);
  }

  const VideoFacts video = video_in_report(report, "fuzz");
  require(video.size.width > 0 && video.size.height > 0 && std::isfinite(video.seconds.value_or(0)));
  require(video.rate.find_first_not_of("0123456789/") == std::string::npos);  // it goes on a command line
  if (const std::vector<double> ends = packets.ends(1 / quotient_of(video.rate)); !ends.empty()) {
    require(ends.front() > 0 && std::is_sorted(ends.begin(), ends.end()));
    const double fps = steady_rate(ends, 0.001, FrameRate{}).value_or(FrameRate{}).per_second();
    require(fps >= 1 && fps <= 240);
  }
  require(std::isfinite(sound_in_report(report, "fuzz").origin));
}
