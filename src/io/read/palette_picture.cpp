#include <fmt/format.h>

#include <numeric>

#include "brazier/error.h"
#include "core/grid/plane.h"
#include "io/read/bitmap.h"
#include "io/read/palette_file.h"

namespace brazier {
namespace {

constexpr std::size_t most_in_grid = 256;
constexpr int most_in_strip = 1024;
/// A picture this many times as long as it is wide is a strip, even if its rows differ, as a dithered gradient's do.
constexpr int strip_aspect = 4;

/// The largest equal cells within which the picture is flat.
Size swatch_of(const Bitmap& picture) {
  Size swatch = picture.size();
  for (int y = 0; y < picture.size().height; ++y) {
    for (int x = 0; x < picture.size().width; ++x) {
      if (x % swatch.width != 0 && picture.at(x, y) != picture.at(x - 1, y)) swatch.width = std::gcd(swatch.width, x);
      if (y % swatch.height != 0 && picture.at(x, y) != picture.at(x, y - 1))
        swatch.height = std::gcd(swatch.height, y);
    }
  }
  // Squares are likelier than oblongs: the colours repeat.
  const int side = std::min(swatch.width, swatch.height);
  const bool is_strip = swatch.width == picture.size().width || swatch.height == picture.size().height;
  const bool spans_strip = side == std::min(picture.size().width, picture.size().height);
  return is_strip && spans_strip && std::max(swatch.width, swatch.height) % side == 0 ? Size{side, side} : swatch;
}

}  // namespace

std::vector<Color> decode_palette_picture(std::string_view bytes, std::string_view name) {
  const Bitmap picture = Bitmap::decode(bytes, name);
  const auto [width, height] = picture.size();
  const Size swatch = swatch_of(picture);
  Size grid{width / swatch.width, height / swatch.height};
  if (area(grid) > most_in_grid) {
    if (grid.height == 1 || width >= strip_aspect * height) {
      grid = {std::min(grid.width, most_in_strip), 1};
    } else if (grid.width == 1 || height >= strip_aspect * width) {
      grid = {1, std::min(grid.height, most_in_strip)};
    } else {
      throw Error{fmt::format("{} is not a palette: expected a strip of colours, or a grid of up to {} flat swatches",
                              name, most_in_grid)};
    }
  }
  const auto centre = [](int cell, int cells, int pixels) { return static_cast<int>((cell + 0.5) * pixels / cells); };
  std::vector<Color> colors;
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x)
      colors.push_back(picture.at(centre(x, grid.width, width), centre(y, grid.height, height)));
  }
  // A grid's last row need not be full.
  while (grid.width > 1 && grid.height > 1 && colors.size() > 1 && colors.back().a == 0) colors.pop_back();
  return colors;
}

}  // namespace brazier
