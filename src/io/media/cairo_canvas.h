#pragma once

#include <cairo.h>

#include <bit>
#include <cstdint>
#include <new>

#include "io/owned.h"
#include "io/read/bitmap.h"

namespace brazier {

/// What `draw(cairo_t*)` puts on a clear canvas.
Bitmap drawn_with_cairo(Size size, const auto& draw) {
  Bitmap canvas{size};
  const Owned<cairo_surface_t, cairo_surface_destroy> surface{cairo_image_surface_create_for_data(
      canvas.bytes(), CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width)};
  const Owned<cairo_t, cairo_destroy> pen{cairo_create(surface.get())};
  if (cairo_status(pen.get()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc{};
  draw(pen.get());
  cairo_surface_finish(surface.get());
  // Cairo holds each pixel as one premultiplied number.
  for (Color& pixel : canvas.pixels()) {
    const auto argb = std::bit_cast<std::uint32_t>(pixel);
    const std::uint32_t alpha = argb >> 24;
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>((argb >> shift & 255) * 255 / alpha); };
    if (alpha != 0) pixel = {channel(16), channel(8), channel(0), static_cast<std::uint8_t>(alpha)};
  }
  return canvas;
}

}  // namespace brazier
