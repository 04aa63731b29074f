#include "io/read/image_fuel.h"

#include <fmt/format.h>

#include <cmath>

#include "brazier/error.h"
#include "core/grid/plane.h"
#include "core/recipe/clip_keys.h"
#include "io/read/fitting.h"
#include "io/read/matte.h"
#include "io/read/svg_picture.h"

namespace brazier {
namespace {

int rounded(double value) { return static_cast<int>(std::lround(value)); }

/// The part of the picture that is fitted. Whoever gives a size means the whole picture, margins and all.
Rect part_to_fit(const Bitmap& whole, const Matte& matte, const FuelKeys& keys) {
  const Rect bounds = matte.bounds(whole);
  if (bounds.width == 0) {
    throw Error{fmt::format("nothing in {} burns: it is blank, or needs another fuel.channel", keys.image)};
  }
  return keys.size ? Rect{0, 0, whole.size().width, whole.size().height} : bounds;
}

Rect place_for(Rect part, const Fitting& fitting) {
  const double scale = fitting.scale_for({1.0 * part.width, 1.0 * part.height});
  const int width = std::max(1, rounded(part.width * scale));
  const int height = std::max(1, rounded(part.height * scale));
  const Pair corner = fitting.corner_for({1.0 * width, 1.0 * height});
  return {rounded(corner[0]), rounded(corner[1]), width, height};
}

Fuel fuel_of(const Bitmap& picture) {
  Fuel fuel{picture.size().width, picture.size().height, {}, {}};
  fuel.mask.reserve(area(picture.size()));
  fuel.colors.reserve(3 * area(picture.size()));
  for (int y = 0; y < fuel.height; ++y) {
    for (int x = 0; x < fuel.width; ++x) {
      const Color color = picture.at(x, y);
      fuel.mask.push_back(color.a);
      for (const std::uint8_t channel : {color.r, color.g, color.b}) fuel.colors.push_back(channel);
    }
  }
  return fuel;
}

}  // namespace

Fuel image_fuel(std::string_view bytes, const FuelKeys& keys, Size canvas, bool is_pixel_art,
                std::vector<std::string>& warnings) {
  std::optional<SvgPicture> svg;
  if (!Bitmap::recognises(bytes)) {
    if (!SvgPicture::recognises(bytes)) throw Error{fmt::format("{} is not a PNG, JPEG or SVG picture", keys.image)};
    svg.emplace(bytes, keys.image);
  }
  const Bitmap whole =
      svg ? svg->render({0, 0, svg->size().width, svg->size().height}, svg->size()) : Bitmap::decode(bytes, keys.image);
  const Matte matte{whole, keys.channel};
  if (svg && SvgPicture::links_to_pictures(bytes)) {
    const std::string note = keys.image + " links to other pictures, which are never loaded; embed them in it";
    if (matte.bounds(whole).width == 0) throw Error{note};
    warnings.push_back(note);
  }
  const Rect part = part_to_fit(whole, matte, keys);
  const Rect place = place_for(part, Fitting{keys, canvas});

  // The matte is cut after shrinking and before enlarging, while rims are one pixel wide.
  const Size finest = svg ? Size{max_side, max_side} : Size{part.width, part.height};
  const Size size{std::min(place.width, finest.width), std::min(place.height, finest.height)};
  Bitmap placed{canvas};
  matte.cut_out(svg ? svg->render(part, size) : whole.resized(part, size)).stretch_onto(placed, place, is_pixel_art);
  return fuel_of(placed);
}

}  // namespace brazier
