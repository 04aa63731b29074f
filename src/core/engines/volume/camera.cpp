#include "core/engines/volume/camera.h"

#include <algorithm>
#include <cmath>

#include "core/grid/plane.h"
#include "core/grid/portable_math.h"
#include "core/kernels/march.h"

namespace brazier::volume {
namespace {

Pair slant_of(const Domain& domain, double from) {
  // The tangent of its angle from the line of sight. Light from the front alone would leave no shadow to see.
  constexpr double obliqueness = 1.5;
  const double cells = obliqueness * domain.fineness / domain.fine_slices();
  return {cells * sine_of_turns(from), -cells * cosine_of_turns(from)};
}

/// In cells of the fine grid.
constexpr int strip_cells = 12;

constexpr double glow_radius = 0.2;
/// So that a white-hot core does not light all the smoke around it yellow.
constexpr float brightest_glow = 3;
constexpr kernels::Exposure exposure{.glow = 0.2F, .glare = 6};

/// In canvas heights.
double thickness_of_slice(const Domain& domain) { return 1 / (domain.cells_per_height[0] * domain.fine_slices()); }

/// Clear flames shine from their skin, and a fireball from its body.
kernels::Emission emission_of(const VolumeKeys& keys, const Domain& domain) {
  const double slice = thickness_of_slice(domain) * keys.brightness;
  const double skin = 120 * (1 - keys.billow) * (1 - keys.billow);
  return {.edge = 0.03F,
          .skin_width = 0.05F,
          .skin = static_cast<float>(skin * slice),
          .body = static_cast<float>(200 * keys.billow * keys.billow * slice),
          .cold = 0.15F,
          .opacity = static_cast<float>(skin * slice > 0 ? 0.5 / (skin * keys.brightness) : 0)};
}

/// A young fireball is all flame, with no soot yet to give it form. The light of all its depth would be one flat white,
/// so until the soot comes it hides its own inside, and each lobe shows against those behind. A smooth one, such as a
/// cartoon's, keeps its plain flash.
double first_veil(const VolumeKeys& keys, const Domain& domain) {
  const double grain = std::min(1.0, 2 * keys.detail);
  return keys.blasts() ? 48 * keys.billow * keys.billow * grain * grain * thickness_of_slice(domain) : 0;
}

kernels::Absorption absorption_of(const VolumeKeys& keys, const Domain& domain) {
  return {.edge = static_cast<float>((keys.blasts() ? 0.08 : 0.04) * keys.billow * keys.smoke_amount),
          .density = static_cast<float>(mix(80.0, 170.0, keys.billow) * thickness_of_slice(domain)),
          .embers = static_cast<float>(1.5 * keys.billow * keys.brightness)};
}

/// Shrinks a strip of rays by `samples`, and turns its columns into the field's.
void write_strip(const Plane<float>& rays, Columns strip, int samples, Plane<float>& field) {
  const float share = 1 / static_cast<float>(samples * samples);
  for (int y = 0; y < field.height(); ++y) {
    if (samples == 1) {
      for (int x = strip.begin; x < strip.end; ++x) field[y][x] = rays[x][y];
      continue;
    }
    for (int x = strip.begin / samples; x < strip.end / samples; ++x) {
      float sum = 0;
      for (int i = 0; i < samples * samples; ++i) sum += rays[x * samples + i / samples][y * samples + i % samples];
      field[y][x] = std::min(1.0F, sum * share);
    }
  }
}

}  // namespace

Light::Light(const Domain& domain, double from, double density)
    : size_{domain.fine()}, wrap_{domain.tile}, slant_{slant_of(domain, from)}, density_{static_cast<float>(density)} {
  const auto spread = [&](int axis) { return std::max(offset(axis, 0), offset(axis, size_.z)); };
  shadow_ = Voxels{{size_.x + spread(0), size_.y + spread(1) + kernels::block_cells, 1}};
}

int Light::offset(int axis, int z) const {
  return static_cast<int>(std::lround(slant_[axis] * (slant_[axis] < 0 ? z - size_.z : z)));
}

void Light::shine(const SparseVoxels& smoke, SparseVoxels& lit) {
  std::fill_n(shadow_.column(0, 0), shadow_.slice().count, 0.0F);
  const Blocks all = kernels::blocks_up_to(size_.y);
  for (int z = 0; z < size_.z; ++z) {
    const int across = offset(0, z);
    const int down = offset(1, z);
    if (smoke.live_columns(z).empty()) continue;
    for (int x = 0; x < size_.x; ++x) {
      const Blocks blocks = kernels::grown(smoke.live_around(x, z, 2, wrap_)) & all;
      if (blocks == 0) continue;
      float* shadow = shadow_.column(wrap_ ? (x + across) % size_.x : x + across, 0) + down;
      kernels::cast_shadow(smoke.column(x, z), density_, blocks, shadow, lit.column(x, z));
      lit.live(x, z) |= blocks;
    }
  }
}

Camera::Camera(const VolumeKeys& keys, const Domain& domain, Size field)
    : domain_{domain},
      field_{field},
      samples_{(domain.shown(domain.fineness).height + field.height - 1) / field.height},
      size_{field.width * samples_, field.height * samples_},
      strip_width_{samples_ * std::max(1, strip_cells * field.width / domain.fine().x)},
      first_veil_{first_veil(keys, domain)},
      emission_{emission_of(keys, domain)},
      absorption_{absorption_of(keys, domain)},
      from_fine_{domain.fine(), domain.shown(domain.fineness).height, size_, domain.tile},
      from_air_{domain.air, domain.canvas_rows, size_, domain.tile},
      light_{size_.height, size_.width},
      alpha_{size_.height, size_.width},
      daylight_{size_.height, size_.width},
      blur_{domain.shown(1), glow_radius * domain.canvas_rows, domain.tile},
      coarse_light_{domain.shown(1)},
      glow_{{domain.air.x, domain.air.y, 1}} {
  if (keys.smoke_amount > 0) sun_.emplace(domain, keys.smoke_light / 360, absorption_.density);
  const Magnifier fine{from_fine_};
  scratch_.assign(Workers::jobs, {fine, Magnifier{from_air_}, fine, fine, {size_.height, 2 * strip_width_}});
}

void Camera::shoot(Flames& flames, const Air& air, double age, const Workers& workers, HeatMap& field) {
  constexpr double beats_until_soot = 0.36;
  emission_.veil = static_cast<float>(first_veil_ * (1 - smoothstep(age / beats_until_soot)));
  const auto strip = [&](int i) { return Columns{i * strip_width_, std::min(size_.width, (i + 1) * strip_width_)}; };
  const int strips = (size_.width + strip_width_ - 1) / strip_width_;
  if (sun_) sun_->shine(flames.smoke(), flames.spare());
  workers.each(strips, 1, [&](int job, int i) { march_strip(strip(i), flames, air, scratch_[job]); });
  field.values.resize(field_.width, field_.height);
  if (sun_) {
    spread_glow();
    field.smoke_alpha.resize(field_.width, field_.height);
    field.smoke_shade.resize(field_.width, field_.height);
  }
  workers.each(strips, 1, [&](int job, int i) { develop_strip(strip(i), scratch_[job], field); });
}

kernels::Rays Camera::rays_of(int x, Columns strip, Scratch& scratch) {
  const int row = 2 * (x - strip.begin);
  return {scratch.rays[row], scratch.rays[row + 1], light_[x], alpha_[x], daylight_[x]};
}

Columns Camera::rays_through(Blocks blocks) const {
  if (blocks == 0) return {};
  const Columns cells = kernels::cells_of(blocks);
  const int rows = domain_.canvas_rows * domain_.fineness;
  // The spline reaches one cell further.
  const int top = std::max(0, cells.begin - 1) * size_.height / rows;
  return {top / kernels::block_cells * kernels::block_cells,
          (std::min(size_.height, (cells.end + 1) * size_.height / rows + 1) + kernels::block_cells - 1) /
              kernels::block_cells * kernels::block_cells};
}

void Camera::march_strip(Columns strip, Flames& flames, const Air& air, Scratch& scratch) {
  for (int x = strip.begin; x < strip.end; ++x) {
    const kernels::Rays rays = rays_of(x, strip, scratch);
    const int count = rays_through(~Blocks{0}).end;
    for (float* row : {rays.flame, rays.light, rays.alpha, rays.daylight}) std::fill_n(row, count, 0.0F);
    std::fill_n(rays.clearness, count, 1.0F);
  }
  const int leftmost = from_fine_.across[strip.begin].middle - 1;
  const int rightmost = from_fine_.across[strip.end - 1].middle + 1;
  for (int z = 0; z < domain_.fine().z; ++z) {
    const Columns live = flames.flame().live_columns(z) | flames.flame().live_columns(std::max(0, z - 1)) |
                         flames.smoke().live_columns(z);
    if (live.empty() || (!domain_.tile && (live.begin > rightmost || live.end <= leftmost))) continue;
    scratch.flame.look_at(flames.flame(), z);
    scratch.warmth.look_at(air.heat, SplineTaps{z, static_cast<double>(domain_.fine_slices())});
    scratch.smoke.look_at(flames.smoke(), z);
    scratch.daylight.look_at(flames.spare(), z);
    int middle = -1;
    Columns burning;
    Columns smoky;
    for (int x = strip.begin; x < strip.end; ++x) {
      if (middle != from_fine_.across[x].middle) {
        middle = from_fine_.across[x].middle;
        // A ray that has just left the flame still has the way out of it to add up.
        burning = rays_through(flames.flame().live_around(middle, z, 1, domain_.tile) |
                               flames.flame().live_around(middle, std::max(0, z - 1), 1, domain_.tile));
        smoky = rays_through(flames.smoke().live_around(middle, z, 1, domain_.tile));
      }
      if (!burning.empty()) {
        kernels::march_flame(emission_, scratch.flame.column(x, burning), scratch.warmth.column(x, burning), burning,
                             rays_of(x, strip, scratch));
      }
      if (!smoky.empty()) {
        const kernels::SmokeColumn column{
            scratch.smoke.column(x, smoky), scratch.daylight.column(x, smoky),
            absorption_.embers > 0 ? scratch.warmth.column(x, smoky) : kernels::Between{}};
        kernels::march_smoke(absorption_, column, smoky, rays_of(x, strip, scratch));
      }
    }
  }
}

void Camera::spread_glow() {
  constexpr int taps = 4;
  const auto [width, height] = coarse_light_.size();
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < height; ++y) {
      float sum = 0;
      for (int i = 0; i < taps * taps; ++i) {
        sum += light_[(taps * x + i / taps) * size_.width / (taps * width)]
                     [(taps * y + i % taps) * size_.height / (taps * height)];
      }
      coarse_light_[y][x] = std::min(sum / (taps * taps), brightest_glow);
    }
  }
  blur_.apply(coarse_light_, coarse_light_);
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < domain_.air.y; ++y) glow_.column(x, 0)[y] = coarse_light_[std::min(y, height - 1)][x];
  }
}

void Camera::develop_strip(Columns strip, Scratch& scratch, HeatMap& field) {
  const Columns all = rays_through(~Blocks{0});
  scratch.warmth.look_at(glow_, 0);
  for (int x = strip.begin; x < strip.end; ++x)
    kernels::develop(exposure, scratch.warmth.column(x, all), all, rays_of(x, strip, scratch));
  write_strip(light_, strip, samples_, field.values);
  if (!sun_) return;
  write_strip(alpha_, strip, samples_, field.smoke_alpha);
  write_strip(daylight_, strip, samples_, field.smoke_shade);
}

}  // namespace brazier::volume
