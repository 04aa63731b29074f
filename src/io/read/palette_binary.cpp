// Adobe's .ase, .aco and .act, and Microsoft's .pal. No library that systems share reads them.

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/keys/words.h"
#include "io/read/byte_reader.h"
#include "io/read/color_models.h"
#include "io/read/file_kind.h"
#include "io/read/palette_file.h"

namespace brazier {
namespace {

using namespace std::string_view_literals;

Color ase_color(ByteReader block, std::string_view name) {
  block.take(2 * std::uint64_t{block.u16()});  // its name
  const std::string model = lower_case(block.take(4));
  const auto next = [&]() -> double { return std::bit_cast<float>(block.u32()); };
  if (model == "rgb ") return color_of(Rgb{next(), next(), next()});
  if (model == "cmyk") return color_of(Cmyk{next(), next(), next(), next()});
  if (model == "lab ") return color_of(Lab{100 * next(), next(), next()});
  if (model != "gray") throw damaged(name, "a colour is not RGB, CMYK, Lab or grey");
  const double grey = next();
  return color_of(Rgb{grey, grey, grey});
}

std::vector<Color> swatch_exchange(std::string_view bytes, std::string_view name) {
  constexpr int color_block = 1;
  ByteReader file = ByteReader{bytes, name}.at(8);
  std::vector<Color> colors;
  // Some programs leave the blocks that open and close a group out of their count.
  const std::uint32_t promised = file.u32();
  for (std::uint32_t i = 0; i < promised || file.rest().size() > 6; ++i) {
    const int type = file.u16();
    const ByteReader block{file.take(file.u32()), name};
    if (type == color_block) colors.push_back(ase_color(block, name));
  }
  return colors;
}

Color aco_color(ByteReader entry, std::string_view name) {
  enum Space { rgb = 0, hsb = 1, cmyk = 2, lab = 7, grey = 8, wide_cmyk = 9 };
  const auto share = [&] { return entry.u16() / 65535.0; };
  const auto hundredths = [&] { return static_cast<std::int16_t>(entry.u16()) / 100.0; };
  const auto ink = [&] { return hundredths() / 100; };
  // Programs write a byte as its high half alone, or as both halves.
  const auto channel = [&] { return (entry.u16() >> 8) / 255.0; };
  switch (entry.u16()) {
    case rgb: return color_of(Rgb{channel(), channel(), channel()});
    case hsb: return color_of(rgb_of(Hsv{share(), share(), share()}));
    case cmyk: return color_of(Cmyk{1 - share(), 1 - share(), 1 - share(), 1 - share()});
    case lab: return color_of(Lab{hundredths(), hundredths(), hundredths()});
    case grey: return color_of(Cmyk{0, 0, 0, ink()});
    case wide_cmyk: return color_of(Cmyk{ink(), ink(), ink(), ink()});
    default:
      throw Error{fmt::format("{} has a colour from a book, such as Pantone; convert its swatches to RGB", name)};
  }
}

/// A file may repeat its colours, with their names, in a second version.
std::vector<Color> photoshop_swatches(std::string_view bytes, std::string_view name) {
  ByteReader file{bytes, name};
  std::vector<Color> colors;
  while (colors.empty() && !file.rest().empty()) {
    const bool has_names = file.u16() == 2;
    for (int left = file.u16(); left > 0; --left) {
      colors.push_back(aco_color({file.take(10), name}, name));
      if (has_names) file.take(2 * std::uint64_t{file.u32()});
    }
  }
  return colors;
}

std::vector<Color> riff_palette(std::string_view bytes, std::string_view name) {
  ByteReader file = ByteReader{bytes, name, ByteReader::Order::little_endian}.at(12);
  while (file.take(4) != "data") file.take((std::uint64_t{file.u32()} + 1) / 2 * 2);
  file.take(6);  // the chunk's size and a version
  std::vector<Color> colors;
  for (int left = file.u16(); left > 0; --left) {
    colors.push_back({file.u8(), file.u8(), file.u8(), UINT8_MAX});
    file.u8();  // flags
  }
  return colors;
}

/// 256 colours, and then perhaps how many of them count and which is clear.
std::vector<Color> color_table(std::string_view bytes, std::string_view name) {
  ByteReader file{bytes, name};
  std::vector<Color> colors(256);
  for (Color& color : colors) color = {file.u8(), file.u8(), file.u8(), UINT8_MAX};
  if (!file.rest().empty()) {
    if (const std::size_t count = file.u16(); count > 0 && count < colors.size()) colors.resize(count);
    if (const std::size_t clear = file.u16(); clear < colors.size()) colors[clear].a = 0;
    return colors;
  }
  // A table is filled up with black or white.
  while (colors.size() > 1 && colors.back() == colors[colors.size() - 2]) colors.pop_back();
  if (colors.size() > 1 && colors.size() < 256 && colors.back() == Color{0, 0, 0, UINT8_MAX}) colors.pop_back();
  // The palettes of VGA games have six bits a channel.
  const auto has_six_bits = [](unsigned char channel) { return channel < 64; };
  if (!lower_case(name).ends_with(".act") && std::all_of(bytes.begin(), bytes.end(), has_six_bits)) {
    for (Color& color : colors) color = color_of(Rgb{color.r / 63.0, color.g / 63.0, color.b / 63.0});
  }
  return colors;
}

Error unread_palette(std::string_view bytes, std::string_view name) {
  std::string_view title = FileKind::of(bytes, name).title;
  if (bytes.starts_with("8BGR")) title = "a Photoshop gradient";
  if (bytes.starts_with("8BCB")) title = "an Adobe colour book";
  return Error{
      fmt::format("{} is {}; {}", name, title.empty() ? "binary data of no known kind" : title, palette_advice)};
}

}  // namespace

std::vector<Color> parse_palette_binary(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("ASEF")) return swatch_exchange(bytes, name);
  if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "PAL ") return riff_palette(bytes, name);
  const bool is_table = has_size_of_color_table(bytes);
  const bool may_be_aco = bytes.starts_with("\0\1"sv) || bytes.starts_with("\0\2"sv);
  if (may_be_aco && (!is_table || lower_case(name).ends_with(".aco"))) return photoshop_swatches(bytes, name);
  if (is_table) return color_table(bytes, name);
  if (lower_case(name).ends_with(".act")) throw damaged(name, "a colour table has 768 or 772 bytes");
  throw unread_palette(bytes, name);
}

}  // namespace brazier
