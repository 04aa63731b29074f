#include "core/fuel/fuel_shape.h"

#include <cmath>

#include "core/fuel/fuel_mask.h"
#include "core/grid/portable_math.h"

namespace brazier {
namespace {

double length(double x, double y) { return std::sqrt(x * x + y * y); }

/// Distances are negative inside. The point is from the centre, with no signs.
double distance_to_box(Pair point, Pair half, double corner) {
  const double x = point[0] - half[0] + corner;
  const double y = point[1] - half[1] + corner;
  return length(std::max(x, 0.0), std::max(y, 0.0)) + std::min(std::max(x, y), 0.0) - corner;
}

/// To first order: the ellipse's equation over its slope.
double distance_to_ellipse(Pair point, Pair half) {
  const double radii = length(point[0] / half[0], point[1] / half[1]);
  const double slope = length(point[0] / (half[0] * half[0]), point[1] / (half[1] * half[1]));
  return slope > 0 ? radii * (radii - 1) / slope : -std::min(half[0], half[1]);
}

/// A sine of whole half turns that fills its box, with round ends. To first order, as for the ellipse.
double distance_to_wave(Pair offset, Pair half, double thickness) {
  const Pair reach{std::max(half[0] - thickness / 2, 1e-6), std::max(half[1] - thickness / 2, 0.0)};
  const double turns_each_way = std::clamp(std::round(reach[0] / (3 * half[1])), 1.0, 32.0) / 2 + 0.25;
  const double along = std::clamp(offset[0], -reach[0], reach[0]);
  const double turns = turns_each_way * along / reach[0];
  const double slope = reach[1] * 2 * pi * turns_each_way / reach[0] * cosine_of_turns(turns);
  const double across = (offset[1] - reach[1] * sine_of_turns(turns)) / length(1, slope);
  return length(offset[0] - along, across) - thickness / 2;
}

double distance_to(Shape shape, Pair offset, Pair half, double thickness) {
  const Pair point{std::abs(offset[0]), std::abs(offset[1])};
  const auto line_inside = [&](double distance) { return std::max(distance, -distance - thickness); };
  switch (shape) {
    case Shape::bar: return distance_to_box(point, half, std::min(half[0], half[1]));
    case Shape::rectangle: return distance_to_box(point, half, 0);
    case Shape::outline: return line_inside(distance_to_box(point, half, 0));
    case Shape::ring: return line_inside(distance_to_ellipse(point, half));
    case Shape::wave: return distance_to_wave(offset, half, thickness);
    default: return distance_to_ellipse(point, half);
  }
}

PlacedShape usual_place(Shape shape, const Stage& stage) {
  const double fit = std::min(1.0, stage.aspect);
  switch (shape) {
    case Shape::bar: return {shape, {0.5, 0.9}, {(stage.tile ? 2 : 0.76) * stage.aspect, 0.07}};
    case Shape::disc: return {shape, {0.5, 0.76}, {0.3 * fit, 0.3 * fit}};
    case Shape::ring: return {shape, {0.5, 0.66}, {0.48 * fit, 0.48 * fit}};
    case Shape::wave: return {shape, {0.5, 0.72}, {0.8 * stage.aspect, 0.22 * fit}};
    default: return {shape, {0.5, 0.7}, {0.64 * stage.aspect, 0.38}};
  }
}

}  // namespace

PlacedShape place_shape(const FuelKeys& keys, const Stage& stage) {
  const PlacedShape usual = usual_place(keys.shape, stage);
  return {keys.shape, keys.position.value_or(usual.centre), keys.size.value_or(usual.size), keys.thickness};
}

double shape_cover(const PlacedShape& shape, Pair offset, double cell) {
  const Pair half{std::max(shape.size[0], cell) / 2, std::max(shape.size[1], cell) / 2};
  const double distance = distance_to(shape.shape, offset, half, std::max(shape.thickness, cell));
  return std::clamp(0.5 - distance / cell, 0.0, 1.0);
}

Fuel shape_mask(const PlacedShape& shape, const Stage& stage, Size grid) {
  Fuel fuel{grid.width, grid.height, std::vector<std::uint8_t>(area(grid)), {}};
  const double cell = 1.0 / grid.height;
  for (int y = 0; y < grid.height; ++y) {
    const double down = (y + 0.5) * cell - shape.centre[1];
    if (std::abs(down) > std::max(shape.size[1], cell) / 2 + cell) continue;
    for (int x = 0; x < grid.width; ++x) {
      double across = (x + 0.5) / grid.width - shape.centre[0];
      if (stage.tile) across -= std::round(across);
      fuel.mask[static_cast<std::size_t>(y) * grid.width + x] =
          static_cast<std::uint8_t>(std::lround(255 * shape_cover(shape, {across * stage.aspect, down}, cell)));
    }
  }
  return fuel;
}

Plane<float> shape_plane(const PlacedShape& shape, const Stage& stage, Size grid) {
  Plane<float> plane{grid};
  sample_fuel(shape_mask(shape, stage, grid), plane);
  return plane;
}

}  // namespace brazier
