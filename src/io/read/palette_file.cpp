#include "io/read/palette_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "brazier/error.h"
#include "core/keys/words.h"
#include "io/read/file_kind.h"
#include "io/read/lines.h"
#include "io/read/moving_picture.h"

namespace brazier {
namespace {

std::vector<Color> colors_in_file(std::string bytes, const std::string& name, const Media& media,
                                  std::vector<std::string>& warnings) {
  // A colour table has no signature, and may start with any bytes.
  if (lower_case(name).ends_with(".act") && has_size_of_color_table(bytes)) return parse_palette_binary(bytes, name);
  const FileKind kind = FileKind::of(bytes, name);
  if (kind.is_bitmap()) {
    const bool lossy = kind.format == "jpeg" || (kind.format == "webp" && bytes.find("VP8L") == not_found);
    return palette_in_picture(decode_still(std::move(bytes), name, media, warnings), lossy, name);
  }
  const auto is_control = [](unsigned char letter) { return letter < '\t'; };
  if (is_utf16(bytes)) throw Error{fmt::format("{} is UTF-16; save it as UTF-8", name)};
  const bool is_binary = std::any_of(bytes.begin(), bytes.end(), is_control);
  return is_binary || bytes.starts_with("%PDF") ? parse_palette_binary(bytes, name) : parse_palette_text(bytes, name);
}

}  // namespace

std::vector<Color> read_palette(std::string bytes, const std::string& name, const Media& media,
                                std::vector<std::string>& warnings) {
  std::vector<Color> colors = colors_in_file(std::move(bytes), name, media, warnings);
  if (colors.empty()) throw Error{fmt::format("{} has no colours", name)};
  if (colors.size() > max_palette_colors)
    throw Error{fmt::format("{} has {} colours, and the limit is {}", name, colors.size(), max_palette_colors)};
  return colors;
}

}  // namespace brazier
