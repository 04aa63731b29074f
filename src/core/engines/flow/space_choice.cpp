#include "core/engines/flow/space_choice.h"

#include <cmath>

#include "core/engines/clip_keys.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

/// Flames that go outward trail behind their swirl by this share of its speed, up to a limit on their lean.
constexpr double swirl_lag = 0.6;
constexpr double most_lean = 2;

/// Outward flames leave the middle of an outline's line, which keeps its window clear, and the spine of anything else.
FlameSpace outward_space(const Recipe& recipe, const FlowKeys& keys, const Stage& stage) {
  if (stage.tile) throw key_error(recipe, "flow.outward", "a fire that tiles must go straight up or down");
  const FuelKeys fuel{recipe};
  const bool is_picture = !fuel.text.empty() || !fuel.image.empty();
  PlacedShape shape = fuel.shape == Shape::automatic ? outward_fuel(stage) : place_shape(fuel, stage);
  if (is_picture)
    shape = {Shape::bar, fuel.position.value_or(shape.centre), fuel.size.value_or(Pair{stage.aspect / 2, 0.5})};
  const Pair half{shape.size[0] / 2, shape.size[1] / 2};
  const double depth = std::min({half[0], half[1], shape.shape == Shape::outline ? shape.thickness / 2 : 1e9});
  Surround surround{
      {shape.centre[0] * stage.aspect, shape.centre[1]}, {half[0] - depth, half[1] - depth}, depth + keys.height / 3};
  surround.twist(lean_of(swirl_of(recipe, stage).mean(), surround.length(), keys.speed));
  return {stage, keys, surround, 1.5 * depth + keys.softness + passes_of_flames * keys.height};
}

}  // namespace

Track swirl_of(const Recipe& recipe, const Stage& stage) { return {recipe, "swirl", ClipKeys{recipe}.swirl, stage}; }

Track direction_of(const Recipe& recipe, const FlowKeys& keys, const Stage& stage) {
  Track direction{recipe, "flow.direction", keys.direction, stage};
  if (keys.outward) direction.hold_at(0);
  return direction;
}

double lean_of(double swirl, double lap, double speed) {
  return std::clamp(-swirl_lag * swirl * lap / speed, -most_lean, most_lean);
}

PlacedShape outward_fuel(const Stage& stage) {
  const double size = 0.24 * std::min(1.0, stage.aspect);
  return {Shape::disc, {0.5, 0.5}, {size, size}};
}

FlameSpace space_for(const Recipe& recipe, const FlowKeys& keys, const Stage& stage) {
  if (keys.outward) return outward_space(recipe, keys, stage);
  const Track direction = direction_of(recipe, keys, stage);
  const Track swirl = swirl_of(recipe, stage);
  const bool swirls = swirl.moves() || swirl.mean() != 0;
  if (stage.tile && (direction.moves() || std::remainder(keys.direction, 180) != 0))
    throw key_error(recipe, "flow.direction", "a fire that tiles must go straight up or down; lean it with wind");
  if (stage.tile && swirls) throw key_error(recipe, "swirl", "a fire that tiles has no middle; lean it with wind");
  FlameSpace space{stage, keys, {direction.least(), direction.most()}, swirls};
  const bool is_mostly_empty = area(space.size()) > 4 * area(space.canvas());
  if ((direction.moves() || swirls) && is_mostly_empty && area(space.size()) > most_flow_cells) {
    throw key_error(
        recipe, "flow.direction",
        "the canvas is too long and thin for flames that turn, or that slant and swirl; lean them with wind");
  }
  return space;
}

}  // namespace brazier
