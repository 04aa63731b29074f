#include <cstring>

#include "c/handles.h"
#include "c/json.h"
#include "c/status.h"
#include "c/views.h"
#include "core/grid/plane.h"
#include "core/scene/scene_keys.h"

namespace brazier::c {
namespace {

static_assert(sizeof(Segment) == 6 * sizeof(float));
static_assert(static_cast<int>(Blend::add) == BRAZIER_BLEND_ADD &&
              static_cast<int>(Blend::screen) == BRAZIER_BLEND_SCREEN);

std::function<bool()> keep_going_of(const brazier_monitor* monitor) {
  if (monitor == nullptr || monitor->progress == nullptr) return {};
  return [copy = *monitor] { return copy.progress(copy.user, 0) != 0; };
}

brazier_field c_field(const Field& field) { return {field.columns, field.rows, field.heat.data()}; }

void paint_with_gaps(brazier_fire& handle, std::span<std::uint8_t> rgba, std::size_t row_stride) {
  const Size size = handle.fire.size();
  checked_view({rgba.data(), rgba.size(), 0, row_stride}, size, sizeof(Color), "a frame");
  handle.rgba.resize(sizeof(Color) * area(size));
  handle.fire.paint(handle.rgba);
  const std::size_t row_bytes = sizeof(Color) * size.width;
  for (int y = 0; y < size.height; ++y) std::memcpy(&rgba[y * row_stride], &handle.rgba[y * row_bytes], row_bytes);
}

brazier_shapes trace(brazier_fire& handle) {
  handle.fire.trace(handle.shapes);
  handle.bands.clear();
  for (const Band& band : handle.shapes.bands) {
    const auto [r, g, b, a] = band.color;
    handle.bands.push_back(
        {{r, g, b, a}, reinterpret_cast<const float*>(band.segments.data()), band.ring_ends.data(), band.ring_count()});
  }
  handle.groups.clear();
  for (const BandGroup& group : handle.shapes.layers)
    handle.groups.push_back({group.end, group.opacity, static_cast<brazier_blend>(group.blend)});
  return {handle.bands.data(), handle.bands.size(), handle.groups.data(), handle.groups.size()};
}

}  // namespace
}  // namespace brazier::c

using namespace brazier::c;

brazier_fire::brazier_fire(const brazier::Recipe& recipe, const brazier::Fuel& first_fuel,
                           const brazier_monitor* monitor, std::vector<std::string> earlier_warnings)
    : fire{recipe, first_fuel, keep_going_of(monitor)},
      frame_rate{recipe.frame_rate()},
      frame_count{recipe.frame_count()},
      warnings{std::move(earlier_warnings)} {
  for (const std::string& warning : fire.warnings()) warnings.push_back(warning);
  if (monitor == nullptr || monitor->warn == nullptr) return;
  for (const std::string& warning : warnings) monitor->warn(monitor->user, warning.c_str());
}

brazier_status brazier_fire_new(const brazier_recipe* recipe, const brazier_fuel* fuels, size_t fuel_count,
                                const brazier_monitor* monitor, brazier_fire** fire) {
  return produce(fire, [&] {
    const brazier::Recipe& keys = given(recipe, "recipe").recipe;
    return new brazier_fire{keys, gather_fuel(keys, fuels, fuel_count), monitor};
  });
}

void brazier_fire_free(brazier_fire* fire) { delete fire; }

brazier_status brazier_fire_seek(brazier_fire* fire, int frame) {
  return guarded([&] { given(fire, "fire").fire.seek(frame); });
}

brazier_status brazier_fire_advance(brazier_fire* fire, double seconds) {
  return guarded([&] { given(fire, "fire").fire.advance(seconds); });
}

brazier_status brazier_fire_set_fuel(brazier_fire* fire, const brazier_fuel* fuel) {
  return guarded([&] {
    copy_fuel(given(fuel, "fuel"), given(fire, "fire").fuel);
    fire->fire.set_fuel(fire->fuel, optional_text(fuel->layer));
  });
}

brazier_status brazier_fire_set_strength(brazier_fire* fire, const char* layer, double strength) {
  return guarded([&] { given(fire, "fire").fire.set_strength(strength, optional_text(layer)); });
}

brazier_status brazier_fire_set_wind(brazier_fire* fire, const char* layer, double wind) {
  return guarded([&] { given(fire, "fire").fire.set_wind(wind, optional_text(layer)); });
}

brazier_status brazier_fire_paint(brazier_fire* fire, uint8_t* rgba, size_t size, size_t row_stride) {
  return guarded([&] {
    brazier_fire& handle = given(fire, "fire");
    const std::span bytes = given(rgba, size, "rgba");
    row_stride == 0 ? handle.fire.paint(bytes) : paint_with_gaps(handle, bytes, row_stride);
  });
}

brazier_status brazier_fire_paint_premultiplied(brazier_fire* fire, uint8_t* rgba, size_t size) {
  return guarded([&] { given(fire, "fire").fire.paint_premultiplied(given(rgba, size, "rgba")); });
}

brazier_status brazier_fire_paint_linear(brazier_fire* fire, float* rgba, size_t count) {
  return guarded([&] { given(fire, "fire").fire.paint_linear(given(rgba, count, "rgba")); });
}

brazier_status brazier_fire_paint_pass(brazier_fire* fire, const char* pass, float* rgba, size_t count) {
  return guarded([&] {
    given(fire, "fire").fire.paint_pass(brazier::pass_named(optional_text(pass)), given(rgba, count, "rgba"));
  });
}

brazier_status brazier_fire_field(brazier_fire* fire, const char* layer, brazier_field* field) {
  return produce(field, [&] { return c_field(given(fire, "fire").fire.field(optional_text(layer))); });
}

brazier_status brazier_fire_fuel(brazier_fire* fire, const char* layer, brazier_field* field) {
  return produce(field, [&] { return c_field(given(fire, "fire").fire.fuel(optional_text(layer))); });
}

brazier_status brazier_fire_trace(brazier_fire* fire, brazier_shapes* shapes) {
  return produce(shapes, [&] { return trace(given(fire, "fire")); });
}

brazier_status brazier_fire_size(const brazier_fire* fire, brazier_size* size) {
  return produce(size, [&] {
    const auto [width, height] = given(fire, "fire").fire.size();
    return brazier_size{width, height};
  });
}

brazier_status brazier_fire_frame_rate(const brazier_fire* fire, brazier_frame_rate* rate) {
  return produce(rate, [&] {
    const auto [numerator, denominator] = given(fire, "fire").frame_rate;
    return brazier_frame_rate{numerator, denominator};
  });
}

brazier_status brazier_fire_frame_count(const brazier_fire* fire, int* count) {
  return produce(count, [&] { return given(fire, "fire").frame_count; });
}

brazier_status brazier_fire_warnings(const brazier_fire* fire, char** json) {
  return produce(json, [&] { return new_string(json_array(given(fire, "fire").warnings, json_string)); });
}
