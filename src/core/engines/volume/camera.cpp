#include "core/engines/volume/camera.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "core/grid/plane.h"
#include "core/kernels/march.h"

namespace brazier::volume {
namespace {

/// In cells of the fine grid.
constexpr int strip_cells = 8;
/// As many rays as a set of blocks can name.
constexpr int tile_rays = kernels::most_column_cells;

constexpr double glow_radius = 0.2;
/// So that a white-hot core does not light all the smoke around it yellow.
constexpr float brightest_glow = 3;
/// In canvas heights.
constexpr double relief_radius = 0.035;
/// A ray that shows less than this of what lies further on goes no further.
constexpr float least_seen = 0.003F;

/// Shrinks some rays by `samples`, and turns their columns into the field's.
void write_rays(const Plane<float>& rays, Columns strip, Columns rows, int samples, float scale, Plane<float>& field) {
  const float share = scale / static_cast<float>(samples * samples);
  for (int y = rows.begin / samples; y < std::min(field.height(), (rows.end + samples - 1) / samples); ++y) {
    if (samples == 1) {
      for (int x = strip.begin; x < strip.end; ++x) field[y][x] = scale * rays[x][y];
      continue;
    }
    for (int x = strip.begin / samples; x < strip.end / samples; ++x) {
      float sum = 0;
      for (int i = 0; i < samples; ++i) {
        for (int j = 0; j < samples; ++j) sum += rays[x * samples + i][y * samples + j];
      }
      field[y][x] = std::min(1.0F, sum * share);
    }
  }
}

}  // namespace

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
      warmth_{{domain.air.x, domain.air.y, domain.fine().z}},
      surroundings_{{domain.air.x, domain.air.y, 2}} {
  if (keys.smoke_amount > 0) sun_.emplace(domain, keys.smoke_light / 360);
  if (domain.is_solid) depth_.resize(size_.height, size_.width);
  clearness_.fill(1);
  const Magnifier fine{from_fine_, strip_width_};
  scratch_.assign(
      Workers::jobs,
      {fine, Magnifier{from_air_, strip_width_}, fine, {std::min(size_.height, tile_rays), 4 * strip_width_}});
  for (int left = 0; left < size_.width; left += strip_width_) {
    std::vector<Tile>& strip = strips_.emplace_back();
    for (int top = 0; top < size_.height; top += tile_rays)
      strip.push_back({{left, std::min(size_.width, left + strip_width_)}, top});
  }
  const int rows = domain.shown(domain.fineness).height;
  for (int top = 0; top < domain.fine().y; top += kernels::block_cells) {
    // The spline reaches one cell further.
    rays_of_block_.push_back({std::max(0, top - 1) * size_.height / rows,
                              std::min(size_.height, (top + kernels::block_cells + 1) * size_.height / rows + 1)});
  }
}

void Camera::shoot(Flames& flames, const Voxels& warmth, const Optics& optics, const Workers& workers, HeatMap& field) {
  optics_ = optics;
  // Smoothing costs a little detail, and ripples are seen only once a cell is larger than a pixel, or on a
  // calm flame.
  const float enlargement =
      static_cast<float>(field_.height) / static_cast<float>(domain_.shown(domain_.fineness).height);
  optics_.emission.smoothing = std::clamp(enlargement - 1.2F, optics.emission.smoothing, 1.0F);
  if (sun_) sun_->shine(flames.smoke(), optics.shadowing, flames.spare());
  workers.each_slice(domain_.fine().z, [&](int /*job*/, int z) {
    // A skin is lit a slice late.
    const SplineTaps depth{domain_.is_solid ? z : std::max(0, z - 1), static_cast<double>(domain_.fine_slices())};
    blend_slices(warmth, depth, warmth_, z);
  });
  const auto strips = static_cast<int>(strips_.size());
  workers.each(strips, 1, [&](int job, int i) {
    for (Tile& tile : strips_[i]) march(tile, flames, scratch_[job]);
  });
  for (Plane<float>* plane : {&field.values, &field.smoke_alpha, &field.smoke_shade}) {
    if (!sun_ && plane != &field.values) continue;
    plane->resize(field_.width, field_.height);
    plane->fill(0);
  }
  if (sun_) spread_glow();
  if (domain_.is_solid) spread_depth();
  workers.each(strips, 1, [&](int job, int i) { develop(strips_[i], scratch_[job], field); });
}

kernels::Rays Camera::rays_of(const Tile& tile, int x, int z, Scratch& scratch) {
  const auto flame = [&](int i) { return scratch.flames[4 * (x - tile.columns.begin) + ((z + i) & 3)]; };
  const auto of = [&](Plane<float>& plane) { return plane[x] + tile.top; };
  return {{flame(0), flame(1), flame(2), flame(3)}, of(clearness_),       of(light_), of(alpha_), of(daylight_),
          domain_.is_solid ? of(depth_) : nullptr,  static_cast<float>(z)};
}

Blocks Camera::rays_through(const Tile& tile, const SparseVoxels& voxels, int z) const {
  const Columns sources = from_fine_.sources_of(tile.columns);
  const Columns filled = voxels.live_columns(z);
  if (!domain_.tile && (sources.end <= filled.begin || sources.begin >= filled.end)) return 0;
  Blocks live = 0;
  for (int x = sources.begin; x < sources.end; ++x) live |= voxels.live(from_fine_.inside(x), z);
  Blocks rays = 0;
  for (; live != 0; live &= live - 1) {
    const Columns some = rays_of_block_[std::countr_zero(live)];
    rays |= kernels::blocks_over({std::max(0, some.begin - tile.top), std::min(tile_rays, some.end - tile.top)});
  }
  return rays;
}

void Camera::forget(Tile& tile, Scratch& scratch) {
  const Columns used = kernels::cells_of(std::exchange(tile.used, 0));
  for (int x = tile.columns.begin; x < tile.columns.end; ++x) {
    const kernels::Rays rays = rays_of(tile, x, 0, scratch);
    for (float* row : {rays.light, rays.alpha, rays.daylight, rays.depth}) {
      if (row != nullptr) std::fill_n(row + used.begin, used.count(), 0.0F);
    }
    std::fill_n(rays.clearness + used.begin, used.count(), 1.0F);
  }
}

void Camera::march(Tile& tile, Flames& flames, Scratch& scratch) {
  forget(tile, scratch);
  // A ray that has left the flame still has the way out of it to add up, and then its past to forget.
  std::array<Blocks, 5> lately{};
  Blocks burnt = 0;
  // Those that can see more flame, and more smoke.
  Blocks clear = ~Blocks{0};
  Blocks thin = ~Blocks{0};
  for (int z = 0; z < domain_.fine().z; ++z) {
    lately[z % lately.size()] = rays_through(tile, flames.flame(), z);
    const Blocks burning = std::reduce(lately.begin(), lately.end(), Blocks{0}, std::bit_or{}) & clear;
    const Blocks smoky = sun_ ? rays_through(tile, flames.smoke(), z) & thin : 0;
    if ((burning | smoky) == 0) continue;
    burnt |= burning;
    tile.used |= burning | smoky;
    const Blocks warm = optics_.absorption.embers > 0 ? burning | smoky : burning;
    scratch.warmth.enlarge(warmth_, z, tile.columns, warm, tile.top);
    if (burning != 0) march_flame(tile, flames.flame(), z, burning, scratch);
    if (smoky != 0) march_smoke(tile, flames, z, smoky, scratch);
    if (!domain_.is_solid) continue;
    clear &= ~finished(tile, clearness_, 0, burning);
    thin &= ~finished(tile, alpha_, 1, smoky);
  }
  for (int row = 0; row < scratch.flames.height(); ++row) clear_blocks(scratch.flames[row], burnt);
}

void Camera::march_flame(const Tile& tile, const Voxels& flame, int z, Blocks blocks, Scratch& scratch) {
  scratch.matter.enlarge(flame, z, tile.columns, blocks, tile.top);
  for (int x = tile.columns.begin; x < tile.columns.end; ++x) {
    kernels::march_flame(optics_.emission, scratch.matter.column(x), scratch.warmth.column(x), blocks,
                         rays_of(tile, x, z, scratch));
  }
}

void Camera::march_smoke(const Tile& tile, Flames& flames, int z, Blocks blocks, Scratch& scratch) {
  scratch.matter.enlarge(flames.smoke(), z, tile.columns, blocks, tile.top);
  scratch.sunlit.enlarge(flames.spare(), z, tile.columns, blocks, tile.top);
  for (int x = tile.columns.begin; x < tile.columns.end; ++x) {
    kernels::march_smoke(optics_.absorption,
                         {scratch.matter.column(x), scratch.sunlit.column(x), scratch.warmth.column(x)}, blocks,
                         rays_of(tile, x, z, scratch));
  }
}

Blocks Camera::finished(const Tile& tile, const Plane<float>& rays, float end, Blocks blocks) {
  for (int x = tile.columns.begin; x < tile.columns.end && blocks != 0; ++x)
    blocks &= ~kernels::unfinished(rays[x] + tile.top, end, least_seen, blocks);
  return blocks;
}

void Camera::gather(const Plane<float>& rays, Plane<float>& cells) const {
  constexpr int taps = 4;
  const auto [width, height] = cells.size();
  std::array<int, kernels::most_column_cells> rows{};
  for (int y = 0; y < taps * height; ++y) rows[y] = y * size_.height / (taps * height);
  cells.fill(0);
  for (int x = 0; x < taps * width; ++x) {
    const float* column = rays[x * size_.width / (taps * width)];
    for (int y = 0; y < height; ++y) {
      const int* at = &rows[taps * y];
      cells[y][x / taps] += ((column[at[0]] + column[at[1]]) + (column[at[2]] + column[at[3]])) / (taps * taps);
    }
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

void Camera::develop(const std::vector<Tile>& strip, Scratch& scratch, HeatMap& field) {
  Columns rows;
  for (const Tile& tile : strip) {
    if (tile.used == 0) continue;
    const auto [left, right] = tile.columns;
    scratch.warmth.enlarge(surroundings_, 1, tile.columns, tile.used, tile.top);
    for (int x = left; x < right && domain_.is_solid; ++x)
      kernels::emboss(optics_.relief, scratch.warmth.column(x), tile.used, rays_of(tile, x, 0, scratch));
    scratch.warmth.enlarge(surroundings_, 0, tile.columns, tile.used, tile.top);
    for (int x = left; x < right; ++x)
      kernels::develop(optics_.exposure, scratch.warmth.column(x), tile.used, rays_of(tile, x, 0, scratch));
    const Columns used = kernels::cells_of(tile.used);
    rows = rows | Columns{tile.top + used.begin, tile.top + used.end};
  }
  const Columns columns = strip.front().columns;
  write_rays(light_, columns, rows, samples_, optics_.light_left, field.values);
  if (!sun_) return;
  write_rays(alpha_, columns, rows, samples_, optics_.smoke_left, field.smoke_alpha);
  write_rays(daylight_, columns, rows, samples_, 1, field.smoke_shade);
}

}  // namespace brazier::volume
