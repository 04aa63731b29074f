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
/// In canvas heights.
constexpr double relief_radius = 0.035;
/// A ray that shows less than this of what lies further on goes no further.
constexpr float least_seen = 0.003F;

/// Shrinks a strip of rays by `samples`, and turns its columns into the field's.
void write_strip(const Plane<float>& rays, Columns strip, int samples, float scale, Plane<float>& field) {
  const float share = scale / static_cast<float>(samples * samples);
  for (int y = 0; y < field.height(); ++y) {
    if (samples == 1) {
      for (int x = strip.begin; x < strip.end; ++x) field[y][x] = scale * rays[x][y];
      continue;
    }
    for (int x = strip.begin / samples; x < strip.end / samples; ++x) {
      float sum = 0;
      for (int i = 0; i < samples * samples; ++i) sum += rays[x * samples + i / samples][y * samples + i % samples];
      field[y][x] = std::min(1.0F, sum * share);
    }
  }
}

/// A ray that has left the flame still has the way out of it to add up, and then its past to forget.
int first_remembered(int slice) { return std::max(0, slice - 4); }

}  // namespace

Light::Light(const Domain& domain, double from)
    : size_{domain.fine()}, wrap_{domain.tile}, slant_{slant_of(domain, from)} {
  const auto spread = [&](int axis) { return std::max(offset(axis, 0), offset(axis, size_.z)); };
  shadow_ = Voxels{{size_.x + spread(0), size_.y + spread(1) + kernels::block_cells, 1}};
}

int Light::offset(int axis, int z) const {
  return static_cast<int>(std::lround(slant_[axis] * (slant_[axis] < 0 ? z - size_.z : z)));
}

void Light::shine(const SparseVoxels& smoke, const kernels::Absorption& absorption, SparseVoxels& lit) {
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
      kernels::cast_shadow(smoke.column(x, z), absorption, blocks, shadow, lit.column(x, z));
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
      from_fine_{domain.fine(), domain.shown(domain.fineness).height, size_, domain.tile},
      from_air_{domain.air, domain.canvas_rows, size_, domain.tile},
      light_{size_.height, size_.width},
      alpha_{size_.height, size_.width},
      daylight_{size_.height, size_.width},
      clearness_{size_.height, size_.width},
      glow_blur_{domain.shown(1), glow_radius * domain.canvas_rows, domain.tile},
      depth_blur_{domain.shown(1), relief_radius * domain.canvas_rows, domain.tile},
      coarse_{Plane<float>{domain.shown(1)}, Plane<float>{domain.shown(1)}},
      surroundings_{{domain.air.x, domain.air.y, 2}} {
  if (keys.smoke_amount > 0) sun_.emplace(domain, keys.smoke_light / 360);
  if (domain.is_solid) depth_.resize(size_.height, size_.width);
  const Magnifier fine{from_fine_};
  scratch_.assign(Workers::jobs, {fine, Magnifier{from_air_}, fine, fine, {size_.height, 4 * strip_width_}});
}

void Camera::shoot(Flames& flames, const Voxels& warmth, const Optics& optics, const Workers& workers, HeatMap& field) {
  optics_ = optics;
  // Smoothing costs a little detail, and ripples are seen only once a cell is larger than a pixel, or on a
  // calm flame.
  const float enlargement =
      static_cast<float>(field_.height) / static_cast<float>(domain_.shown(domain_.fineness).height);
  optics_.emission.smoothing = std::clamp(enlargement - 1.2F, optics.emission.smoothing, 1.0F);
  const auto strip = [&](int i) { return Columns{i * strip_width_, std::min(size_.width, (i + 1) * strip_width_)}; };
  const int strips = (size_.width + strip_width_ - 1) / strip_width_;
  if (sun_) sun_->shine(flames.smoke(), optics.shadowing, flames.spare());
  workers.each(strips, 1, [&](int job, int i) { march_strip(strip(i), flames, warmth, scratch_[job]); });
  field.values.resize(field_.width, field_.height);
  if (sun_) {
    spread_glow();
    field.smoke_alpha.resize(field_.width, field_.height);
    field.smoke_shade.resize(field_.width, field_.height);
  }
  if (domain_.is_solid) spread_depth();
  workers.each(strips, 1, [&](int job, int i) { develop_strip(strip(i), scratch_[job], field); });
}

kernels::Rays Camera::rays_of(int x, int z, Columns strip, Scratch& scratch) {
  const auto flame = [&](int i) { return scratch.flames[4 * (x - strip.begin) + (z + i) % 4]; };
  return {{flame(0), flame(1), flame(2), flame(3)}, clearness_[x],        light_[x], alpha_[x], daylight_[x],
          domain_.is_solid ? depth_[x] : nullptr,   static_cast<float>(z)};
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

void Camera::march_strip(Columns strip, Flames& flames, const Voxels& warmth, Scratch& scratch) {
  clear_rays(strip, scratch);
  const int leftmost = from_fine_.across[strip.begin].middle - 1;
  const int rightmost = from_fine_.across[strip.end - 1].middle + 1;
  for (int z = 0; z < domain_.fine().z; ++z) {
    Columns live = flames.smoke().live_columns(z);
    for (int at = first_remembered(z); at <= z; ++at) live = live | flames.flame().live_columns(at);
    if (live.empty() || (!domain_.tile && (live.begin > rightmost || live.end <= leftmost))) continue;
    scratch.flame.look_at(flames.flame(), z);
    // A skin is lit a slice late.
    scratch.warmth.look_at(
        warmth, SplineTaps{domain_.is_solid ? z : std::max(0, z - 1), static_cast<double>(domain_.fine_slices())});
    scratch.smoke.look_at(flames.smoke(), z);
    scratch.daylight.look_at(flames.spare(), z);
    march_slice(strip, z, flames, scratch);
  }
}

void Camera::clear_rays(Columns strip, Scratch& scratch) {
  const int count = rays_through(~Blocks{0}).end;
  for (int x = strip.begin; x < strip.end; ++x) {
    const kernels::Rays rays = rays_of(x, 0, strip, scratch);
    for (float* row : {rays.flame[0], rays.flame[1], rays.flame[2], rays.flame[3], rays.light, rays.alpha,
                       rays.daylight, rays.depth}) {
      if (row != nullptr) std::fill_n(row, count, 0.0F);
    }
    std::fill_n(rays.clearness, count, 1.0F);
  }
}

void Camera::march_slice(Columns strip, int z, Flames& flames, Scratch& scratch) {
  int middle = -1;
  Columns burning;
  Columns smoky;
  for (int x = strip.begin; x < strip.end; ++x) {
    if (middle != from_fine_.across[x].middle) {
      middle = from_fine_.across[x].middle;
      Blocks blocks = 0;
      for (int at = first_remembered(z); at <= z; ++at)
        blocks |= flames.flame().live_around(middle, at, 1, domain_.tile);
      burning = rays_through(blocks);
      smoky = rays_through(flames.smoke().live_around(middle, z, 1, domain_.tile));
    }
    if (burning.empty() && smoky.empty()) continue;
    const kernels::Rays rays = rays_of(x, z, strip, scratch);
    const Columns flame = domain_.is_solid ? kernels::unfinished(rays.clearness, 0, least_seen, burning) : burning;
    if (!flame.empty())
      kernels::march_flame(optics_.emission, scratch.flame.column(x, flame), scratch.warmth.column(x, flame), flame,
                           rays);
    const Columns smoke = domain_.is_solid ? kernels::unfinished(rays.alpha, 1, least_seen, smoky) : smoky;
    if (smoke.empty()) continue;
    const kernels::SmokeColumn column{
        scratch.smoke.column(x, smoke), scratch.daylight.column(x, smoke),
        optics_.absorption.embers > 0 ? scratch.warmth.column(x, smoke) : kernels::Between{}};
    kernels::march_smoke(optics_.absorption, column, smoke, rays);
  }
}

void Camera::gather(const Plane<float>& rays, Plane<float>& cells) const {
  constexpr int taps = 4;
  const auto [width, height] = cells.size();
  std::array<int, kernels::most_column_cells> rows{};
  for (int y = 0; y < taps * height; ++y) rows[y] = y * size_.height / (taps * height);
  cells.fill(0);
  for (int x = 0; x < taps * width; ++x) {
    const float* column = rays[x * size_.width / (taps * width)];
    for (int y = 0; y < taps * height; ++y) cells[y / taps][x / taps] += column[rows[y]] / (taps * taps);
  }
}

void Camera::lay_in_slice(const Plane<float>& cells, int z) {
  for (int x = 0; x < cells.width(); ++x) {
    for (int y = 0; y < domain_.air.y; ++y) surroundings_.column(x, z)[y] = cells[std::min(y, cells.height() - 1)][x];
  }
}

void Camera::spread_glow() {
  Plane<float>& glow = coarse_[0];
  gather(light_, glow);
  for (int y = 0; y < glow.height(); ++y) {
    for (int x = 0; x < glow.width(); ++x) glow[y][x] = std::min(glow[y][x], brightest_glow);
  }
  glow_blur_.apply(glow, glow);
  lay_in_slice(glow, 0);
}

void Camera::spread_depth() {
  auto& [depth, cover] = coarse_;
  gather(depth_, depth);
  gather(clearness_, cover);
  for (int y = 0; y < cover.height(); ++y) {
    for (int x = 0; x < cover.width(); ++x) cover[y][x] = std::max(0.0F, 1 - cover[y][x]);
  }
  for (Plane<float>& plane : coarse_) depth_blur_.apply(plane, plane);
  // Where there is next to nothing, it lies halfway.
  constexpr float trace = 1e-3F;
  const float halfway = static_cast<float>(domain_.grid(domain_.fineness).z) / 2;
  for (int y = 0; y < cover.height(); ++y) {
    for (int x = 0; x < cover.width(); ++x) depth[y][x] = (depth[y][x] + trace * halfway) / (cover[y][x] + trace);
  }
  lay_in_slice(depth, 1);
}

void Camera::develop_strip(Columns strip, Scratch& scratch, HeatMap& field) {
  const Columns all = rays_through(~Blocks{0});
  scratch.warmth.look_at(surroundings_, 1);
  for (int x = strip.begin; x < strip.end && domain_.is_solid; ++x)
    kernels::emboss(optics_.relief, scratch.warmth.column(x, all), all, rays_of(x, 0, strip, scratch));
  scratch.warmth.look_at(surroundings_, 0);
  for (int x = strip.begin; x < strip.end; ++x)
    kernels::develop(optics_.exposure, scratch.warmth.column(x, all), all, rays_of(x, 0, strip, scratch));
  write_strip(light_, strip, samples_, optics_.light_left, field.values);
  if (!sun_) return;
  write_strip(alpha_, strip, samples_, optics_.smoke_left, field.smoke_alpha);
  write_strip(daylight_, strip, samples_, 1, field.smoke_shade);
}

}  // namespace brazier::volume
