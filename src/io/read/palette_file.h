#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "brazier/color.h"

namespace brazier {

// These give at least one colour, in the file's order, or throw Error. `name` is the file's.

constexpr std::size_t max_palette_text_bytes = std::size_t{64} << 10;
constexpr std::size_t max_palette_picture_bytes = std::size_t{16} << 20;

/// A GIMP, JASC or paint.net palette, or a list of hexadecimal colours: the contents decide which.
std::vector<Color> parse_palette_text(std::string_view text, std::string_view name);

/// A strip or grid of swatches, or a gradient.
std::vector<Color> decode_palette_picture(std::string_view bytes, std::string_view name);

}  // namespace brazier
