#include <cmath>
#include <cstring>

#include "c/handles.h"
#include "c/status.h"
#include "c/views.h"
#include "core/fuel/matte.h"
#include "core/fuel/text_layout.h"
#include "core/grid/plane.h"
#include "core/keys/layers.h"
#include "core/paint/paint_keys.h"
#include "core/scene/fitting_of.h"

struct brazier_matte {
  brazier::Matte matte;
};

namespace brazier::c {
namespace {

Recipe recipe_of_layer(const brazier_recipe* handle, const char* layer) {
  return layer_or_whole(given(handle, "recipe").recipe, optional_text(layer));
}

PixelView picture_view(Size size, const std::uint8_t* rgba, std::size_t bytes) {
  const brazier_view view = checked_view({rgba, bytes, 0, 0}, size, sizeof(Color), "a picture");
  return {rgba, size, static_cast<std::ptrdiff_t>(view.row_stride)};
}

brazier_rectangle c_rectangle(const Box& box) { return {box.left, box.top, box.size().width, box.size().height}; }

}  // namespace
}  // namespace brazier::c

using namespace brazier;
using namespace brazier::c;

brazier_status brazier_fit_box(const brazier_recipe* recipe, const char* layer, brazier_extent* box) {
  return produce(box, [&] {
    const auto [width, height] = fitting_of(recipe_of_layer(recipe, layer)).box();
    return brazier_extent{width, height};
  });
}

brazier_status brazier_fit_text(const brazier_recipe* recipe, const char* layer, double width, double height,
                                brazier_text_place* place) {
  return produce(place, [&] {
    const Fitting fitting = fitting_of(recipe_of_layer(recipe, layer));
    if (!(width > 0 && height > 0 && std::isfinite(width + height)))
      throw Error{"a text needs a width and a height above 0"};
    const double scale = fitting.scale_for({width, height});
    const auto [left, top] = fitting.corner_for({scale * width, scale * height});
    return brazier_text_place{scale, left, top};
  });
}

brazier_status brazier_draw_text(const brazier_recipe* recipe, const char* layer, brazier_measure_line measure,
                                 brazier_draw_line draw, void* user) {
  return guarded([&] {
    if (measure == nullptr || draw == nullptr) throw Error{"measure and draw must not be null"};
    const Recipe keys = recipe_of_layer(recipe, layer);
    const Fitting fitting = fitting_of(keys);
    const auto measured = [&](const std::string& line) {
      brazier_line_metrics its{};
      measure(user, line.c_str(), &its);
      return LineMetrics{its.advance, its.ascent,    its.descent,   its.ink_left,
                         its.ink_top, its.ink_right, its.ink_bottom};
    };
    try {
      const TextLayout text = lay_out_text(FuelKeys{keys}.text, fitting, measured);
      for (const auto& [line, origin] : text.lines) draw(user, line.c_str(), origin[0], origin[1], text.scale);
    } catch (const Error& error) {
      throw key_error(keys, "fuel.text", error.what());
    }
  });
}

brazier_status brazier_fit_picture(const brazier_recipe* recipe, const char* layer, int width, int height,
                                   const uint8_t* rgba, size_t size, brazier_picture_place* place,
                                   brazier_matte** matte) {
  return produce(matte, [&] {
    require(place, "place");
    const Recipe keys = recipe_of_layer(recipe, layer);
    const MatteSurvey survey{picture_view({width, height}, rgba, size), FuelKeys{keys}};
    const MatteSurvey::Finding found = survey.finding(plume_of(keys).has_flames);
    const bool is_blocky = PaintKeys{keys}.style == Style::pixel;
    try {
      const Placement placement = fitting_of(keys).place({width, height}, found.bounds,
                                                         is_blocky ? std::optional{survey.pitch()} : std::nullopt);
      *place = {c_rectangle(placement.part), c_rectangle(placement.place)};
    } catch (const Error& error) {
      throw key_error(keys, "fuel.image", error.what());
    }
    return new brazier_matte{found.matte};
  });
}

brazier_status brazier_matte_cut_out(const brazier_matte* matte, int width, int height, uint8_t* rgba, size_t size) {
  return guarded([&] {
    const PixelView picture = picture_view({width, height}, rgba, size);
    // Not in place, since a pixel on a rim looks at its neighbours.
    std::vector<Color> cut(area(picture.size));
    given(matte, "matte").matte.cut_out(picture, cut);
    std::memcpy(rgba, cut.data(), size);
  });
}

void brazier_matte_free(brazier_matte* matte) { delete matte; }
