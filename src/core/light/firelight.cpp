#include "core/light/firelight.h"

#include <cmath>

#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"
#include "core/light/radiance.h"

namespace brazier {
namespace {

/// What a layer gives off at each step of heat.
class Emissions {
 public:
  struct Step {
    LinearRgb light;
    float flame;
  };

  Emissions(const Look& look, double seconds, float share) {
    const Look::Exposure exposure = look.exposure_at(seconds);
    const auto last = static_cast<float>(look.last_shade);
    for (int step = 0; step <= last_step; ++step) {
      const float heat = static_cast<float>(step) / steps_to_1;
      const auto bands = std::count_if(look.levels.begin(), look.levels.end(), [&](float at) { return heat > at; });
      const float shade = look.style == Style::bands ? static_cast<float>(bands * look.shades_per_band)
                                                     : (heat - exposure.low) * exposure.shades_per_heat;
      steps_[step].light = light_thrown_by(look, shade / last);
      for (float& channel : steps_[step].light) channel *= share;
      steps_[step].flame = share * std::clamp(2.5F * shade / last, 0.0F, 1.0F);
    }
  }

  [[nodiscard]] const Step& at(float heat) const {
    return steps_[static_cast<int>(std::clamp(heat, 0.0F, 1.0F) * steps_to_1)];
  }

 private:
  static constexpr int last_step = 127;
  static constexpr float steps_to_1 = last_step;
  std::array<Step, last_step + 1> steps_{};
};

}  // namespace

LinearRgb light_thrown_by(const Look& look, float position) {
  const auto light_at = [&](float place) {
    return light_of(look.table.colors[static_cast<int>(place * static_cast<float>(look.last_shade))], Srgb::curve());
  };
  const auto strongest_of = [](LinearRgb light) { return std::max({light[0], light[1], light[2], 1e-6F}); };
  position = std::clamp(position, 0.0F, 1.0F);
  // The core counts for less than it gives off. It is steady, and the flicker comes from the tongues.
  const LinearRgb own = light_at(position);
  const float amount = strongest_of(own) + strongest_of(light_beyond(own, 0.6F * position));
  // A palette's ends are what film makes of too little light, and of too much. The true colour lies between.
  LinearRgb light = light_at(mix(position, 0.66F, 0.75F));
  const float strongest = strongest_of(light);
  for (float& channel : light) channel = amount * channel / strongest * std::sqrt(channel / strongest);
  return light;
}

Firelight::Firelight(Size canvas, bool tile)
    : grid_{grid_within(canvas, 60, 512)}, tile_{tile}, flames_{grid_}, scratch_{grid_}, rows_{canvas.width, channels} {
  for (std::size_t i = 0; i < radii.size(); ++i) blurs_[i] = {grid_, radii[i] * grid_.height, tile};
  emitted_.fill(Plane<float>{grid_});
  light_.fill(Plane<float>{grid_});
  enlargers_.fill({grid_, canvas, tile});
}

void Firelight::clear() {
  for (Plane<float>& plane : emitted_) plane.fill(0);
  flames_.fill(0);
}

void Firelight::add(const Look& look, const LayerFrame& frame, float opacity) {
  if (!look.has_flames || opacity == 0) return;
  constexpr int taps = 4;
  const Emissions emissions{look, frame.seconds, opacity / (taps * taps)};
  const Size field = frame.field.size();
  const auto cell_of_tap = [](int tap, int coarse, int fine) { return cell_under(tap, taps * coarse, fine); };
  // Drawn fuel hides the heat behind it, and so is lit from its edges.
  const auto is_hidden = [&](int along, int down) {
    if (!frame.fuel) return false;
    const Fuel& drawn = frame.fuel->picture;
    return drawn.mask[area({drawn.width, cell_of_tap(down, grid_.height, drawn.height)}) +
                      cell_of_tap(along, grid_.width, drawn.width)] == 255;
  };
  for (int down = 0; down < taps * grid_.height; ++down) {
    const int y = down / taps;
    const int row = cell_of_tap(down, grid_.height, field.height);
    for (int along = 0; along < taps * grid_.width; ++along) {
      const float heat = frame.field.at(cell_of_tap(along, grid_.width, field.width), row);
      if (heat <= 0) continue;
      const float seen = is_hidden(along, down) ? 1 - frame.fuel_opacity : 1;
      const Emissions::Step& step = emissions.at(heat);
      for (int i = 0; i < 3; ++i) emitted_[i][y][along / taps] += seen * step.light[i];
      flames_[y][along / taps] += step.flame;
    }
  }
}

void Firelight::spread(float strength) {
  const Columns all{0, grid_.width};
  for (int i = 0; i < 3; ++i) {
    light_[i].fill(0);
    for (Blur& blur : blurs_) {
      blur.apply(emitted_[i], scratch_);
      for (int y = 0; y < grid_.height; ++y) {
        kernels::weighted_sum(std::array<const float*, 2>{light_[i][y], scratch_[y]}, std::array{1.0F, 1.0F}, 0,
                              light_[i][y], all);
      }
    }
  }
  find_ways();
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) {
      // The eye adapts, so a wall of fire is not a hundred candles.
      const float exposure = 2.2F * strength / std::sqrt(1 + 2.5F * scratch_[y][x]);
      for (int i = 0; i < 3; ++i) light_[i][y][x] *= exposure;
    }
  }
  for (Enlarger& enlarger : enlargers_) enlarger.restart();
}

/// Light comes from where there is more of it. In the midst of the flames it comes from all round. Leaves the strongest
/// channel in scratch_.
void Firelight::find_ways() {
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x)
      scratch_[y][x] = std::max({light_[red][y][x], light_[green][y][x], light_[blue][y][x]});
    extend_row(scratch_[y], grid_.width, 1, tile_);
  }
  for (int y = 0; y < grid_.height; ++y) {
    const float* here = scratch_[y];
    for (int x = 0; x < grid_.width; ++x) {
      const float dx = here[x + 1] - here[x - 1];
      const float dy = scratch_[std::min(y + 1, grid_.height - 1)][x] - scratch_[std::max(y - 1, 0)][x];
      const float length = std::sqrt(dx * dx + dy * dy) + 0.05F * here[x] + 1e-9F;
      light_[across][y][x] = dx / length;
      light_[down][y][x] = dy / length;
    }
  }
}

void Firelight::fade_to_edges() {
  for (int i = 0; i < 3; ++i) {
    // The first rounds it. The second ends it softly for the eye, which sees about the square root of light.
    fade_towards_edges(light_[i], 0.5, tile_);
    fade_towards_edges(light_[i], 0.2, tile_);
  }
}

kernels::LightRow Firelight::row(int y) {
  for (int i = 0; i < channels; ++i) enlargers_[i].row(y, rows_of(light_[i]), rows_[i]);
  return {{rows_[red], rows_[green], rows_[blue]}, rows_[across], rows_[down]};
}

void fade_towards_edges(Plane<float>& plane, double margin, bool tile) {
  const auto [width, height] = plane.size();
  const double cells = margin * (tile ? height : std::min(width, height));
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      plane[y][x] *= away_from_ends(y, height, cells) * (tile ? 1 : away_from_ends(x, width, cells));
  }
}

}  // namespace brazier
