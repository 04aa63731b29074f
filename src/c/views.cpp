#include "c/views.h"

#include <fmt/format.h>

#include "brazier/error.h"
#include "c/status.h"
#include "core/grid/plane.h"
#include "core/keys/layers.h"

namespace brazier::c {
namespace {

bool is_packed(const brazier_view& view) { return view.pixel_stride == 0 && view.row_stride == 0; }

void copy_view(const brazier_view& from, Size pixels, std::size_t channels, const char* name,
               std::vector<std::uint8_t>& to) {
  if (is_packed(from) || from.size == 0) {
    // The core checks its size.
    const auto bytes = given(from.data, from.size, name);
    return to.assign(bytes.begin(), bytes.end());
  }
  const brazier_view view = checked_view(from, pixels, channels, name);
  to.resize(channels * area(pixels));
  std::uint8_t* out = to.data();
  for (int y = 0; y < pixels.height; ++y) {
    const std::uint8_t* row = view.data + y * view.row_stride;
    for (int x = 0; x < pixels.width; ++x) {
      for (std::size_t channel = 0; channel < channels; ++channel) *out++ = row[x * view.pixel_stride + channel];
    }
  }
}

}  // namespace

brazier_view checked_view(brazier_view view, Size pixels, std::size_t channels, const char* name) {
  require(view.data, name);
  if (pixels.width < 1 || pixels.height < 1)
    throw Error{fmt::format("{} cannot be {}x{} pixels", name, pixels.width, pixels.height)};
  const bool must_be_exact = is_packed(view);
  if (view.pixel_stride == 0) view.pixel_stride = channels;
  // Doubles cannot wrap around, and are exact for any size that memory has.
  const auto real = [](std::size_t bytes) { return static_cast<double>(bytes); };
  const double row_bytes = (pixels.width - 1) * real(view.pixel_stride) + real(channels);
  const double row_stride = view.row_stride != 0 ? real(view.row_stride) : pixels.width * real(view.pixel_stride);
  if (view.pixel_stride < channels || row_stride < row_bytes)
    throw Error{fmt::format("the strides of {} are too short, so its pixels would overlap", name)};
  const double needed = (pixels.height - 1) * row_stride + row_bytes;
  if (must_be_exact ? real(view.size) != needed : real(view.size) < needed) {
    throw Error{
        fmt::format("{} of {}x{} needs {} bytes, but has {}", name, pixels.width, pixels.height, needed, view.size)};
  }
  if (view.row_stride == 0) view.row_stride = pixels.width * view.pixel_stride;
  return view;
}

void copy_fuel(const brazier_fuel& from, Fuel& to) {
  to.width = from.width;
  to.height = from.height;
  copy_view(from.mask, {from.width, from.height}, 1, "the mask", to.mask);
  copy_view(from.colors, {from.width, from.height}, 3, "the colour plane", to.colors);
}

Fuel gather_fuel(const Recipe& recipe, const brazier_fuel* fuels, std::size_t count) {
  const std::vector<std::string> layers = recipe.layers();
  Fuel all;
  for (const brazier_fuel& fuel : given(fuels, count, "fuels")) {
    const std::string_view layer = optional_text(fuel.layer);
    if (!layer.empty()) all.layers.resize(layers.size());
    copy_fuel(fuel, layer.empty() ? all : all.layers[find_layer(layers, layer)]);
  }
  return all;
}

}  // namespace brazier::c
