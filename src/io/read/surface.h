#pragma once

#include <cairo.h>

#include <cstddef>
#include <cstdint>
#include <new>

#include "brazier/recipe.h"
#include "io/read/owned.h"

namespace brazier {

/// Clear pixels for cairo to draw on.
class Surface {
 public:
  Surface(cairo_format_t format, Size size)
      : surface_{cairo_image_surface_create(format, size.width, size.height)}, pen_{cairo_create(surface_.get())} {
    if (cairo_status(pen()) != CAIRO_STATUS_SUCCESS) throw std::bad_alloc{};
  }

  [[nodiscard]] cairo_t* pen() const { return pen_.get(); }

  [[nodiscard]] const std::uint8_t* row(std::ptrdiff_t y) const {
    cairo_surface_flush(surface_.get());
    return cairo_image_surface_get_data(surface_.get()) + y * cairo_image_surface_get_stride(surface_.get());
  }

 private:
  Owned<cairo_surface_t, cairo_surface_destroy> surface_;
  Owned<cairo_t, cairo_destroy> pen_;
};

}  // namespace brazier
