#include "core/fuel/fuel_mask.h"

#include <fmt/format.h>

#include <cmath>

#include "brazier/error.h"

namespace brazier {

void check_fuel(const Fuel& fuel) {
  const std::int64_t pixels = std::int64_t{fuel.width} * fuel.height;
  if (fuel.width < 0 || fuel.height < 0 || std::ssize(fuel.mask) != pixels ||
      (!fuel.colors.empty() && std::ssize(fuel.colors) != 3 * pixels)) {
    throw Error{fmt::format(
        "a fuel of {}x{} needs one byte of mask a pixel, and three bytes of colour or none; it has {} and {}",
        fuel.width, fuel.height, fuel.mask.size(), fuel.colors.size())};
  }
  const std::vector<double>& ends = fuel.footage.ends;
  const auto is_not_later = [](double end, double next) { return !(next > end); };
  if (!ends.empty() && (!fuel.footage.read || !(ends.front() > 0) || !std::isfinite(ends.back()) ||
                        std::adjacent_find(ends.begin(), ends.end(), is_not_later) != ends.end())) {
    throw Error{"a fuel's footage needs a way to read its pictures, and ends that rise from above 0"};
  }
}

void require_room_for(const Fuel& fuel, const std::vector<bool>& names_own) {
  if (fuel.mask.empty() || !fuel.layers.empty() ||
      std::find(names_own.begin(), names_own.end(), false) != names_own.end())
    return;
  throw Error{
      "layers: the fuel would not burn, as every layer of this recipe has its own; give it to one layer, or use a "
      "recipe such as campfire or pixel",
      "layers"};
}

const Fuel& fuel_of_layer(const Fuel& fuel, std::size_t layer, bool names_own) {
  static const Fuel none;
  if (layer < fuel.layers.size() && !fuel.layers[layer].mask.empty()) return fuel.layers[layer];
  return names_own ? none : fuel;
}

void sample_fuel(const Fuel& fuel, Plane<float>& plane) {
  for (int y = 0; y < plane.height(); ++y) {
    const Cover rows{y, plane.height(), fuel.height};
    const std::uint8_t* first = fuel.mask.data() + static_cast<std::size_t>(rows.begin) * fuel.width;
    const std::uint8_t* last = fuel.mask.data() + static_cast<std::size_t>(rows.end) * fuel.width;
    if (fuel.width == plane.width() && rows.end == rows.begin + 1) {
      std::transform(first, last, plane[y], [](float burns) { return burns / 255; });
      continue;
    }
    for (int x = 0; x < plane.width(); ++x) {
      const Cover columns{x, plane.width(), fuel.width};
      std::uint64_t sum = 0;
      std::uint8_t peak = 0;
      for (const std::uint8_t* row = first; row != last; row += fuel.width) {
        for (int column = columns.begin; column < columns.end; ++column) {
          sum += row[column];
          peak = std::max(peak, row[column]);
        }
      }
      const float mean =
          static_cast<float>(sum) / static_cast<float>(area({columns.end - columns.begin, rows.end - rows.begin}));
      plane[y][x] = std::min<float>(peak, 2 * mean) / 255;
    }
  }
}

}  // namespace brazier
