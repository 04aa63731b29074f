#include "core/engines/volume/conditions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

/// How one kind of fire behaves. Speeds are in canvas heights a beat, and rates are for a beat.
struct Regime {
  double draught;    ///< air that rises anyway. It carries tongues off before they can mushroom
  double lift;       ///< the speed that full heat gains in a flame's life, or in a beat if that is longer
  double cooling;    ///< the rate at which heat fades, for a flame's life
  double drag;       ///< a rate
  double expansion;  ///< the rate at which air at full heat swells
  double warming;    ///< the rate at which air in the fuel takes its heat. Slow warming fades a flame's foot in
  double catching;   ///< the same for flame
  double patchiness;
  kernels::Patches patches;
  double fuel_beats;  ///< how long the fuel lasts
};

constexpr double at_once = 400;
constexpr double for_ever = 1e30;

/// The share that is left after a time, of something that dies away at a rate.
float left_after(double rate_times_time) { return static_cast<float>(power(1 / std::numbers::e, rate_times_time)); }

/// From 0 while a blast burns, to 1 once its smoke is spreading.
double lateness(const VolumeKeys& keys, double age) { return keys.openness() * smoothstep((age - 0.1) / 0.3); }

/// How long the air in the fuel is fed in a step, in beats. Fuel that rushes through the air feeds it as well as if the
/// air had risen through it, so that its trail is no thinner for its speed.
double exposure_of(const Instant& instant, double beats) { return beats + 0.6 * instant.controls.fuel_travel; }

/// A small sprite's coarse air smears its heat, and must swell harder to get as far.
double dilution(const Domain& domain) {
  constexpr double finest_rows = 72;
  return power(finest_rows / domain.canvas_rows, 0.72);
}

// The numbers are chosen for the picture, and are not measured. What each does is beside it.

/// A jet makes it a fireball that swells for longer, rolls up on a stem that dwindles, and slows as it cools.
Regime regime_of_blast(const VolumeKeys& keys, const Domain& domain, double age) {
  const double jet = std::min(keys.jet, 1.0);
  const bool rises = keys.rise > 0;
  const double stem = rises ? 1 : jet;
  const double late = lateness(keys, age);
  // Swelling is what rounds the lobes. It dies away, or the smoke would be blown off the canvas.
  const double burst = mix(11.0, 12.0, jet) * left_after(mix(5.0, 2.5, jet) * age);
  // But a little goes on, and keeps the smoke rolling outwards. Only heat swells, so this grows as that is lost.
  const double rolling = late * std::max(1.0, keys.spread) * mix(0.7, 2.0, keys.intricacy()) * (rises ? 0.45 : 1 - jet);
  const double heat_left = left_after(3 * std::min(age, 2.0) / std::max(1.0, flame_life(keys)));
  return {.draught = 0,
          // Little, so that a burst in the air stays in the middle of its canvas.
          .lift = 0.8 + 11 * keys.jet,
          .cooling = 1.6,
          // Enough to stop the lobes inside the canvas, and then so little that each rolls on as a ring. A fireball is
          // spared it until it has climbed.
          .drag = mix(mix(2.5, 0.7, late), 0.2 + 1.5 * std::min(age * age, 4.0), jet),
          .expansion = burst + dilution(domain) * rolling / heat_left,
          .warming = at_once,
          .catching = at_once,
          // Shallow patches only mottle the lumps. A stem's level sinks to 0 in a beat, which starves it.
          .patchiness = 0.36 * keys.intricacy(),
          .patches = {.level = static_cast<float>(1 - stem * std::min(age * age, 1.0)), .bite = 1, .top = 1.5F},
          .fuel_beats = rises ? 0.6 : mix(0.2, 1.0, jet)};
}

Regime regime_of(const VolumeKeys& keys, const Domain& domain, const Instant& instant) {
  if (keys.blasts()) return regime_of_blast(keys, domain, instant.age);
  const double jet = std::min(keys.jet, 1.0);
  // A calm flame is carried by a steady draught more than by its own lift, whose shear would roll it up.
  const double calm = keys.calmness();
  // Fuel that is only passing has no time to fill the gaps between its patches.
  const double whole = std::max(calm, instant.leaves_trail ? 0.7 * keys.billow : 0);
  return {.draught = mix(0.3, 0.7, calm) * std::max(1.0, keys.jet),
          // A jet's lift is always up, and is weak so that it gets far before it curls.
          .lift = mix(12.0, 0.7, calm) / ((1 + keys.jet) * (1 + keys.jet)),
          .cooling = 0.7 + 0.5 * keys.jet,
          .drag = mix(0.5, 3.0, calm),
          // Tongues keep their width, and lobes swell. A trail swells by the second, however slowly it rises.
          .expansion = keys.billow * (5 + 3 * keys.jet + (instant.leaves_trail ? 4.5 / keys.speed : 0)),
          // A jet's air is soon through the fuel, and must catch in that time.
          .warming = 12 + 15 * keys.jet * keys.jet,
          .catching = 40 + 30 * keys.jet * keys.jet,
          // Noise that is deeper than the level leaves gaps, which part the tongues. A jet is nearly solid.
          .patchiness = mix(0.6, 0.02, whole),
          .patches = {.level = static_cast<float>(mix(mix(0.4, 0.85, jet), 1.0, whole)), .bite = 1.3F, .top = 1.5F},
          .fuel_beats = for_ever};
}

/// The flames' way, as a velocity of one canvas height a beat.
Pair heading_of(const VolumeKeys& keys, const Domain& domain) {
  const Pair way = way_of(keys.direction / 360);
  return {way[0] * domain.cells_per_height[0], way[1] * domain.cells_per_height[1]};
}

std::array<float, 3> scaled(Pair direction, double times) {
  return {static_cast<float>(direction[0] * times), static_cast<float>(direction[1] * times), 0};
}

/// Each view lasts about `beats`, and a loop holds a whole number of them.
NoiseTime noise_time(double beats, Pair heading, double speed, const Tempo& tempo, std::int64_t step) {
  const auto clip = static_cast<double>(tempo.steps_per_clip);
  const std::int64_t views = std::max<std::int64_t>(1, std::llround(clip * tempo.step_beats / beats));
  const double steps = tempo.loops ? clip / static_cast<double>(views) : beats / tempo.step_beats;
  const double place = static_cast<double>(step) / steps;
  const auto view = static_cast<std::int64_t>(std::floor(place));
  const double travel = speed * steps * tempo.step_beats;
  return {{hash(0, view), hash(0, tempo.loops ? (view + 1) % views : view + 1)},
          place - static_cast<double>(view),
          {heading[0] * travel, heading[1] * travel}};
}

/// A blast has no loop to fit, and its noise goes by its age.
NoiseTime noise_time(double beats, double age) {
  const auto view = static_cast<std::int64_t>(std::floor(age / beats));
  return {{hash(0, view), hash(0, view + 1)}, age / beats - static_cast<double>(view), {}};
}

}  // namespace

Conditions::Conditions(const VolumeKeys& keys, const Domain& domain, const Tempo& tempo, const Instant& instant)
    : seconds{tempo.step_seconds * instant.share},
      beats{static_cast<float>(seconds * keys.speed)},
      age{instant.age},
      swirl{instant.controls.swirl},
      hub{instant.hub},
      heading{way_of(keys.direction / 360)} {
  set_air(keys, domain, instant);
  set_fire(keys, domain, instant);
  set_smoke(keys, tempo, instant);
  if (keys.blasts()) {
    if (keys.rise > 0) set_ring(keys, domain);
    set_ending(keys, tempo, instant);
  }

  const auto drifting = [&](double view_beats, double speed) {
    return keys.blasts() ? noise_time(view_beats, std::max(0.0, age - beats))
                         : noise_time(view_beats, heading_of(keys, domain), speed, tempo, instant.step);
  };
  const double speed = std::max(1.0, 0.6 * keys.jet);
  // The noises drift with the flames, or these would stream through a pattern that stands still. Each is as slow as the
  // air where it acts: patches lie on the fuel, gusts a little above it, and the fine eddies in the flames.
  kick_time = drifting(0.2, 0.7 * speed);
  patch_time = drifting(0.25, 0.4 * speed);
  stir_time = drifting(mix(0.12, 0.2, keys.billow), speed);
}

void Conditions::set_air(const VolumeKeys& keys, const Domain& domain, const Instant& instant) {
  // Flames rise at about this speed, so a wind of 1 leans them halfway over.
  constexpr double typical_rise = 0.8;
  // Confinement adds energy, and without a limit it could run away.
  constexpr double top_speed = 8;
  const Regime regime = regime_of(keys, domain, instant);
  const auto [across, down] = domain.cells_per_height;
  const Pair ahead = heading_of(keys, domain);
  const double lives = beats / flame_life(keys);

  breeze = scaled(ahead, regime.draught);
  breeze[0] += static_cast<float>(typical_rise * instant.controls.wind * across);
  heating.lift = scaled(keys.jet > 0 ? Pair{0, -down} : ahead, regime.lift * std::min<double>(lives, beats));
  heating.kept = left_after(regime.cooling * lives);
  // Fading alone never reaches 0, and blocks that hold any heat cost time.
  heating.lost = 0.02F * beats;
  heating.catching = 1 - left_after(regime.warming * exposure_of(instant, beats));
  heating.grip = keys.jet > 0 || keys.blasts() ? 1 - left_after(40 * std::max(1.0, keys.jet) * beats) : 0;
  heating.thrown = scaled(ahead, keys.jet);
  expansion = static_cast<float>(regime.expansion);

  // Gusts seed the eddies, and confinement keeps them spinning. Lobes are all eddies; tongues would be torn by as many.
  const double turbulence = keys.turbulence * (1 - 0.8 * keys.calmness());
  kick = mix(8.0, 14.0, keys.billow) * turbulence * down * beats;
  // Small eddies would grind spreading smoke into a sponge, but a cap has no others.
  const double late = lateness(keys, age);
  const double spinning = mix(3.0, keys.rise > 0 ? 14 : mix(14.0, 5.0, late), keys.billow);
  confinement = {.strength = static_cast<float>(spinning * turbulence * beats),
                 .kept = left_after(regime.drag * beats),
                 .limit = static_cast<float>(top_speed * down)};
  // Stirring an explosion's smoke for long would wear its lobes down to fluff.
  const double unrest = keys.blasts() ? left_after(2 * std::min(age, 4.0)) : 1;
  // Fast air is stirred most, so the foot of a flame stays smooth and its tip wrinkles.
  stir_by_speed = static_cast<float>(keys.detail * mix(0.15, mix(0.5, 0.35, late), keys.billow));
  stir_at_rest = static_cast<float>(keys.detail * mix(0.02, 0.16, keys.billow) * down * unrest);
}

void Conditions::set_ring(const VolumeKeys& keys, const Domain& domain) {
  // It gathers speed while the lumps fly, and then slows for the rest of its life. It widens as it climbs.
  constexpr double pace = 2.4;
  constexpr double widening = 0.12;
  const double eased = left_after(pace * age);
  const double climbed = keys.rise * (1 - (1 + pace * age) * eased);
  const double climb = keys.rise * pace * pace * age * eased;
  const double radius = 0.1 + 0.8 * keys.blast + widening * climbed;
  const double half_height = radius * mix(0.9, 0.55, climbed / keys.rise);
  const auto [across, down] = domain.cells_per_height;
  // It begins where the lumps have gone.
  const double start = (keys.cone < 360 ? -0.4 * heading[1] : 0.1) * keys.blast;
  ring = {.centre = {static_cast<float>(hub.centre[0] + breeze[0] * age),
                     static_cast<float>(hub.centre[1] - (start + climbed) * down)},
          .radius = static_cast<float>(radius * across),
          .half_height = static_cast<float>(half_height * down),
          .climb = static_cast<float>(climb * down),
          .growth = static_cast<float>(widening * climb / radius),
          .spin = static_cast<float>((0.9 * climb + 0.35 * keys.rise) / half_height),
          // It lets go as it slows, so that the cap can billow.
          .grip = 1 - left_after(mix(14.0, 5.0, climbed / keys.rise) * smoothstep(age / 0.3) * beats)};
}

void Conditions::set_fire(const VolumeKeys& keys, const Domain& domain, const Instant& instant) {
  const Regime regime = regime_of(keys, domain, instant);
  has_fuel = age < regime.fuel_beats;
  patchiness = regime.patchiness;
  patches = regime.patches;
  // A calm flame is mixed with no air, so burning alone must end it.
  const double calm = keys.calmness();
  const double life = mix(flame_life(keys), std::min(flame_life(keys), 1.25 * keys.height + 0.04), calm);
  combustion.burnt = static_cast<float>(beats / life);
  combustion.catching = keys.brightness > 0 ? 1 - left_after(regime.catching * exposure_of(instant, beats)) : 0;
  // Diffusion takes a flame's thin parts first, which brings tongues to a point. Its opposite keeps lobes crisp.
  // It is counted in fine cells squared, so that quality does not change it. The limits keep each step stable.
  const double spread = static_cast<double>(beats) * domain.fineness * domain.fineness;
  flame_diffusion = static_cast<float>(std::min(0.2, mix(0.0375, 0.15, calm) * (1 - keys.billow) * spread));
  smoke_diffusion = static_cast<float>(std::max(-0.05, mix(-0.11, 0.05, lateness(keys, age)) * keys.billow * spread));
}

void Conditions::set_smoke(const VolumeKeys& keys, const Tempo& tempo, const Instant& instant) {
  const bool is_alone = keys.is_smoke_alone();
  const double lives = seconds / keys.smoke_life;
  // Soot is left where flame dies. Fumes come straight from the fuel: all of the smoke where there is no flame, and
  // the dark seams of a fireball.
  combustion.soot = static_cast<float>(3 * keys.smoke_amount);
  const double fuming = is_alone ? 45 : keys.blasts() ? mix(0.5, 5.0, keys.intricacy()) : 0;
  combustion.fumes = static_cast<float>(fuming * keys.smoke_amount * exposure_of(instant, beats));
  // A rate of 3 leaves a twentieth after one life.
  // It both thins and wears away, so that it ends. With no flames it is mixed with more air on its way, and needs less.
  combustion.smoke_kept = left_after(mix(is_alone ? 2.4 : 3, 1.5, lateness(keys, age)) * lives);
  combustion.smoke_lost =
      static_cast<float>(mix(is_alone ? 0.07 : 0.16, 0.012, keys.openness()) * tempo.most_smoke * lives);
  // Smoke that spreads thins most where it is thickest, or it would seem to shrink back to its core.
  const double levelling = std::min(0.15, 25 * keys.intricacy() * lateness(keys, age) * lives);
  const double usual_thickness = tempo.most_smoke * (is_alone || keys.rise > 0 ? 4 : 1);
  combustion.crowding = usual_thickness > 0 ? static_cast<float>(levelling / usual_thickness) : 0;
}

void Conditions::set_ending(const VolumeKeys& keys, const Tempo& tempo, const Instant& instant) {
  constexpr double fading_share = 0.3;
  const double shown =
      static_cast<double>(instant.step + 1) / static_cast<double>(std::max<std::int64_t>(1, tempo.last_shown));
  const double life = std::max(1.1 * keys.smoke_life * keys.speed, keys.is_smoke_alone() ? 0 : flame_life(keys));
  spent = std::clamp(std::max(shown, age / life), 0.0, 1.0);
  light_left = std::clamp((1 - shown) / fading_share, 0.0, 1.0);
}

}  // namespace brazier::volume
