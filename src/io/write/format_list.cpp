#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/keys/words.h"
#include "io/write/flipbook.h"
#include "io/write/writer.h"

namespace brazier {

extern const Format gif_format;
extern const Format apng_format;
extern const Format webp_format;
extern const Format png_format;
extern const Format exr_format;
extern const Format sheet_format;
extern const Format tres_format;
extern const Format webm_format;
extern const Format mov_format;
extern const Format mp4_format;
extern const Format rgba_format;
extern const Format svg_format;
extern const Format lottie_format;
extern const Format tgs_format;
extern const Format ass_format;
extern const Format npy_format;

namespace {

constexpr std::array all_formats{
    &gif_format,   &apng_format,   &webp_format, &png_format,                // pictures
    &sheet_format, &tres_format,                                             // games
    &webm_format,  &mov_format,    &mp4_format,  &rgba_format, &exr_format,  // video
    &svg_format,   &lottie_format, &tgs_format,  &ass_format,                // shapes
    &npy_format,
};

std::string listed(std::string_view FormatInfo::*part) {
  std::vector<std::string> words;
  for (const FormatInfo& info : formats()) words.emplace_back(info.*part);
  return one_of(words);
}

/// A format goes by its name, and by its ending too: "lottie", "json" or ".json".
bool is_named(const FormatInfo& info, std::string_view typed) {
  const std::string name = lower_case(trimmed(typed));
  return name == info.name || name == info.ending || name == info.ending.substr(1);
}

/// Formats that people ask for and we do not write.
struct Unwritten {
  std::string_view endings;
  std::string_view advice;
};

constexpr std::array<Unwritten, 9> unwritten_formats{{
    {"jpg jpeg jfif", "JPEG has no transparency and no motion, so try png or webp"},
    {"avif jxl heic heif", "for an animation with soft alpha, try webp or apng"},
    {"hdr dpx", "for compositing, try numbered frames such as f_%04d.exr, or mov"},
    {"bmp tga tif tiff psd ico qoi ppm pam", "for pictures, try png or webp"},
    {"dds ktx ktx2 basis ase aseprite", "for games, try sheet.png or tres"},
    {"avi mkv m4v mpg mpeg wmv ogv flv mxf h264 hevc av1 prores",
     "for video, try mp4, or webm or mov, which keep transparency"},
    {"pdf eps ai swf svgz riv", "for shapes, try svg or json"},
    {"srt vtt ssa", "of the subtitle formats, ass is the one that holds these drawings"},
    {"zip", "write the files, and then pack them"},
}};

/// Throws Error if the name, or the ending of the path, is of one of those.
void refuse_unwritten(std::string_view name_or_path) {
  const std::string name = lower_case(trimmed(name_or_path.substr(name_or_path.rfind('.') + 1)));
  for (const auto& [endings, advice] : unwritten_formats) {
    const std::vector<std::string_view> names = split(endings, " ");
    if (std::find(names.begin(), names.end(), name) != names.end())
      throw Error{fmt::format("Brazier does not write .{} files; {}", name, advice)};
  }
}

}  // namespace

std::span<const FormatInfo> formats() {
  static const std::vector<FormatInfo> infos = [] {
    std::vector<FormatInfo> list;
    list.reserve(all_formats.size());
    for (const Format* format : all_formats) list.emplace_back(format->info).fits_bytes = format->reductions != nullptr;
    return list;
  }();
  return infos;
}

const Format& format_of(const Output& output) {
  if (output.format.empty() && cells_of_strip(output.path)) return sheet_format;
  const Format* best = nullptr;
  for (const Format* format : all_formats) {
    const bool matches = output.format.empty() ? lower_case(output.path).ends_with(format->info.ending)
                                               : is_named(format->info, output.format);
    if (matches && (best == nullptr || format->info.ending.size() > best->info.ending.size())) best = format;
  }
  if (best != nullptr) return *best;
  refuse_unwritten(output.format.empty() ? output.path : output.format);
  if (!output.format.empty())
    throw Error{fmt::format("there is no format {}; expected {}", in_quotes(output.format), listed(&FormatInfo::name))};
  if (output.path == "-")
    throw Error{"standard output has no extension, so name its format: " + listed(&FormatInfo::name)};
  throw Error{fmt::format("cannot tell the format of {} from its extension; expected {}", output.path,
                          listed(&FormatInfo::ending))};
}

}  // namespace brazier
