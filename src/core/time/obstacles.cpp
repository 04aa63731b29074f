#include "core/time/obstacles.h"

#include <utility>

#include "core/fuel/fuel_places.h"
#include "core/grid/sampling.h"

namespace brazier {

Obstacles::Stance Obstacles::stance_of(const Timeline& solid, const Moment& moment) const {
  const Stage& stage = timeline_->stage();
  const Timeline::Cue cue = solid.cue_in_any_lap(stage.start + moment.in_loop * stage.clock.rate.per_second());
  if (!cue.is_shown) return {{.fuel = {}, .strength = 0}};
  const double seconds = solid.stage().clock.seconds(cue.frame);
  const double in_loop = solid.stage().clock.seconds_in_loop(cue.frame);
  const BurnEnvelope& burn = solid.burn();
  return {{solid.fuel().state(in_loop, moment.step), burn.presence(seconds), burn.chars(seconds) ? seconds : -1},
          in_loop};
}

void Obstacles::go_to(const Moment& moment) {
  const std::vector<Timeline*>& solids = timeline_->solids();
  if (solids.empty()) return;
  stances_.resize(solids.size());
  for (std::size_t i = 0; i < solids.size(); ++i) {
    const Stance stance = stance_of(*solids[i], moment);
    if (std::exchange(stances_[i], stance) != stance) is_laid_ = false;
  }
  if (is_laid_) return;
  ++version_;
  step_ = moment.step;
  clear();
  for (std::size_t i = 0; i < solids.size(); ++i) {
    if (stances_[i].feed.strength > 0) add(*solids[i], stances_[i]);
  }
  // Not before, since reading a fuel may throw.
  is_laid_ = true;
}

void Obstacles::clear() {
  const std::vector<Timeline*>& solids = timeline_->solids();
  const bool moves = std::any_of(solids.begin(), solids.end(), [](Timeline* each) { return each->fuel().travels(); });
  for (Plane<float>* plane : {&solids_.cover, &solids_.velocity.x, &solids_.velocity.y}) {
    if (plane != &solids_.cover && !moves) continue;
    plane->resize(grid_.width, grid_.height);
    for (int y = bounds_.top; y < bounds_.bottom; ++y) std::fill_n((*plane)[y] + bounds_.left, bounds_.size().width, 0);
  }
  bounds_ = {};
}

void Obstacles::add(Timeline& solid, const Stance& stance) {
  const Plane<float>& body = solid.standing(stance.in_loop, stance.feed);
  const Box own = fuel_bounds(body);
  if (own.empty()) return;
  const auto across = [&](int x) { return x * grid_.width / body.width(); };
  const auto down = [&](int y) { return y * grid_.height / body.height(); };
  const Box box =
      Box{across(own.left - 1), down(own.top - 1), across(own.right + 1) + 1, down(own.bottom + 1) + 1}.within(
          Box::whole(grid_));
  bounds_ = bounds_.joined(box);

  const FuelSource::State& fuel = stance.feed.fuel;
  const bool moves = fuel.pose != fuel.swept_from && fuel.pose.scale > 0;
  const bool is_same_grid = body.size() == grid_;
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      const Pair centre{(x + 0.5) / grid_.width, (y + 0.5) / grid_.height};
      const float cover = stance.feed.strength * (is_same_grid ? body[y][x] : value_at(body, centre));
      if (cover <= solids_.cover[y][x]) continue;
      solids_.cover[y][x] = cover;
      if (solids_.velocity.x.height() == 0) continue;
      const Pair place{centre[0] * timeline_->stage().aspect, centre[1]};
      const Pair before = moves ? fuel.swept_from.to_canvas(fuel.pose.to_rest(place)) : place;
      solids_.velocity.x[y][x] = moves ? static_cast<float>((place[0] - before[0]) / step_) : 0;
      solids_.velocity.y[y][x] = moves ? static_cast<float>((place[1] - before[1]) / step_) : 0;
    }
  }
}

Pair Obstacles::in_fractions(Pair place) const {
  const double across = place[0] / timeline_->stage().aspect;
  return {timeline_->stage().tile ? across - std::floor(across) : across, place[1]};
}

float Obstacles::cover_at(Pair place) const { return is_empty() ? 0 : value_at(solids_.cover, in_fractions(place)); }

Pair Obstacles::velocity_at(Pair place) const {
  const Velocity& velocity = solids_.velocity;
  if (velocity.x.height() == 0) return {};
  return {value_at(velocity.x, in_fractions(place)), value_at(velocity.y, in_fractions(place))};
}

bool Obstacles::touch(const Plane<float>& fuel) const {
  for (int y = bounds_.top; y < bounds_.bottom; ++y) {
    for (int x = bounds_.left; x < bounds_.right; ++x) {
      if (fuel[y][x] > 0 && solids_.cover[y][x] > 0) return true;
    }
  }
  return false;
}

void Obstacles::smother(Plane<float>& fuel) const {
  for (int y = bounds_.top; y < bounds_.bottom; ++y) {
    for (int x = bounds_.left; x < bounds_.right; ++x) fuel[y][x] *= 1 - solids_.cover[y][x];
  }
}

bool is_smothered(Timeline& timeline) {
  constexpr int moments = 8;
  // Two grids never quite agree about an edge.
  constexpr double rim = 0.02;
  if (timeline.solids().empty()) return false;
  const Stage& stage = timeline.stage();
  Obstacles obstacles{timeline, timeline.fuel().grid()};
  bool has_fuel = false;
  for (int i = 0; i < moments; ++i) {
    const double seconds = stage.clock.seconds(std::max(0, stage.clock.frames - stage.start) * (i + 0.5) / moments);
    obstacles.go_to({seconds, seconds});
    const Plane<float>& fuel = timeline.fuel().swept(seconds, 0);
    double whole = 0;
    double free = 0;
    for (int y = 0; y < fuel.height(); ++y) {
      for (int x = 0; x < fuel.width(); ++x) {
        whole += fuel[y][x];
        free += std::max(0.0F, fuel[y][x] - 2 * obstacles.solids().cover[y][x]);
      }
    }
    if (free > rim * whole) return false;
    has_fuel = has_fuel || whole > 0;
  }
  return has_fuel;
}

}  // namespace brazier
