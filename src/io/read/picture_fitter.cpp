#include "io/read/picture_fitter.h"

#include "core/grid/plane.h"
#include "core/paint/paint_keys.h"
#include "core/scene/fitting_of.h"
#include "io/read/resample.h"

namespace brazier {

void fill_fuel(const Bitmap& canvas, Fuel& fuel) {
  fuel.width = canvas.size().width;
  fuel.height = canvas.size().height;
  fuel.mask.resize(area(canvas.size()));
  fuel.colors.resize(3 * area(canvas.size()));
  std::uint8_t* mask = fuel.mask.data();
  std::uint8_t* colors = fuel.colors.data();
  for (const Color color : canvas.pixels()) {
    *mask++ = color.a;
    *colors++ = color.r;
    *colors++ = color.g;
    *colors++ = color.b;
  }
}

PictureFitter::PictureFitter(const Recipe& recipe, const MatteSurvey::Finding& found, Size picture_size,
                             std::optional<int> pitch)
    : matte_{found.matte},
      canvas_{recipe.size()},
      is_blocky_{pitch && PaintKeys{recipe}.style == Style::pixel},
      placement_{fitting_of(recipe).place(picture_size, found.bounds, is_blocky_ ? pitch : std::nullopt)} {}

Bitmap PictureFitter::cut_out(const Bitmap& picture) const {
  const Bitmap part = resized(picture.view().part(placement_.part), placement_.cut);
  Bitmap cut{placement_.cut};
  matte_.for_frame(picture.view()).cut_out(part.view(), cut.pixels(), placement_.keeps_pixels);
  return cut;
}

void PictureFitter::put_on_canvas(const Bitmap& cut, Fuel& fuel) const {
  Bitmap placed{canvas_};
  stretch_onto(cut.view(), placed, placement_.place, is_blocky_);
  fill_fuel(placed, fuel);
}

Pair PictureFitter::place_of(Pair pixel) const {
  const Box& from = placement_.part;
  const Box& to = placement_.place;
  return {(to.left + (pixel[0] - from.left) * to.size().width / from.size().width) / canvas_.width,
          (to.top + (pixel[1] - from.top) * to.size().height / from.size().height) / canvas_.height};
}

}  // namespace brazier
