#include "core/engines/flow/flow_budget.h"

#include <fmt/format.h>

#include <cmath>

#include "core/engines/engine_kind.h"
#include "core/engines/flow/heat_buffer.h"
#include "core/engines/flow/space_choice.h"
#include "core/engines/workload.h"
#include "core/keys/entries.h"

namespace brazier {

int substeps_for(const FlowKeys& keys, const Clock& clock) {
  // Steps in the time that a flame takes to rise by one tongue's width. With fewer, the fuel leaves rungs.
  constexpr double steps_per_tongue = 5.5;
  // However wide the tongues, a long stride past a sharp fuel would stamp its outline again and again.
  const double width = std::min(keys.tongues, std::max(0.1, 0.06 + 1.5 * keys.softness));
  const double rate = std::clamp(steps_per_tongue * keys.speed / width, 24.0, 240.0);
  return static_cast<int>(std::ceil(rate / clock.rate.per_second() - 0.01));
}

double work_of_a_step(const FlowKeys& keys, const FlameSpace& space) {
  const double moving = 3.0 * static_cast<double>(area(space.size()));
  const double stirring = HeatBuffer::noise_work(keys, space);
  return (stirring > 2 * moving ? moving + stirring : moving) * keys.buffers;
}

/// Two passes of a blur, in which even the narrowest row takes a whole vector.
double work_of_softening(const FlowKeys& keys, const FlameSpace& space) {
  const double vectors = space.size().height * std::ceil(space.size().width / 16.0);
  return 4 * vectors * keys.softness * space.cells_per_height();
}

double bytes_of_flow(const Recipe& recipe, const Stage& stage) {
  const FlowKeys keys{recipe};
  const FlameSpace space = space_for(recipe, keys, stage);
  // Counted in planes of floats. A buffer has two states of half that size, and a third to look ahead.
  const double in_space = 11 + (keys.shutter > 0 ? 1.5 : 1) * keys.buffers + (keys.outward ? 2 : 0) +
                          (keys.settled_skin() > 0 ? 1 : 0) + (keys.dark_zone > 0 ? 1 : 0);
  const double on_canvas =
      5 + (space.is_coarse() ? 6 : 0) + (keys.outward ? 2 : 0) + (direction_of(recipe, keys, stage).moves() ? 1 : 0);
  return in_space * bytes_of_plane(space.size()) + on_canvas * bytes_of_plane(space.canvas());
}

FlameSpace affordable_space(const Recipe& recipe, const FlowKeys& keys, const Stage& stage) {
  FlameSpace space = space_for(recipe, keys, stage);
  if (const std::size_t cells = std::max(area(space.size()), area(stage.grid)); cells > most_flow_cells) {
    throw key_error(
        recipe, "cell",
        fmt::format("flow would need {} cells, and its limit is {}; use a larger cell", cells, most_flow_cells));
  }
  require_affordable(recipe, work_of_a_step(keys, space) * substeps_for(keys, stage.clock), "a higher fps");
  return space;
}

}  // namespace brazier
