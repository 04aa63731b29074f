#include "io/read/file_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/keys/words.h"
#include "io/read/lines.h"

namespace brazier {
namespace {

using namespace std::string_view_literals;
using Reader = FileKind::Reader;

struct Signature {
  std::string_view start;  ///< a ? stands for any byte
  FileKind kind;
};

constexpr FileKind unread(std::string_view title) { return {Reader::none, {}, title}; }
constexpr FileKind video_in(std::string_view container) { return {Reader::video, container, "a video"}; }
constexpr FileKind sound_in(std::string_view container) { return {Reader::sound, container, "a sound"}; }

constexpr FileKind plain_bmp{Reader::bmp, "bmp", "a BMP"};
constexpr FileKind run_length_bmp{Reader::media, "bmp", "a BMP"};
constexpr FileKind svg_kind{Reader::svg, "svg", "an SVG"};

/// The first that matches counts. ffmpeg is told the container, since some that it would guess, such as playlists, open
/// other files.
constexpr auto signatures = std::to_array<Signature>({
    {"\x89PNG", {Reader::png, "png", "a PNG"}},
    {"\xFF\xD8\xFF", {Reader::jpeg, "jpeg", "a JPEG"}},
    {"II*\0????CR"sv, unread("a camera's raw file")},
    {"II*\0"sv, {Reader::media, "tiff", "a TIFF"}},
    {"MM\0*"sv, {Reader::media, "tiff", "a TIFF"}},
    {"BM????????????\x0C\0\0\0"sv, plain_bmp},
    {"BM?????????????\0\0\0????????????\1\0\0\0"sv, run_length_bmp},
    {"BM?????????????\0\0\0????????????\2\0\0\0"sv, run_length_bmp},
    {"BM?????????????\0\0\0"sv, plain_bmp},
    {"GIF8?a", {Reader::gif, "gif", "a GIF"}},
    {"RIFF????WEBP", {Reader::webp, "webp", "a WebP"}},
    {"\x1F\x8B", svg_kind},
    {"8BPS", unread("a Photoshop document (PSD)")},
    {"%PDF", unread("a PDF or Illustrator document")},
    {"%!PS", unread("a PostScript document (EPS)")},
    {"\xC5\xD0\xD3\xC6", unread("a PostScript document (EPS)")},
    {"v/1\1", unread("an OpenEXR picture")},
    {"#?RADIANCE", unread("a Radiance HDR picture")},
    {"gimp xcf", unread("a GIMP document (XCF)")},
    {"II+\0"sv, unread("a BigTIFF")},
    {"MM\0+"sv, unread("a BigTIFF")},
    {"DDS ", unread("a DDS texture")},
    {"\xABKTX", unread("a KTX texture")},
    {"qoif", unread("a QOI picture")},
    {"icns", unread("an icon (ICNS)")},
    {"\xFF\n", unread("a JPEG XL picture")},
    {"????JXL ", unread("a JPEG XL picture")},
    {"????jP  ", unread("a JPEG 2000 picture")},
    {"????ftypavi", unread("an AVIF picture")},
    {"????ftyphe", unread("a HEIC picture")},
    {"????ftypm?f1", unread("a HEIF picture")},
    {"PK\3\4", unread("a zip, or a document such as Krita's")},
    {"????ftyp", video_in("mov")},
    {"????moov", video_in("mov")},
    {"????mdat", video_in("mov")},
    {"????wide", video_in("mov")},
    {"\0???free"sv, video_in("mov")},
    {"\0???skip"sv, video_in("mov")},
    {"\x1A\x45\xDF\xA3", video_in("matroska")},
    {"RIFF????AVI ", video_in("avi")},
    {"OggS", video_in("ogg")},
    {"FLV\1", video_in("flv")},
    {"DKIF", video_in("ivf")},
    {"\x1F\x07\0"sv, video_in("dv")},
    {"\0\0\1\xB3"sv, video_in("mpegvideo")},
    {"YUV4MPEG2", video_in("yuv4mpegpipe")},
    {"\x30\x26\xB2\x75", video_in("asf")},
    {"\x06\x0E\x2B\x34", video_in("mxf")},
    {"\0\0\1\xBA"sv, video_in("mpeg")},
    {"RIFF????WAVE", sound_in("wav")},
    {"RF64????WAVE", sound_in("wav")},
    {"riff\x2E\x91", sound_in("w64")},
    {"FORM????AIF", sound_in("aiff")},
    {"fLaC", sound_in("flac")},
    {"caff", sound_in("caf")},
    {"wvpk", sound_in("wv")},
    {".snd", sound_in("au")},
    {"#!AMR", sound_in("amr")},
    {"\x0B\x77", sound_in("ac3")},
    {"\xFF\xF1", sound_in("aac")},
    {"\xFF\xF9", sound_in("aac")},
    {"\xFF\xFB", sound_in("mp3")},
    {"\xFF\xF3", sound_in("mp3")},
    {"\xFF\xFD", sound_in("mp3")},
    {"\0\0\1\0?\0"sv, unread("an icon (ICO)")},
    {"????\xE0\xA5", unread("an Aseprite document")},
    {"P5\n", unread("a PGM picture")},
    {"P6\n", unread("a PPM picture")},
});

bool starts_as(std::string_view bytes, std::string_view start) {
  return bytes.size() >= start.size() &&
         std::equal(start.begin(), start.end(), bytes.begin(), [](char a, char b) { return a == '?' || a == b; });
}

/// Each packet starts with a G. Camcorders and Blu-ray put four bytes of time before it, and broadcasts 16 of checks
/// after it.
bool is_transport_stream(std::string_view bytes) {
  const auto has_packets = [&](std::size_t start, std::size_t length) {
    return bytes.size() > start + 2 * length && bytes[start] == 'G' && bytes[start + length] == 'G' &&
           bytes[start + 2 * length] == 'G' && bytes.substr(0, length).find('\0') != not_found;
  };
  return has_packets(0, 188) || has_packets(4, 192) || has_packets(0, 204);
}

}  // namespace

FileKind FileKind::of(std::string_view bytes, std::string_view name) {
  for (const auto& [start, kind] : signatures) {
    if (starts_as(bytes, start)) return kind;
  }
  if (lower_case(name).ends_with(".tga") || bytes.ends_with("TRUEVISION-XFILE.\0"sv))
    return {Reader::tga, "tga", "a TGA"};
  if (is_transport_stream(bytes)) return video_in("mpegts");
  // A tag may come before any bare stream, and an MP3 may start with anything.
  const bool has_tag = bytes.starts_with("ID3");
  if (has_tag && lower_case(name).ends_with(".flac")) return sound_in("flac");
  if (has_tag && lower_case(name).ends_with(".aac")) return sound_in("aac");
  if (has_tag || lower_case(name).ends_with(".mp3")) return sound_in("mp3");
  if (lower_case(name).ends_with(".json") || trimmed(without_bom(bytes)).starts_with('{'))
    return {Reader::atlas, "json", "JSON"};
  const auto holds = [&](std::string_view mark) { return bytes.find(mark) != not_found; };
  if (holds("<svg") || holds(":svg") || (is_utf16(bytes) && holds("s\0v\0g"sv))) return svg_kind;
  return holds("<TextureAtlas") || holds("<plist") ? unread("an atlas in XML") : FileKind{};
}

Error FileKind::refusal(std::string_view name) const {
  if (title.empty()) return Error{fmt::format("{} is not a PNG, JPEG, SVG, WebP, GIF, BMP, TIFF or TGA picture", name)};
  if (reader == Reader::sound) return Error{fmt::format("{} is a sound, and has no pictures; give it as sound", name)};
  const bool is_drawing = title.find("PDF") != not_found || title.find("EPS") != not_found;
  return Error{fmt::format("{} is {}, which is not read{}; convert it to {}", name, title,
                           reader == Reader::none ? "" : " here",
                           is_drawing               ? "SVG or PNG"
                           : title.ends_with("XML") ? "JSON"
                                                    : "PNG")};
}

}  // namespace brazier
