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

/// The numbers are chosen for the picture, and are not measured. What each does is beside it.
Regime regime_of(const VolumeKeys& keys, double age) {
  const double jet = std::min(keys.jet, 1.0);
  if (keys.blasts()) {
    // A jet makes it a fireball that swells for longer, rolls up on a stem that dwindles, and slows as it cools.
    return {.draught = 0,
            // Little, so that a burst in the air stays in the middle of its canvas.
            .lift = 0.8 + 11 * keys.jet,
            .cooling = 1.6,
            // Enough to stop the lobes inside the canvas. A fireball is spared it until it has climbed.
            .drag = mix(2.5, 0.2 + 1.5 * std::min(age * age, 4.0), jet),
            // Swelling is what rounds the lobes. It dies away, or the smoke would be blown off the canvas.
            .expansion = mix(11.0, 12.0, jet) * left_after(mix(5.0, 2.5, jet) * age),
            .warming = at_once,
            .catching = at_once,
            // Shallow patches only mottle the lumps. A stem's level sinks to 0 in a beat, which starves it.
            .patchiness = 0.36,
            .patches = {.level = static_cast<float>(1 - jet * std::min(age * age, 1.0)), .bite = 1, .top = 1.5F},
            .fuel_beats = mix(0.2, 1.0, jet)};
  }
  return {.draught = 0.3 * std::max(1.0, keys.jet),
          // A jet's lift is always up, and is weak so that it gets far before it curls.
          .lift = 12 / ((1 + keys.jet) * (1 + keys.jet)),
          .cooling = 0.7 + 0.5 * keys.jet,
          .drag = 0.5,
          // Tongues keep their width, and lobes swell.
          .expansion = keys.billow * (5 + 3 * keys.jet),
          // A jet's air is soon through the fuel, and must catch in that time.
          .warming = 12 + 15 * keys.jet * keys.jet,
          .catching = 40 + 30 * keys.jet * keys.jet,
          // Noise that is deeper than the level leaves gaps, which part the tongues. A jet is nearly solid.
          .patchiness = 0.6,
          .patches = {.level = static_cast<float>(mix(0.4, 0.85, jet)), .bite = 1.3F, .top = 1.5F},
          .fuel_beats = for_ever};
}

/// The flames' way, as a velocity of one canvas height a beat.
Pair heading_of(const VolumeKeys& keys, const Domain& domain) {
  return {sine_of_turns(keys.direction / 360) * domain.cells_per_height[0],
          -cosine_of_turns(keys.direction / 360) * domain.cells_per_height[1]};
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

/// What a step leaves of an explosion, so that it has faded to nothing by the last frame.
float spared_by_ending(const Tempo& tempo, std::int64_t step) {
  constexpr double fading_share = 0.3;
  const auto left = static_cast<double>(tempo.last_shown - step - 1);
  if (left <= 0) return 0;
  // These shares multiply to (steps left / steps of the fade) squared, which eases into nothing.
  const double share = left / (left + 1);
  return left < fading_share * static_cast<double>(tempo.last_shown) ? static_cast<float>(share * share) : 1;
}

}  // namespace

Conditions::Conditions(const VolumeKeys& keys, const Domain& domain, const Tempo& tempo, const Instant& instant)
    : seconds{tempo.step_seconds}, beats{static_cast<float>(tempo.step_seconds * keys.speed)}, age{instant.age} {
  set_air(keys, domain, instant.wind);
  set_fire(keys, domain);
  set_smoke(keys, tempo.step_seconds);
  if (keys.blasts()) combustion.spared_here = spared_by_ending(tempo, instant.step);

  const Pair heading = heading_of(keys, domain);
  const double speed = keys.blasts() ? 0 : std::max(1.0, 0.6 * keys.jet);
  // The noises drift with the flames, or these would stream through a pattern that stands still. Each is as slow as the
  // air where it acts: patches lie on the fuel, gusts a little above it, and the fine eddies in the flames.
  kick_time = noise_time(0.2, heading, 0.7 * speed, tempo, instant.step);
  patch_time = noise_time(0.25, heading, 0.4 * speed, tempo, instant.step);
  stir_time = noise_time(mix(0.12, 0.2, keys.billow), heading, speed, tempo, instant.step);
}

void Conditions::set_air(const VolumeKeys& keys, const Domain& domain, double wind) {
  // Flames rise at about this speed, so a wind of 1 leans them halfway over.
  constexpr double typical_rise = 0.8;
  // Confinement adds energy, and without a limit it could run away.
  constexpr double top_speed = 8;
  const Regime regime = regime_of(keys, age);
  const auto [across, down] = domain.cells_per_height;
  const Pair heading = heading_of(keys, domain);
  const double lives = beats / flame_life(keys);

  breeze = scaled(heading, regime.draught);
  breeze[0] += static_cast<float>(typical_rise * wind * across);
  heating.lift = scaled(keys.jet > 0 ? Pair{0, -down} : heading, regime.lift * std::min<double>(lives, beats));
  heating.kept = left_after(regime.cooling * lives);
  // Fading alone never reaches 0, and blocks that hold any heat cost time.
  heating.lost = 0.02F * beats;
  heating.catching = 1 - left_after(regime.warming * beats);
  heating.grip = keys.jet > 0 || keys.blasts() ? 1 - left_after(40 * std::max(1.0, keys.jet) * beats) : 0;
  heating.thrown = scaled(heading, keys.jet);
  expansion = static_cast<float>(regime.expansion);

  // Gusts seed the eddies, and confinement keeps them spinning. Lobes are all eddies; tongues would be torn by as many.
  kick = mix(8.0, 14.0, keys.billow) * keys.turbulence * down * beats;
  confinement = {.strength = static_cast<float>(mix(3.0, 14.0, keys.billow) * keys.turbulence * beats),
                 .kept = left_after(regime.drag * beats),
                 .limit = static_cast<float>(top_speed * down)};
  // Stirring an explosion's smoke for long would wear its lobes down to fluff.
  const double unrest = keys.blasts() ? left_after(2 * std::min(age, 4.0)) : 1;
  // Fast air is stirred most, so the foot of a flame stays smooth and its tip wrinkles.
  stir_by_speed = static_cast<float>(keys.detail * mix(0.15, 0.5, keys.billow));
  stir_at_rest = static_cast<float>(keys.detail * mix(0.02, 0.16, keys.billow) * down * unrest);
}

void Conditions::set_fire(const VolumeKeys& keys, const Domain& domain) {
  const Regime regime = regime_of(keys, age);
  has_fuel = age < regime.fuel_beats;
  patchiness = regime.patchiness;
  patches = regime.patches;
  combustion.burnt = static_cast<float>(beats / flame_life(keys));
  combustion.catching = keys.brightness > 0 ? 1 - left_after(regime.catching * beats) : 0;
  // Diffusion takes a flame's thin parts first, which brings tongues to a point. Its opposite keeps lobes crisp.
  // It is counted in fine cells squared, so that quality does not change it. The limits keep each step stable.
  const double spread = static_cast<double>(beats) * domain.fineness * domain.fineness;
  flame_diffusion = static_cast<float>(std::min(0.2, 0.0375 * (1 - keys.billow) * spread));
  smoke_diffusion = static_cast<float>(std::max(-0.05, -0.11 * keys.billow * spread));
}

void Conditions::set_smoke(const VolumeKeys& keys, double step_seconds) {
  const bool is_alone = keys.is_smoke_alone();
  const double lives = step_seconds / keys.smoke_life;
  // Soot is left where flame dies. Fumes come straight from the fuel: all of the smoke where there is no flame, and
  // the dark seams of a fireball.
  combustion.soot = static_cast<float>(3 * keys.smoke_amount);
  combustion.fumes = static_cast<float>((is_alone ? 45 : keys.blasts() ? 5 : 0) * keys.smoke_amount * beats);
  // A rate of 3 leaves a twentieth after one life.
  // It both thins and wears away, so that it ends. With no flames it is mixed with more air on its way, and needs less.
  combustion.smoke_kept = left_after((is_alone ? 2.4 : 3) * lives);
  combustion.smoke_lost = static_cast<float>((is_alone ? 0.07 : 0.16) * keys.smoke_amount * lives);
}

}  // namespace brazier::volume
