#include "io/media/ffmpeg_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/keys/words.h"
#include "io/read/byte_reader.h"

namespace brazier {
namespace {

using Report = nlohmann::json;

/// 0 unless it starts with a whole number.
int leading_integer(std::string_view text) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// None for "N/A".
std::optional<double> stated_seconds(std::string_view text) { return take_decimal(text); }

/// Null if it is missing.
const Report& part_of(const Report& whole, const char* name) {
  static const Report missing;
  return whole.contains(name) ? whole[name] : missing;
}

std::string_view text_fact(const Report& whole, const char* name) {
  const Report& part = part_of(whole, name);
  return part.is_string() ? std::string_view{part.get_ref<const std::string&>()} : "";
}

std::int64_t whole_fact(const Report& whole, const char* name) {
  const Report& part = part_of(whole, name);
  return part.is_number_integer() ? part.get<std::int64_t>() : 0;
}

/// Of "video" or "audio", or null. A song's cover is no video.
const Report* first_stream(const Report& report, std::string_view type) {
  for (const Report& stream : part_of(report, "streams")) {
    const bool is_cover = whole_fact(part_of(stream, "disposition"), "attached_pic") != 0;
    if (text_fact(stream, "codec_type") == type && !is_cover) return &stream;
  }
  return nullptr;
}

/// The file's length is the stream's only if there is no other to outlast it.
std::optional<double> stated_length(const Report& report, const Report& stream) {
  std::string_view stated = text_fact(stream, "duration");
  // Matroska has it as a tag, in hours, minutes and seconds. It is when the stream ends.
  const bool is_tag = stated.empty() && part_of(stream, "tags").contains("DURATION");
  if (is_tag) stated = text_fact(part_of(stream, "tags"), "DURATION");
  if (stated.empty() && part_of(report, "streams").size() == 1)
    stated = text_fact(part_of(report, "format"), "duration");
  double seconds = 0;
  for (const std::string_view part : split(stated, ":")) seconds = 60 * seconds + stated_seconds(part).value_or(0);
  if (is_tag) seconds -= stated_seconds(text_fact(stream, "start_time")).value_or(0);
  return seconds > 0 && std::isfinite(seconds) ? std::optional{seconds} : std::nullopt;
}

std::pair<int, int> terms_of(std::string_view fraction) {
  const std::size_t bar = fraction.find_first_of("/:");
  return {leading_integer(fraction), bar == not_found ? 0 : leading_integer(fraction.substr(bar + 1))};
}

/// The nominal rate is exact, but where frames come unevenly it can be far above the mean.
std::string usable_rate(const Report& video) {
  for (const char* name : {"r_frame_rate", "avg_frame_rate"}) {
    const std::string_view rate = text_fact(video, name);
    if (quotient_of(rate) > 0 && quotient_of(rate) <= 240)
      return fmt::format("{}/{}", terms_of(rate).first, terms_of(rate).second);
  }
  return "60/1";
}

/// Pixels are made square by stretching, to an even length, which is what video can be written at.
Size size_as_shown(const Report& video, Size size) {
  const double pixel_aspect = quotient_of(text_fact(video, "sample_aspect_ratio"));
  if (pixel_aspect > 0 && pixel_aspect != 1)
    size.width = 2 * static_cast<int>(std::clamp(std::round(size.width * pixel_aspect / 2), 1.0, 1e6));
  for (const Report& side : part_of(video, "side_data_list")) {
    if (std::abs(whole_fact(side, "rotation") % 180) == 90) std::swap(size.width, size.height);
  }
  return size;
}

}  // namespace

double quotient_of(std::string_view fraction) {
  const auto [numerator, denominator] = terms_of(fraction);
  return denominator > 0 ? static_cast<double>(numerator) / denominator : 0;
}

VideoFacts video_in_report(std::string_view json, std::string_view name) {
  const Report report = Report::parse(json, nullptr, false);
  const Report* video = first_stream(report, "video");
  if (video == nullptr) throw Error{fmt::format("{} has no pictures", name)};
  const Size stored = checked_picture_size(whole_fact(*video, "width"), whole_fact(*video, "height"), name);
  const Report& tags = part_of(*video, "tags");
  const std::string_view fields = text_fact(*video, "field_order");
  const std::string_view transfer = text_fact(*video, "color_transfer");
  const std::string_view space = text_fact(*video, "color_space");
  return {.stored_size = stored,
          .size = size_as_shown(*video, stored),
          .seconds = stated_length(report, *video),
          .rate = usable_rate(*video),
          .mean_rate = std::string{text_fact(*video, "avg_frame_rate")},
          .codec = std::string{text_fact(*video, "codec_name")},
          .first_time = whole_fact(*video, "start_pts"),
          .has_alpha_beside = text_fact(tags, "alpha_mode") == "1" || text_fact(tags, "ALPHA_MODE") == "1",
          .has_b_frames = whole_fact(*video, "has_b_frames") > 0,
          .is_interlaced = fields == "tt" || fields == "bb" || fields == "tb" || fields == "bt",
          .is_hdr = transfer == "smpte2084" || transfer == "arib-std-b67",
          .is_untagged_hd = (space.empty() || space == "unknown") && text_fact(*video, "pix_fmt").starts_with("yuv") &&
                            is_high_definition(stored),
          .has_sound = first_stream(report, "audio") != nullptr};
}

SoundStream::Facts sound_in_report(std::string_view json, std::string_view name) {
  const Report report = Report::parse(json, nullptr, false);
  const Report* sound = first_stream(report, "audio");
  if (sound == nullptr) throw Error{fmt::format("{} has no sound", name)};
  const int rate = leading_integer(text_fact(*sound, "sample_rate"));
  const std::int64_t channels = whole_fact(*sound, "channels");
  if (rate < 1000 || rate > 1'000'000 || channels < 1 || channels > 64)
    throw damaged(name, "its sound has no usable sample rate or channels");
  const Report* pictures = first_stream(report, "video");
  return {rate, static_cast<int>(channels), stated_length(report, *sound), std::string{text_fact(*sound, "codec_name")},
          stated_seconds(text_fact(pictures != nullptr ? *pictures : *sound, "start_time")).value_or(0)};
}

void PacketTimes::add(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, ",");
  if (fields.size() < 4 || fields[3].find('D') != not_found) return;  // D is for one that is discarded
  const std::optional<double> time = stated_seconds(fields[0]);
  if (time) shown_.push_back(*time);
  const double guess = decoded_.empty() ? time.value_or(0) : decoded_.back() + duration_;
  decoded_.push_back(stated_seconds(fields[1]).value_or(guess));
  duration_ = stated_seconds(fields[2]).value_or(0);
}

std::vector<double> PacketTimes::ends(double frame) const {
  std::vector<double> times = shown_.size() == decoded_.size() ? shown_ : decoded_;
  if (times.empty()) return {};
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());

  std::vector<double> ends;
  for (std::size_t i = 1; i < times.size(); ++i) ends.push_back(times[i] - times[0]);
  const double last_starts = ends.empty() ? 0 : ends.back();
  const double one_before = ends.size() < 2 ? frame : last_starts - ends[ends.size() - 2];
  ends.push_back(last_starts + (duration_ > frame / 2 ? duration_ : one_before));
  return ends;
}

void read_pam_line(std::string_view line, Size& size) {
  const int number = leading_integer(line.substr(line.find(' ') + 1));
  if (line.starts_with("WIDTH ")) size.width = number;
  if (line.starts_with("HEIGHT ")) size.height = number;
}

std::string_view first_complaint(std::string_view complaints, std::string_view input) {
  if (complaints.starts_with('[')) complaints.remove_prefix(complaints.find(']') + 1);
  if (complaints.starts_with(input)) complaints.remove_prefix(std::min(input.size() + 1, complaints.size()));
  return trimmed(complaints.substr(0, complaints.find('\n')));
}

}  // namespace brazier
