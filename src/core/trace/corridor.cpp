#include "core/trace/corridor.h"

#include "core/grid/sampling.h"
#include "core/trace/geometry.h"

namespace brazier {

Corridor::Corridor(Size canvas, float tolerance, const Plane<float>& heat, std::span<const float> levels,
                   std::size_t index)
    : canvas_{canvas},
      tolerance_{tolerance},
      heat_{&heat},
      cells_a_pixel_{static_cast<float>(heat.width()) / static_cast<float>(canvas.width),
                     static_cast<float>(heat.height()) / static_cast<float>(canvas.height)},
      level_{levels[index]},
      cooler_{index > 0 ? (levels[index - 1] - level_) / 2 : 0},
      hotter_{index + 1 < levels.size() ? (levels[index + 1] - level_) / 2 : 0} {}

Leeway Corridor::leeway(Point point, Point heading) const {
  const Point across = tolerance_ * to_the_right(heading);
  return {room(point - across, cooler_), room(point + across, hotter_)};
}

float Corridor::room(Point probe, float step) const {
  if (step == 0) return tolerance_;
  // A cliff in the heat would otherwise leave no room at all, and take a segment for every point.
  constexpr float most_narrowing = 4;
  return tolerance_ / std::clamp((heat_at(probe) - level_) / step, 1.0F, most_narrowing);
}

float Corridor::heat_at(Point point) const {
  return value_between_cells(*heat_, point.x * cells_a_pixel_.x - 0.5F, point.y * cells_a_pixel_.y - 0.5F);
}

}  // namespace brazier
