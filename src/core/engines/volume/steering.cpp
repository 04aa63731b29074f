#include "core/engines/volume/steering.h"

#include <algorithm>
#include <cmath>

#include "core/engines/volume/source.h"
#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"
#include "core/kernels/carry.h"

namespace brazier::volume {
namespace {

/// In the air's cells: how far from a solid the air is turned along it.
constexpr int skin_of_solids = 3;

}  // namespace

void Swirl::begin_step(const Conditions& now) {
  // In canvas heights.
  constexpr double smallest_core = 0.19;
  constexpr double widest_core = 0.45;
  // With more, the two shears below would tear the fire.
  constexpr double most_angle = 0.6;
  is_still_ = now.swirl == 0;
  if (is_still_) return;
  const Extent size = domain_.air;
  const Pair cells = domain_.cells_per_height;
  const double core = std::clamp(1.4 * now.hub.radius, smallest_core, widest_core);
  const double full_angle = std::clamp(2 * pi * now.swirl * now.seconds, -most_angle, most_angle);
  for (Plane<float>& plane : velocity_) plane.resize(size.y, size.x);
  for (int x = 0; x < size.x; ++x) {
    const double right = (x + 0.5 - now.hub.centre[0]) / cells[0];
    // Edges that join must move alike.
    const double joined = domain_.tile ? smoothstep(std::min(x, size.x - 1 - x) / (smallest_core * cells[0])) : 1;
    for (int y = 0; y < size.y; ++y) {
      const double down = (y + 0.5 - now.hub.centre[1]) / cells[1];
      const double far = (right * right + down * down) / (core * core);
      const double angle = joined * full_angle / std::sqrt(std::sqrt(1 + far * far * far * far));
      // The advector shears across and then down. These two shears make a true turn, where the plain ones would
      // squeeze a ring into an oval.
      const double sine = angle * (1 - angle * angle / 6);
      const double cosine = std::sqrt(1 - sine * sine);
      velocity_[0][x][y] = static_cast<float>((right * (cosine - 1) - down * sine) / cosine * cells[0] / now.beats);
      velocity_[1][x][y] = static_cast<float>((right * sine + down * (1 - cosine)) * cells[1] / now.beats);
    }
  }
}

const AirVelocity& Swirl::added_to(const AirVelocity& own) {
  if (is_still_) return own;
  const Extent size = domain_.air;
  if (!sum_) sum_ = AirVelocity{SparseVoxels{size}, SparseVoxels{size}, SparseVoxels{size}};
  const Blocks all = kernels::blocks_up_to(size.y);
  for (std::size_t axis = 0; axis < own.size(); ++axis) {
    const float share = axis < velocity_.size() ? 1 : 0;
    for (int z = 0; z < size.z; ++z) {
      for (int x = 0; x < size.x; ++x) {
        const float* column = own[axis].column(x, z);
        kernels::blend({{column, velocity_[axis % 2][x], column}, {1, share, 0}}, all, (*sum_)[axis].column(x, z));
      }
    }
  }
  return *sum_;
}

void Obstacles::set(const Solids& solids) {
  if (cover_.width() == 0) {
    cover_.resize(domain_.air.x, domain_.air.y);
    nearness_ = cover_;
    blur_ = Blur{cover_.size(), skin_of_solids, domain_.tile};
    cells_.reserve(area(cover_.size()));
    openness_.resize(domain_.fine().y, domain_.fine().x);
  }
  const Box bounds = box_where(solids.cover.size(), [&](int x, int y) { return solids.cover[y][x] > 0; });
  set_openness(solids.cover, bounds);
  set_cells(solids, bounds);
}

void Obstacles::set_openness(const Plane<float>& cover, const Box& bounds) {
  const Size shown = domain_.shown(domain_.fineness);
  const auto fine = [&](int cell) { return cell * domain_.fineness / RoundedFuel::times; };
  fine_columns_ = {fine(bounds.left), std::min(shown.width, fine(bounds.right) + static_cast<int>(!bounds.empty()))};
  // A solid on the bottom edge goes on below it.
  const int bottom = bounds.bottom == cover.height() ? openness_.width() : fine(bounds.bottom) + 1;
  for (int x = fine_columns_.begin; x < fine_columns_.end; ++x) {
    std::fill_n(openness_[x], openness_.width(), 1.0F);
    for (int y = fine(bounds.top); y < bottom; ++y)
      openness_[x][y] = 1 - std::min(1.0F, value_at_cell(cover, x, y, shown));
  }
}

void Obstacles::set_cells(const Solids& solids, const Box& bounds) {
  constexpr int times = RoundedFuel::times;
  const Extent size = domain_.air;
  cells_.clear();
  cover_.fill(0);
  if (bounds.empty()) return;
  for (int y = 0; y < size.y * times; ++y) {
    const float* row = solids.cover[std::min(y, solids.cover.height() - 1)];
    // Doubled, so that a wall of half a cell still stops the air.
    for (int x = bounds.left; x < bounds.right; ++x) {
      float& cell = cover_[y / times][x / times];
      cell = std::min(1.0F, cell + 2 * row[x] / (times * times));
    }
  }
  blur_.apply(cover_, nearness_);
  const auto near = [&](int x, int y) { return nearness_[std::clamp(y, 0, size.y - 1)][std::clamp(x, 0, size.x - 1)]; };
  for (int x = 0; x < size.x; ++x) {
    for (int y = 0; y < size.y; ++y) {
      if (nearness_[y][x] < 0.01F) continue;
      Cell cell{x, y, cover_[y][x], {}, {near(x - 1, y) - near(x + 1, y), near(x, y - 1) - near(x, y + 1)}};
      const float slope = std::sqrt(cell.outwards[0] * cell.outwards[0] + cell.outwards[1] * cell.outwards[1]);
      for (float& part : cell.outwards) part /= std::max(slope, 0.3F);
      for (int axis = 0; axis < 2 && solids.velocity.x.width() > 0; ++axis) {
        // Air beside a solid takes the speed of the part that is nearest.
        const double inwards = 2 * (1 - cell.cover);
        const float speed =
            value_at_cell(axis == 0 ? solids.velocity.x : solids.velocity.y, x - inwards * cell.outwards[0],
                          y - inwards * cell.outwards[1], domain_.shown(1));
        cell.velocity[axis] = speed * static_cast<float>(domain_.cells_per_height[axis]);
      }
      cells_.push_back(cell);
    }
  }
}

void Obstacles::hold(const Conditions& now, const Swirl& swirl, int z, AirVelocity& velocity,
                     SparseVoxels& heat) const {
  const float seconds_a_beat = static_cast<float>(now.seconds) / now.beats;
  const float limit = now.confinement.limit;
  for (const Cell& cell : cells_) {
    // How the air moves as the solid sees it.
    std::array<float, 2> past{};
    for (int axis = 0; axis < 2; ++axis) {
      const float* turning = swirl.column(axis, cell.x);
      past[axis] = velocity[axis].column(cell.x, z)[cell.y] + now.breeze[axis] +
                   (turning != nullptr ? turning[cell.y] : 0) -
                   std::clamp(cell.velocity[axis] * seconds_a_beat, -limit, limit);
    }
    const float closing = std::min(0.0F, past[0] * cell.outwards[0] + past[1] * cell.outwards[1]);
    // What it loses head on, it gains along the surface, the way that it was already leaning. It would otherwise leave
    // by the front and the back of the box, where it is not seen.
    const std::array along{-cell.outwards[1], cell.outwards[0]};
    const float sliding = past[0] * along[0] + past[1] * along[1];
    const float turned = -closing * 0.6F * sliding / (std::abs(sliding) - 0.2F * closing + 1e-3F);
    for (int axis = 0; axis < 2; ++axis)
      velocity[axis].column(cell.x, z)[cell.y] -=
          mix(closing * cell.outwards[axis] - turned * along[axis], past[axis], cell.cover);
    velocity[2].column(cell.x, z)[cell.y] *= (1 - cell.cover) * (1 - std::max(std::abs(along[0]), std::abs(along[1])));
    if (cell.cover == 1) heat.column(cell.x, z)[cell.y] = 0;
  }
}

double Obstacles::free_share(Pair start, Pair way) const {
  if (cells_.empty()) return 1;
  const int steps = 1 + static_cast<int>(std::max(std::abs(way[0]), std::abs(way[1])));
  bool was_free = false;
  for (int i = 0; i <= steps; ++i) {
    const double share = static_cast<double>(i) / steps;
    const int x = std::clamp(static_cast<int>(start[0] + share * way[0]), 0, cover_.width() - 1);
    const int y = std::clamp(static_cast<int>(start[1] + share * way[1]), 0, cover_.height() - 1);
    // What starts within a solid may leave it.
    if (cover_[y][x] >= 0.5F && was_free) return static_cast<double>(i - 1) / steps;
    was_free = cover_[y][x] < 0.5F;
  }
  return 1;
}

/// Hill's spherical vortex (1894), flattened. It is the one ring that keeps all its air, which is why a cap holds
/// together. Only its inside is imposed, and the pressure finds the flow around it.
void roll(const Ring& ring, int z, AirVelocity& velocity) {
  constexpr float outermost = 1.5F;
  const Extent size = velocity[0].size();
  const float away = (static_cast<float>(2 * z + 1 - size.z) / 2) / ring.radius;
  if (ring.grip == 0 || away * away >= outermost) return;
  for (int x = 0; x < size.x; ++x) {
    const float right = (static_cast<float>(x) + 0.5F - ring.centre[0]) / ring.radius;
    const float wide = right * right + away * away;
    if (wide >= outermost) continue;
    for (int y = 0; y < size.y; ++y) {
      const float up = (ring.centre[1] - static_cast<float>(y) - 0.5F) / ring.half_height;
      const float grip = ring.grip * smoothstep(2 * (outermost - wide - up * up));
      const float outwards = ring.radius * (ring.spin * up + ring.growth);
      const float upwards = ring.climb + ring.half_height * (ring.spin * (1 - 2 * wide - up * up) + ring.growth * up);
      const std::array wanted{outwards * right, -upwards, outwards * away};
      for (std::size_t axis = 0; axis < wanted.size(); ++axis) {
        float& cell = velocity[axis].column(x, z)[y];
        cell = mix(cell, wanted[axis], grip);
      }
    }
  }
}

}  // namespace brazier::volume
