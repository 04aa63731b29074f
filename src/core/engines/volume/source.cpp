#include "core/engines/volume/source.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/grid/portable_math.h"
#include "core/kernels/combust.h"

namespace brazier::volume {
namespace {

/// In the air's cells. Thinner fuel would hardly warm the air.
constexpr float thinnest = 1.5F;
/// Fuel thins out over this many cells towards its edges, where the patches then leave it ragged.
constexpr float softness = 4;
constexpr float sharpness_in_depth = 0.8F;
/// In the fuel's own cells. Without it, the flames of a drawn letter would stay hidden behind it.
constexpr int overhang = 6;

/// Each step lays a lump this many times along its way, so that a fast one leaves a jet and not a row of beads.
constexpr int balls_per_step = 6;
constexpr int lobes = 40;
constexpr int jets = 18;
constexpr double flight_beats = 0.2;

constexpr NoiseTile::Shape patches_of_flames{.spacing = {2.4, 3.5}, .roughness = 0.6};
constexpr NoiseTile::Shape patches_of_blast{.spacing = {2, 2}, .roughness = 0.8};

}  // namespace

RoundedFuel::RoundedFuel(const Domain& domain, double depth)
    : thickest_{std::max(thinnest, static_cast<float>(depth / 2 * domain.cells_per_height[0]))},
      amount_{domain.shown(times)},
      thickness_{domain.shown(times)} {}

void RoundedFuel::set(const Plane<float>& fuel) {
  assert(fuel.size() == amount_.size());
  outline_ = box_where(fuel.size(), [&](int x, int y) { return fuel[y][x] > 0; });
  bounds_ = outline_.empty() ? Box{}
                             : Box{outline_.left - overhang, outline_.top - overhang, outline_.right + overhang,
                                   outline_.bottom + overhang}
                                   .within(Box::whole(fuel.size()));
  grow(fuel);
  thickness_.fill(0);
  for (int y = bounds_.top; y < bounds_.bottom; ++y) round_row(y);
  for (int y = bounds_.top; y < bounds_.bottom; ++y) soften(amount_[y], 1, amount_.width());
  for (int x = bounds_.left; x < bounds_.right; ++x) soften(amount_[0] + x, amount_.stride(), amount_.height());
}

/// By a cross, which leaves round fuel rounder than a square would.
void RoundedFuel::grow(const Plane<float>& fuel) {
  amount_.fill(0);
  for (int y = outline_.top; y < outline_.bottom; ++y) {
    for (int x = bounds_.left; x < bounds_.right; ++x) {
      const float* widest =
          std::max_element(fuel[y] + std::max(0, x - overhang), fuel[y] + std::min(fuel.width(), x + overhang + 1));
      amount_[y][x] = std::max(amount_[y][x], *widest);
    }
    for (int row = std::max(0, y - overhang); row < std::min(fuel.height(), y + overhang + 1); ++row) {
      for (int x = outline_.left; x < outline_.right; ++x) amount_[row][x] = std::max(amount_[row][x], fuel[y][x]);
    }
  }
}

void RoundedFuel::soften(float* cells, std::ptrdiff_t stride, int count) const {
  for (int begin = 0; begin < count; ++begin) {
    int end = begin;
    while (end < count && cells[end * stride] > 0) ++end;
    const float ramp = std::min(softness * times, static_cast<float>(end - begin) / 2);
    for (int i = begin; i < end; ++i) {
      const int inside = std::min(begin == 0 ? count : i - begin, end == count ? count : end - 1 - i);
      const float share = std::min(1.0F, (static_cast<float>(inside) + 1) / ramp);
      cells[i * stride] *= share * (2 - share);
    }
    begin = end;
  }
}

void RoundedFuel::round_row(int y) {
  const int width = amount_.width();
  const float* row = amount_[y];
  for (int begin = bounds_.left; begin < bounds_.right; ++begin) {
    int end = begin;
    while (end < width && row[end] > 0) ++end;
    // Fuel that meets an edge of the canvas goes on beyond it.
    const auto left = static_cast<float>(begin == 0 ? -width : begin);
    const auto right = static_cast<float>(end == width ? 2 * width : end);
    for (int x = begin; x < end; ++x) {
      const float middle = static_cast<float>(x) + 0.5F;
      thickness_[y][x] = std::clamp(std::sqrt((middle - left) * (right - middle)) / times, thinnest, thickest_);
    }
    begin = end;
  }
}

FuelBed::FuelBed(const Domain& domain, int times)
    : times_{times},
      slices_{domain.slices_for(times)},
      size_{domain.grid(times)},
      amount_{size_.y, size_.x},
      thickness_{size_.y, size_.x},
      blocks_(size_.x) {}

/// The fuel in the cell `x`, `y` of the grid. A grid that is finer than the fuel reads between its cells, whose steps
/// would otherwise show as lines in the foot of the flames.
FuelBed::Sample FuelBed::sample(const RoundedFuel& fuel, int x, int y) const {
  const int last_row = fuel.amount().height() - 1;
  if (times_ > RoundedFuel::times) {
    const auto place = [&](int cell, int last) {
      const float in_fuel = (static_cast<float>(cell) + 0.5F) * RoundedFuel::times / static_cast<float>(times_) - 0.5F;
      return std::clamp(in_fuel, 0.0F, static_cast<float>(last));
    };
    const float across = place(x, fuel.amount().width() - 1);
    const float down = place(y, last_row);
    const int left = static_cast<int>(across);
    const int top = static_cast<int>(down);
    const auto read = [&](const Plane<float>& plane) {
      const auto row = [&](int at) {
        return mix(plane[at][left], plane[at][left + 1], across - static_cast<float>(left));
      };
      return mix(row(top), row(std::min(top + 1, last_row)), down - static_cast<float>(top));
    };
    return {read(fuel.amount()), read(fuel.thickness())};
  }
  const Columns across = covered_by(x);
  const Columns down = covered_by(y);
  Sample sum;
  for (int row = down.begin; row < down.end; ++row) {
    for (int column = across.begin; column < across.end; ++column) {
      sum.amount += fuel.amount()[std::min(row, last_row)][column];
      sum.thickness = std::max(sum.thickness, fuel.thickness()[std::min(row, last_row)][column]);
    }
  }
  return {sum.amount / static_cast<float>(across.count() * down.count()), sum.thickness};
}

Columns FuelBed::covered_by(int cell) const {
  return {cell * RoundedFuel::times / times_, ((cell + 1) * RoundedFuel::times + times_ - 1) / times_};
}

void FuelBed::set(const RoundedFuel& fuel) {
  const Box bounds = fuel.bounds();
  const int last_row = fuel.amount().height() - 1;
  const int top = bounds.top * times_ / RoundedFuel::times;
  const int bottom =
      bounds.bottom > last_row ? size_.y : std::min(size_.y, bounds.bottom * times_ / RoundedFuel::times + 1);
  thickest_ = 0;
  for (int x = 0; x < size_.x; ++x) {
    const Columns old = kernels::cells_of(blocks_[x]);
    std::fill(amount_[x] + old.begin, amount_[x] + old.end, 0.0F);
    blocks_[x] = 0;
    const Columns across = covered_by(x);
    if (across.end <= bounds.left || across.begin >= bounds.right) continue;
    for (int y = top; y < bottom; ++y) {
      const auto [amount, thickness] = sample(fuel, x, y);
      amount_[x][y] = amount;
      thickness_[x][y] = thickness;
      thickest_ = std::max(thickest_, thickness);
      if (amount > 0) blocks_[x] |= kernels::blocks_over({y, y + 1});
    }
  }
}

void FuelBed::lay(int z, SparseVoxels& slice) const {
  slice.clear();
  const float depth = std::abs(static_cast<float>(2 * z + 1 - size_.z)) / static_cast<float>(2 * slices_);
  for (int x = 0; x < size_.x && depth < thickest_; ++x) {
    if (blocks_[x] == 0) continue;
    slice.live(x, 0) =
        kernels::lay_fuel({amount_[x], thickness_[x], depth, sharpness_in_depth}, blocks_[x], slice.column(x, 0));
  }
}

Blast::Blast(const VolumeKeys& keys, const Domain& domain, Hash seed) : domain_{domain}, seed_{seed} {
  constexpr double golden_turn = 0.3819660112501051;
  const double reach = keys.blast * domain.cells_per_height[0];
  for (int i = 0; i < lobes + jets; ++i) {
    const auto draw = [&](int which) { return uniform(hash(seed, i, which)); };
    const bool is_jet = i >= lobes;
    // Sizes follow a power law, and the smaller a lump, the further it flies.
    const double size = power(1 + i / 3.0, -0.45);
    const double distance = reach * (is_jet ? 1.25 : mix(1.1, 0.75, size)) * mix(0.5, 1.0, draw(2));
    // A jittered Fibonacci spiral about the line of sight, so that no side of the outline is left bare.
    const double turn = golden_turn * i + 0.12 * draw(1) + uniform(seed);
    const double away = 0.8 * (2 * draw(0) - 1);
    const double sideways = distance * std::sqrt(1 - away * away);
    lumps_.push_back({.flight = {sideways * sine_of_turns(turn), sideways * cosine_of_turns(turn), distance * away},
                      .radius = reach * (is_jet ? 0.1 : 0.2 * size),
                      .growth = is_jet ? 0.1 : mix(0.4, 2.0, std::min(1.0, 2.5 * size * size)),
                      .richness = mix(0.6, 1.2, draw(3))});
  }
  balls_.reserve(lumps_.size() * balls_per_step);
}

void Blast::set(const RoundedFuel& fuel) {
  constexpr int tries = 64;
  constexpr double times = RoundedFuel::times;
  const Box bounds = fuel.bounds();
  centre_ = {(bounds.left + bounds.right) / (2 * times), (bounds.top + bounds.bottom) / (2 * times),
             domain_.air.z / 2.0};
  for (std::size_t i = 0; i < lumps_.size(); ++i) {
    Lump& lump = lumps_[i];
    lump.fuel = 0;
    for (int attempt = 0; attempt < tries && lump.fuel < 0.9 && !bounds.empty(); ++attempt) {
      const int x = bounds.left + static_cast<int>(below(hash(seed_, i, attempt, 0), bounds.size().width));
      const int y = bounds.top + static_cast<int>(below(hash(seed_, i, attempt, 1), bounds.size().height));
      if (fuel.amount()[y][x] <= lump.fuel) continue;
      lump.fuel = fuel.amount()[y][x];
      lump.start = {(x + 0.5) / times, (y + 0.5) / times, centre_[2]};
    }
  }
}

void Blast::move_to(double age, double beats) {
  // Air slips past the lumps, and takes on only this share of their speed.
  constexpr double push = 0.5;
  const auto gone_at = [](double t) { return 1 - (1 - t) * (1 - t) * (1 - t); };
  balls_.clear();
  spreading_ = 0;
  if (age <= 0 || age >= flight_beats) return;
  const double now = age / flight_beats;
  spreading_ = push * 3 * (1 - now) * (1 - now) / flight_beats / std::max(gone_at(now), 0.4);
  for (int i = 0; i < balls_per_step; ++i) {
    const double t = std::max(0.0, (age - beats * i / balls_per_step) / flight_beats);
    const double gone = gone_at(t);
    for (const Lump& lump : lumps_) {
      Ball ball{lump.start, lump.radius * mix(1.0, lump.growth, gone * gone),
                lump.fuel * mix(1.0, lump.richness, gone)};
      for (std::size_t axis = 0; axis < 3; ++axis) ball.centre[axis] += lump.flight[axis] * gone;
      balls_.push_back(ball);
    }
  }
}

void Blast::lay(int z, int times, SparseVoxels& slice) const {
  const Extent size = slice.size();
  for (const Ball& ball : balls_) {
    const double radius = ball.radius * times;
    const double across = ball.centre[0] * times - 0.5;
    const double down = ball.centre[1] * times - 0.5;
    const double away = ((z + 0.5) / domain_.slices_for(times) - ball.centre[2]) * times;
    if (std::abs(away) >= radius) continue;
    for (auto x = static_cast<int>(std::ceil(across - radius)); x < across + radius; ++x) {
      const double chord = radius * radius - away * away - (x - across) * (x - across);
      if (chord <= 0 || (!domain_.tile && (x < 0 || x >= size.x))) continue;
      const Columns cells{std::max(0, static_cast<int>(std::ceil(down - std::sqrt(chord)))),
                          std::min(size.y, static_cast<int>(std::ceil(down + std::sqrt(chord))))};
      float* column = slice.column(wrapped(x, size.x), 0);
      const double hardness = 1.2 / (radius * radius);
      for (int y = cells.begin; y < cells.end; ++y) {
        const double inside = std::min(1.0, (chord - (y - down) * (y - down)) * hardness);
        column[y] = std::max(column[y], static_cast<float>(ball.fuel * inside));
      }
      slice.live(wrapped(x, size.x), 0) |= kernels::blocks_over(cells);
    }
  }
}

Source::Source(const VolumeKeys& keys, const Domain& domain, int times, Hash seed)
    : times_{times},
      bed_{domain, times},
      noise_{domain, times, keys.blasts() ? patches_of_blast : patches_of_flames, hash(seed, 0)} {
  if (keys.blasts()) blast_.emplace(keys, domain, hash(seed, 1));
}

void Source::set(const RoundedFuel& fuel) {
  bed_.set(fuel);
  if (blast_) blast_->set(fuel);
}

void Source::begin_step(const Conditions& now) {
  if (blast_) blast_->move_to(now.age, now.beats);
}

void Source::lay(int z, const Conditions& now, SparseVoxels& slice) const {
  assert(slice.size().z == 1);
  if (!now.has_fuel) return slice.clear();
  bed_.lay(z, slice);
  if (blast_) blast_->lay(z, times_, slice);
  const NoiseTile::View noise = noise_.view(now.patch_time, z, 0, now.patchiness);
  for (int x = 0; x < slice.size().x; ++x) {
    if (slice.live(x, 0) != 0) kernels::roughen(now.patches, noise.column(x), slice.live(x, 0), slice.column(x, 0));
  }
}

}  // namespace brazier::volume
