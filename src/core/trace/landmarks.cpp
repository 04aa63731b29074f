#include "core/trace/landmarks.h"

#include "core/trace/geometry.h"

namespace brazier {
namespace {

constexpr int back = -1;
constexpr int on = 1;

constexpr float corner_bend = 0.65F;  // 70 degrees
constexpr float tip_bend = 0.4F;      // 53 degrees: enough at the top of a flame
constexpr float mitre_bend = 0.2F;    // 37 degrees: enough between straight sides, as in letters
constexpr float edge_bend = 3;        // more than any turn

}  // namespace

std::span<const Landmark> Landmarks::find(std::span<const Point> ring, const Corridor& corridor) {
  ring_ = ring;
  const auto count = static_cast<int>(ring.size());
  lengths_.resize(ring.size());
  float perimeter = 0;
  for (int i = 0; i < count; ++i) perimeter += lengths_[i] = length(ring[step(i, on)] - ring[i]);
  // Over an eighth of its length a small round drop turns too little to be given corners.
  reach_ = std::min(std::max(4 * corridor.tolerance(), 2.0F), perimeter / 8);
  measure_bends(corridor.canvas());

  found_.clear();
  for (int i = 0; i < count; ++i) {
    if (is_corner(i)) found_.push_back({i, {sharpened(i, corridor), {}}});
  }
  add_crests_and_troughs(corridor);
  if (found_.size() == 1) {
    const int opposite = (found_.front().index + count / 2) % count;
    found_.push_back(
        {opposite, {ring[opposite], direction(walk(opposite, on, reach_) - walk(opposite, back, reach_))}});
  }
  std::sort(found_.begin(), found_.end(), [](const Landmark& a, const Landmark& b) { return a.index < b.index; });
  return found_;
}

int Landmarks::step(int index, int way) const {
  const auto count = static_cast<int>(ring_.size());
  index += way;
  return index < 0 ? count - 1 : index == count ? 0 : index;
}

Point Landmarks::walk(int index, int way, float distance) const {
  for (; distance > gap(index, way); index = step(index, way)) distance -= gap(index, way);
  return between(ring_[index], ring_[step(index, way)], distance / gap(index, way));
}

bool Landmarks::any_within(int index, float distance, const auto& test) const {
  for (const int way : {back, on}) {
    float left = distance;
    for (int i = index; (left -= gap(i, way)) >= 0; i = step(i, way)) {
      if (test(step(i, way))) return true;
    }
  }
  return false;
}

float Landmarks::bend_over(int index, float reach) const {
  const Point before = ring_[index] - walk(index, back, reach);
  const Point after = walk(index, on, reach) - ring_[index];
  return 1 - dot(before, after) / std::sqrt(dot(before, before) * dot(after, after) + 1e-20F);
}

void Landmarks::measure_bends(Size canvas) {
  bends_.resize(ring_.size());
  for (int i = 0; i < static_cast<int>(ring_.size()); ++i) {
    const Point here = ring_[i];
    const bool on_edge = here.x == 0 || here.y == 0 || here.x == static_cast<float>(canvas.width) ||
                         here.y == static_cast<float>(canvas.height);
    bends_[i] = on_edge ? edge_bend : bend_over(i, reach_);
  }
}

bool Landmarks::is_corner(int index) const {
  const float bend = bends_[index];
  if (bend == edge_bend) return true;
  const auto is_sharper = [&](int other) { return std::pair{bends_[other], other} > std::pair{bend, index}; };
  if (bend < mitre_bend || any_within(index, reach_, is_sharper)) return false;
  // Over three times the reach an arc bends nine times as much, but two straight sides hardly more.
  const float wider = bend_over(index, 3 * reach_);
  return bend > corner_bend || (wider > bend && wider < 2 * bend);
}

/// A grid blunts every point. This draws it out again toward where its flanks are heading, as far as it may go.
Point Landmarks::sharpened(int index, const Corridor& corridor) const {
  const Point tip = ring_[index];
  if (bends_[index] == edge_bend) return tip;
  const auto aim = [&](int way) { return 2 * walk(index, way, reach_) - walk(index, way, 2 * reach_); };
  const Point heading =
      direction(direction(walk(index, on, reach_) - tip) + direction(tip - walk(index, back, reach_)));
  const Point pull = between(aim(back), aim(on), 0.5F) - tip;
  const Leeway leeway = corridor.leeway(tip, heading);
  const float room = 0.8F * (cross(heading, pull) > 0 ? leeway.right : leeway.left);
  return within(corridor.canvas(), tip + std::min(length(pull), room) * direction(pull));
}

void Landmarks::add_crests_and_troughs(const Corridor& corridor) {
  const auto [top, bottom] =
      std::minmax_element(ring_.begin(), ring_.end(), [](Point a, Point b) { return a.y < b.y; });
  const float prominence = std::min(12 * corridor.tolerance(), (bottom->y - top->y) / 2);
  const auto is_taken = [&](int index) { return is_corner(index); };
  const auto start = static_cast<int>(bottom - ring_.begin());
  int extreme = start;
  float downward = 1;
  int i = start;
  do {
    i = step(i, on);
    const float gain = downward * (ring_[i].y - ring_[extreme].y);
    if (gain >= -prominence) {
      if (gain > 0) extreme = i;
      continue;
    }
    if (!is_taken(extreme) && !any_within(extreme, 2 * reach_, is_taken)) {
      const float across = walk(extreme, on, reach_).x - walk(extreme, back, reach_).x;
      const bool is_tip = downward < 0 && across > 0 && bends_[extreme] > tip_bend;
      found_.push_back({extreme, is_tip ? Knot{sharpened(extreme, corridor), {}}
                                        : Knot{ring_[extreme], {std::copysign(1.0F, across), 0}}});
    }
    extreme = i;
    downward = -downward;
  } while (i != start);
}

}  // namespace brazier
