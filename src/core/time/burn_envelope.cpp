#include "core/time/burn_envelope.h"

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_places.h"
#include "core/grid/portable_math.h"

namespace brazier {
namespace {

/// The share of a fuse's length over which it catches.
constexpr double fuse_softness = 0.12;
constexpr double usual_fuel_runs_out = 0.6;
/// A line leaves little in the air.
constexpr double fuse_runs_out = 0.82;
/// After a front has crossed, the last flames and sparks need no more seconds than this.
constexpr double longest_afterglow = 0.6;

/// For a layer that comes and goes within its clip, in seconds.
constexpr double usual_ignite = 0.25;
constexpr double usual_die = 0.7;

// Widths across a front, in units of its scale.
constexpr float catching_width = 0.06F;
constexpr float cooling_width = 0.3F;  ///< of revealed fuel, from glowing to its own colours
constexpr float scorch_width = 0.16F;
constexpr float rim_width = 0.02F;
constexpr float flame_width = 0.025F;

FrontWay way_from(Side side) {
  using enum FrontWay;
  return std::array{all, rightward, leftward, downward, upward, outward, along}[static_cast<int>(side)];
}

FrontWay way_to(Goal goal, Side from) {
  using enum FrontWay;
  return std::array{
      way_from(from), all, leftward, rightward, upward, downward, inward, outward}[static_cast<int>(goal)];
}

}  // namespace

BurnEnvelope::BurnEnvelope(const Recipe& recipe, const Stage& stage)
    : keys_{recipe},
      last_frame_{stage.clock.seconds(std::max(0, stage.clock.frames - stage.start - 1))},
      fuel_runs_out_{usual_fuel_runs_out} {
  constexpr double instant = 1e-9;
  const ClipKeys clip{recipe};
  const Plume plume = plume_of(recipe);
  // Fire cannot come or go whole from one frame to the next, as a picture can. A blast comes and goes by itself.
  const bool is_picture = !plume.has_flames && draws_fuel(recipe);
  is_blast_ = plume.is_one_shot;
  if (!is_picture && !is_blast_) {
    const bool leads_into_loop = ignites() && !clip.repeat;
    const bool comes = stage.start > 0 || (clip.end && clip.loop);
    const bool goes = clip.end || (stage.start > 0 && clip.loop && !leads_into_loop);
    if (comes && !starts_cold()) keys_.ignite = std::min(usual_ignite, last_frame_ / 4);
    if (goes && !dies()) keys_.die = std::min(usual_die, last_frame_ / 3);
  }
  if (dies()) keys_.die = std::clamp(keys_.die, instant, std::max(instant, last_frame_));
  // A clip that leads into its loop must have caught a frame before it ends.
  if (ignites() && stage.clock.loop)
    keys_.ignite = std::min(keys_.ignite, std::max(instant, last_frame_ - stage.clock.seconds(1)));

  // Without the variant: one layer's flames must be able to stand on the edge of another's paper.
  const Hash seed = hash(clip.seed, 'B');
  if (ignites() && (keys_.reveal || keys_.from == Side::path))
    catching_.emplace(way_from(keys_.from), keys_.origin, stage, seed);
  if (dies() && (keys_.consume || keys_.to > Goal::all)) {
    dying_.emplace(way_to(keys_.to, keys_.from), keys_.origin, stage, ~seed);
    const double soonest = dying_->goes_along() ? fuse_runs_out : usual_fuel_runs_out;
    fuel_runs_out_ = std::max(soonest, 1 - longest_afterglow / keys_.die);
  }
}

void BurnEnvelope::fit_to(FuelSource& source, const Fuel& fuel) {
  if (!ignites() && !dies()) return;
  const Plane<float>& at_rest = source.at_rest();
  std::shared_ptr<const Route> route;
  const auto fit = [&](BurnFront& front, double seconds) {
    if (!front.goes_along()) return front.fit_to(at_rest);
    if (!route) route = std::make_shared<Route>(source.route(fuel, keys_.origin));
    front.follow(route, seconds);
    trouble_ = route->trouble();
  };
  if (catching_) fit(*catching_, keys_.ignite);
  if (dying_) fit(*dying_, keys_.die * fuel_runs_out_);
  const Box bounds = fuel_bounds(at_rest);
  if (bounds.empty()) return;
  const double width = at_rest.width();
  const double height = at_rest.height();
  corner_ = {bounds.left / width, bounds.top / height};
  extent_ = {(bounds.right - bounds.left) / width, (bounds.bottom - bounds.top) / height};
}

double BurnEnvelope::caught(double seconds) const { return ignites() ? seconds / keys_.ignite : 1; }

double BurnEnvelope::dying(double seconds) const { return dies() ? 1 - (last_frame_ - seconds) / keys_.die : 0; }

double BurnEnvelope::along_fuse(Pair place) const {
  const double x = std::clamp((place[0] - corner_[0]) / extent_[0], 0.0, 1.0);
  const double y = std::clamp((place[1] - corner_[1]) / extent_[1], 0.0, 1.0);
  switch (keys_.from) {
    case Side::left: return x;
    case Side::right: return 1 - x;
    case Side::top: return y;
    case Side::bottom: return 1 - y;
    default: break;
  }
  if (!keys_.origin) return std::sqrt(2 * ((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5)));
  const Pair origin{((*keys_.origin)[0] - corner_[0]) / extent_[0], ((*keys_.origin)[1] - corner_[1]) / extent_[1]};
  return distance_between({x, y}, origin) /
         distance_between({origin[0] < 0.5 ? 1.0 : 0, origin[1] < 0.5 ? 1.0 : 0}, origin);
}

BurnEnvelope::Phase BurnEnvelope::phase(double seconds) const {
  const double progress = dying(seconds) / fuel_runs_out_;
  // The blaze sinks as a front that eats the fuel takes over, so that the edge is what is seen to burn.
  const double blaze = is_only_consumed() ? 0 : keys_.consume ? 1 - 0.75 * smoothstep(1.6 * progress) : 1;
  // Paper browns before it burns, but a fuse is lit at once.
  const float lead = dying_ && dying_->goes_along() ? flame_width : scorch_width;
  return {std::clamp(caught(seconds), 0.0, 1.0), dying_ ? blaze : 1 - smoothstep(progress), dying_ && progress > 0,
          catching_ ? catching_->reach(caught(seconds), 0.001F, cooling_width) : 0,
          dying_ ? dying_->reach(progress, lead, rim_width) : 0};
}

Arrivals BurnEnvelope::arrivals(Pair place) const {
  if (!has_fronts()) return {};
  return {catching_ ? catching_->arrival(place) : 0, dying_ ? dying_->arrival(place) : 0,
          (dying_ ? dying_ : catching_)->grain(place)};
}

double BurnEnvelope::catching(const Phase& phase, Pair place, const Arrivals& arrivals) const {
  if (phase.caught == 1) return 1;
  if (catching_) return std::clamp((phase.catching_reach - arrivals.catching) / catching_width, 0.0F, 1.0F);
  if (keys_.from == Side::all) return phase.caught;
  return std::clamp((phase.caught * (1 + fuse_softness) - along_fuse(place)) / fuse_softness, 0.0, 1.0);
}

double BurnEnvelope::left_to_burn(const Phase& phase, const Arrivals& arrivals) const {
  const float past = phase.dying_reach - arrivals.dying;
  if (!phase.is_dying || past <= -flame_width) return phase.left;
  if (past >= rim_width) return 0;
  // An edge burns in patches, between which its char and its glow can be seen.
  const float patch = dying_->goes_along() ? 1 : std::clamp(0.8F + 0.45F * arrivals.grain, 0.0F, 1.0F);
  const float on_edge = smoothstep(2 * (1 + past / flame_width)) * patch;
  return smoothstep(1 - past / rim_width) * std::max<double>(phase.left, on_edge);
}

float BurnEnvelope::lit(const Phase& phase, Pair place, const Arrivals& arrivals) const {
  const double share = catching(phase, place, arrivals);
  return static_cast<float>(share * (2 - share) * left_to_burn(phase, arrivals));
}

std::optional<Pair> BurnEnvelope::pick_at_head(double seconds, Hash random) const {
  if (keys_.from != Side::path) return std::nullopt;
  const Phase now = phase(seconds);
  if (catching_ && now.caught < 1)
    return catching_->pick(now.catching_reach - 0.8F * catching_width, now.catching_reach - 0.5F * catching_width,
                           random);
  if (!now.is_dying || !keys_.consume || !dying_ || !dying_->goes_along()) return std::nullopt;
  return dying_->pick(now.dying_reach, now.dying_reach + 0.4F * flame_width, random);
}

float BurnEnvelope::spared(double seconds) const {
  return static_cast<float>(1 - smoothstep((dying(seconds) - fuel_runs_out_) / (1 - fuel_runs_out_)));
}

float BurnEnvelope::presence(double seconds) const {
  if (is_blast_) {
    // It comes out of the flash, and goes with the smoke.
    const double share = seconds / std::max(last_frame_, 1e-9);
    return static_cast<float>(smoothstep(share / 0.08) * smoothstep((1 - share) / 0.3));
  }
  const float arrived =
      catching_ && keys_.reveal ? static_cast<float>(seconds > 0) : static_cast<float>(smoothstep(4 * caught(seconds)));
  return arrived * (dies() && keys_.consume ? static_cast<float>(dying(seconds) < fuel_runs_out_) : spared(seconds));
}

bool BurnEnvelope::chars(double seconds) const {
  return (catching_ && keys_.reveal && caught(seconds) < 1) || (keys_.consume && dying(seconds) > 0);
}

Charring BurnEnvelope::charring(const Phase& phase, const Arrivals& arrivals, float pixel) const {
  Charring result;
  const float grain = arrivals.grain;
  if (catching_ && keys_.reveal && phase.caught < 1) {
    const float past = phase.catching_reach - arrivals.catching;
    result.cover = std::clamp(past * catching_->scale() / pixel, 0.0F, 1.0F);
    const float heat = 1 - std::clamp(past / cooling_width, 0.0F, 1.0F);
    if (heat > 0 && result.cover > 0) result.ember = std::clamp(heat * heat * (1 + 0.14F * grain), 0.0F, 1.0F);
  }
  if (!keys_.consume || !phase.is_dying) return result;
  const float ahead = arrivals.dying - phase.dying_reach;
  result.cover *= std::clamp(ahead * dying_->scale() / pixel + 0.5F, 0.0F, 1.0F);
  if (ahead >= scorch_width || result.cover == 0) return result;
  const float near = 1 - std::max(ahead, 0.0F) / scorch_width;
  result.scorch = std::clamp(near * near * (1.6F + 0.16F * grain), 0.0F, 1.0F);
  // A rim is never thinner than a pixel or two, or small art would have none.
  const float rim = std::max(rim_width * (0.8F + 0.32F * grain), 1.5F * pixel / dying_->scale());
  result.ember = std::max(result.ember, std::clamp((1 - ahead / rim) * (0.92F + 0.14F * grain), 0.0F, 1.0F));
  return result;
}

float BurnEnvelope::settled(double seconds, double lifetime) const {
  if (seconds >= last_frame_ && seconds > 0) return 1;
  const double end = std::min(last_frame_, keys_.ignite + lifetime);
  return end > keys_.ignite ? static_cast<float>(smoothstep((seconds - keys_.ignite) / (end - keys_.ignite))) : 0;
}

}  // namespace brazier
