#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/color.h"

namespace brazier {

class Bitmap;
class Media;

constexpr std::size_t max_palette_bytes = std::size_t{16} << 20;
constexpr std::size_t max_palette_colors = 10'000;

/// At least one colour, in the file's order, or else it throws Error. The name decides only where the contents
/// leave the kind of file open.
std::vector<Color> read_palette(std::string bytes, const std::string& name, const Media& media,
                                std::vector<std::string>& warnings);

/// 256 colours, with or without four bytes that say which of them count.
constexpr bool has_size_of_color_table(std::string_view bytes) { return bytes.size() == 768 || bytes.size() == 772; }

/// Ends the refusal of a kind that is not read.
constexpr std::string_view palette_advice = "save the palette as .gpl, .hex, .ase, .aco, .act, .pal or PNG";

// The kinds. These may give no colours. `name` is the file's.

/// A GIMP palette or gradient, a JASC, Corel or paint.net palette, or a list of colours.
std::vector<Color> parse_palette_text(std::string_view text, std::string_view name);
/// Adobe's .ase, .aco or .act, or a RIFF .pal.
std::vector<Color> parse_palette_binary(std::string_view bytes, std::string_view name);
/// A strip or grid of swatches, or a gradient. In a `lossy` picture a flat colour is not quite flat.
std::vector<Color> palette_in_picture(const Bitmap& picture, bool lossy, std::string_view name);

}  // namespace brazier
