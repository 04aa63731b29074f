#include "core/engines/volume/optics.h"

#include <algorithm>

#include "core/grid/portable_math.h"
#include "core/kernels/carry.h"

namespace brazier::volume {
namespace {

/// Every other column of every other slice is enough to find it.
float thickest_of(const SparseVoxels& smoke) {
  float thickest = 0;
  for (int z = 0; z < smoke.size().z; z += 2) {
    for (int x = smoke.live_columns(z).begin / 2 * 2; x < smoke.live_columns(z).end; x += 2)
      thickest = std::max(thickest, kernels::peak(smoke.column(x, z), smoke.live(x, z)));
  }
  return thickest;
}

}  // namespace

Optics::Optics(const VolumeKeys& keys, const Domain& domain, const Conditions& now, const SparseVoxels& smoke)
    : exposure{.glow = 0.2F, .glare = 6, .toe = static_cast<float>(0.1 * (1 - keys.billow))} {
  // In canvas heights.
  const double slice = 1 / (domain.cells_per_height[0] * domain.fine_slices());
  const double solidity = keys.billow * keys.billow;
  // Clear flames shine from their skin, and a fireball from its body.
  // A calm flame's is so thick that it must shine less.
  const double skin = mix(120.0, 30.0, keys.calmness()) * (1 - keys.billow) * (1 - keys.billow) * keys.brightness;
  emission = {.edge = 0.03F,
              .skin_width = 0.05F,
              .skin = static_cast<float>(skin * slice),
              .body = static_cast<float>(200 * solidity * keys.brightness * slice),
              .cold = 0.15F,
              .opacity = static_cast<float>(skin > 0 ? 0.5 / skin : 0),
              .smoothing = static_cast<float>(keys.calmness())};
  absorption = {.edge = static_cast<float>(0.04 * keys.billow * keys.smoke_amount),
                .density = static_cast<float>(mix(80.0, 170.0, keys.billow) * slice),
                .embers = static_cast<float>(1.5 * keys.billow * keys.brightness)};
  // It is half as deep as it can be at this height, in canvas heights.
  constexpr double bump = 0.014;
  relief = {.scale = static_cast<float>(slice / bump),
            .flame = static_cast<float>(0.9 * solidity),
            .smoke = static_cast<float>(0.5 * solidity)};
  shadowing = {.edge = 0, .density = absorption.density};
  if (!keys.blasts()) return;
  heat_young_blast(keys, slice, now.age);
  wear_old_smoke(keys, now.spent, smoke);
  light_left = static_cast<float>(now.light_left);
}

void Optics::heat_young_blast(const VolumeKeys& keys, double slice, double age) {
  // A young fireball is all flame, with no soot yet to give it form. The light of all its depth would be one flat
  // white, so until the soot comes it hides its own inside, and each lobe shows against those behind.
  constexpr double beats_until_soot = 0.36;
  const double youth = 1 - smoothstep(age / beats_until_soot);
  emission.veil = static_cast<float>(130 * youth * keys.billow * keys.billow * slice);
  emission.body *= static_cast<float>(mix(1.0, 2.6, youth));
  emission.cold = static_cast<float>(mix(0.15, 0.4, youth));
  // The first soot is as hot as the flame that it is on. If it were dark, it would draw a line round the fireball.
  const double hot = 1 - std::min(1.0, age / (mix(0.36, 0.5, keys.grain) * flame_life(keys)));
  absorption.afterglow = static_cast<float>(0.75 * keys.billow * keys.brightness * hot * hot);
  exposure.glare *= static_cast<float>(1 + keys.grain);
}

/// Old smoke parts into clumps, in a haze that keeps its outline as it clears. A cartoon's stays opaque, and each puff
/// shrinks to nothing. Both go by the thickest smoke that is left, and so last exactly as long as they should.
void Optics::wear_old_smoke(const VolumeKeys& keys, double spent, const SparseVoxels& smoke) {
  constexpr double prime = 0.4;
  constexpr double fading_share = 0.27;
  const double real = keys.intricacy();
  const double open = keys.openness();
  const double old = std::max(0.0, (spent - prime) / (1 - prime));
  const double worn = open * old * mix(1.0, mix(old, 1.0, 0.3), real);
  const double young_edge = mix(0.08, 0.03, real * open) * keys.billow * keys.smoke_amount * (1 - open * spent);
  const double old_edge = worn > 0 ? thickest_of(smoke) * mix(0.95, 0.22, real) : 0;
  absorption.edge = static_cast<float>(mix(young_edge, old_edge, worn));
  absorption.haze = static_cast<float>(absorption.density * real * open * spent * (1 - spent) / 2);
  absorption.density *= static_cast<float>(mix(1.0, 6.0, (1 - real) * worn));
  // Until it is worn, even what is too thin to see casts a shadow, which softens it.
  shadowing = absorption;
  shadowing.density *= static_cast<float>(mix(0.45, 1.0, real));
  shadowing.haze += static_cast<float>(shadowing.density * (1 - worn) * (1 - worn));
  relief.smoke *= static_cast<float>(1 - worn);
  smoke_left = static_cast<float>(std::min(1.0, (1 - spent) / mix(1e-3, fading_share, real)));
}

const Voxels& Foot::warmth_of(const Voxels& heat, const RoundedFuel& fuel, const Conditions& now) {
  constexpr int taps = 6;
  // In canvas heights.
  constexpr double length = 0.11;
  constexpr double most_chill = 0.45;
  const Plane<float>& amount = fuel.amount();
  const Extent size = domain_.air;
  const NoiseTile::View noise = noise_.view(now.patch_time, 0, 0, 1.2 * now.patchiness);
  std::array<float, kernels::most_column_cells> chill{};
  // Further than this from the fuel, in cells, there is none ahead of the air or behind it.
  const double reach = length * std::max(domain_.cells_per_height[0], domain_.cells_per_height[1]) + 1;
  const auto is_near = [&](int cell, int begin, int end) {
    return (cell + reach) * RoundedFuel::times >= begin && (cell - reach) * RoundedFuel::times <= end;
  };
  const Box bounds = fuel.bounds();
  for (int x = 0; x < size.x; ++x) {
    for (int y = 0; y < size.y; ++y) {
      chill[y] = 0;
      if (!is_near(x, bounds.left, bounds.right) || !is_near(y, bounds.top, bounds.bottom)) continue;
      const auto fuel_ahead = [&](double heights) {
        const auto place = [&](int axis, int cell, int count) {
          const double cells = cell + 0.5 + heights * now.heading[axis] * domain_.cells_per_height[axis];
          return std::clamp(static_cast<int>(cells * RoundedFuel::times), 0, count - 1);
        };
        return amount[place(1, y, amount.height())][place(0, x, amount.width())];
      };
      // Thin fuel, such as a letter's bar, must be alight at once.
      const float deep = std::max(fuel_ahead(length / 2), std::min(fuel_ahead(0), fuel_ahead(-length / 4)));
      float passed = 0;
      for (int i = 0; i < taps && deep > 0; ++i) passed += fuel_ahead(-length * i / taps) / taps;
      chill[y] = static_cast<float>(most_chill) * deep * std::max(0.0F, 1 - 1.3F * passed);
    }
    // The patches are the same all the way through, or they would hide one another.
    const Blocks all = kernels::blocks_up_to(size.y);
    const float* cells = chill.data();
    const kernels::Between itself{{cells, cells, cells}, {1, 0, 0}};
    kernels::stir(std::array{kernels::Stirred{itself, itself}}, noise.column(x), all, chill.data(), 0);
    for (int z = 0; z < size.z; ++z) {
      const float* hot = heat.column(x, z);
      float* warmth = warmth_.column(x, z);
      for (int y = 0; y < size.y; ++y) warmth[y] = std::max(0.0F, hot[y] - std::max(0.0F, chill[y]));
    }
  }
  return warmth_;
}

}  // namespace brazier::volume
