#include "core/engines/volume/blast.h"

#include <algorithm>
#include <cmath>

#include "core/engines/volume/source.h"
#include "core/engines/volume/steering.h"
#include "core/grid/portable_math.h"

namespace brazier::volume {
namespace {

constexpr int lobes = 40;
constexpr int jets = 18;
constexpr int darts = 90;
constexpr int balls_per_step = 6;
constexpr double golden_turn = 0.3819660112501051;

/// The share of its way that a lump has gone, after a share of its flight.
double gone_at(double t) { return 1 - (1 - t) * (1 - t) * (1 - t); }

/// How fast that grows, in a beat.
double pace_at(double t) { return 3 * (1 - t) * (1 - t) / Blast::flight_beats; }

/// `turn` is about the line of sight, clockwise from down, and `away` the share that lies along it.
Blast::Point towards(double turn, double away, double distance) {
  const double sideways = distance * std::sqrt(1 - away * away);
  return {sideways * sine_of_turns(turn), sideways * cosine_of_turns(turn), distance * away};
}

}  // namespace

Blast::Blast(const VolumeKeys& keys, const Domain& domain, int times, Hash seed)
    : domain_{domain},
      times_{times},
      seed_{seed},
      firmness_{times > 1 ? mix(1.2, 2.2, keys.grain) : 1.2},
      origins_(lobes + jets + darts) {
  const double reach = keys.blast * domain.cells_per_height[0];
  const double fan = keys.cone / 360;
  // Lumps that share a narrow cone must be small, or it would be a ball.
  const double girth = reach * power(fan, 0.35) * mix(1.25, 1.0, keys.intricacy());
  const double grain = keys.grain;
  const bool is_fine = times > 1;
  // A smooth blast, such as a cartoon's, is its largest lobes alone.
  const double kept = mix<double>(10, lobes + jets, keys.intricacy() * keys.intricacy());
  const int count = lobes + jets + (is_fine ? static_cast<int>(darts * grain * grain) : 0);
  for (int i = 0; i < count; ++i) {
    const auto draw = [&](int which) { return uniform(hash(seed, i, which)); };
    if (i >= kept && i < lobes + jets) continue;
    const bool is_jet = i >= lobes;
    // Sizes follow a power law, and the smaller a lump, the further it flies.
    const double size = power(1 + i / 3.0, -0.45);
    // A jittered Fibonacci spiral about the line of sight, so that no side of the outline is left bare.
    const double spiral = golden_turn * i + 0.12 * draw(1) + uniform(seed);
    const double aside = spiral - std::floor(spiral) - 0.5;
    const double turn = fan < 1 ? 0.5 - keys.direction / 360 + fan * aside : spiral;
    // A narrow cone goes furthest along its middle, and so comes to a point.
    const double range = reach * (1 - 1.1 * std::abs(aside) * std::max(0.0, 1 - 3 * fan));
    const double distance =
        range * mix(0.9, 1.0, keys.intricacy()) * (is_jet ? 1.25 : mix(1.1, 0.75, size)) * mix(0.5, 1.0, draw(2));
    // Where the far side is left out, fewer go there.
    const double away = 0.8 * std::min(1.0, 3 * fan) * ((2 - 0.25 * keys.openness()) * draw(0) - 1);
    Lump lump{.origin = i,
              .flight = towards(turn, away, distance),
              .radius = girth * (is_jet ? 0.1 : 0.2 * size),
              .growth = is_jet ? 0.1 : mix(0.4, 2.0, std::min(1.0, 2.5 * size * size)),
              .richness = {1, mix(0.6, 1.2, draw(3))},
              .balls = balls_per_step};
    if (!is_fine) {
      lumps_.push_back(lump);
    } else if (i >= lobes + jets) {
      lump.flight = towards(turn, away / 2, range * mix(1.0, 1.5, draw(2) * draw(2)));
      lump.radius = girth * 0.026;
      lump.richness = {1.1, 0.25};
      add_spike(lump, 40, 0, hash(seed, i));
    } else if (is_jet) {
      lump.radius = girth * 0.07;
      add_spike(lump, 48, 0.7, hash(seed, i));
    } else {
      add_buds(lump, 2, grain, hash(seed, i));
      lump.radius *= mix(1.0, 0.8, grain);
      lumps_.push_back(lump);
    }
  }
  balls_.reserve(lumps_.size() + std::size_t{lobes + jets} * balls_per_step);
}

/// Balls on balls on balls, as on a cauliflower. Those behind would never be seen.
void Blast::add_buds(const Lump& lobe, int generations, double grain, Hash seed) {
  const int count = static_cast<int>((generations == 2 ? 26 : 12) * grain);
  for (int i = 0; i < count; ++i) {
    const auto draw = [&](int which) { return uniform(hash(seed, i, which)); };
    Lump bud = lobe;
    bud.balls = 1;
    bud.radius *= mix(0.2, 0.48, draw(0) * draw(0));
    if (bud.radius * bud.growth * times_ < 1) continue;
    const Point offset = towards(golden_turn * i + uniform(seed), mix(-1.0, 0.4, (i + draw(1)) / count),
                                 lobe.radius * mix(0.6, 0.85, draw(2)));
    for (std::size_t axis = 0; axis < 3; ++axis) bud.offset[axis] += offset[axis];
    for (double& richness : bud.richness) richness *= mix(0.55, 1.25, draw(3));
    lumps_.push_back(bud);
    if (generations > 1) add_buds(bud, generations - 1, grain, hash(seed, i));
  }
}

/// Beads from the tip of a flight back to its middle, where they are as large as `tip` is.
void Blast::add_spike(const Lump& tip, int beads, double raggedness, Hash seed) {
  for (int i = 0; i < beads; ++i) {
    const double back = (i + 0.5) / beads;
    const double width = tip.radius * mix(0.15, 1.0, back);
    Lump bead = tip;
    bead.balls = 1;
    bead.growth = 2;
    bead.radius = width / bead.growth * mix(1.0, uniform(hash(seed, i, 3)), raggedness);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      bead.flight[axis] *= 1 - 0.5 * back;
      bead.flight[axis] += raggedness * width * uniform_signed(hash(seed, i, axis));
    }
    lumps_.push_back(bead);
  }
}

void Blast::set(const RoundedFuel& fuel) {
  constexpr int tries = 64;
  constexpr double times = RoundedFuel::times;
  const Box bounds = fuel.bounds();
  centre_ = {(bounds.left + bounds.right) / (2 * times), (bounds.top + bounds.bottom) / (2 * times),
             domain_.air.z / 2.0};
  for (std::size_t i = 0; i < origins_.size(); ++i) {
    Origin& origin = origins_[i];
    origin.fuel = 0;
    for (int attempt = 0; attempt < tries && origin.fuel < 0.9 && !bounds.empty(); ++attempt) {
      const int x = bounds.left + static_cast<int>(below(hash(seed_, i, attempt, 0), bounds.size().width));
      const int y = bounds.top + static_cast<int>(below(hash(seed_, i, attempt, 1), bounds.size().height));
      if (fuel.amount()[y][x] > origin.fuel)
        origin = {{(x + 0.5) / times, (y + 0.5) / times, centre_[2]}, fuel.amount()[y][x]};
    }
  }
}

double Blast::growth_at(double age) {
  // They had a size and a spread before they flew, which is worth this share of their flight.
  constexpr double head_start = 0.5;
  return age <= 0 || age >= flight_beats ? 0 : pace_at(age / flight_beats) / (gone_at(age / flight_beats) + head_start);
}

void Blast::move_to(double age, double beats, const Obstacles& obstacles) {
  // Air slips past the lumps, and takes on only this share of their speed.
  constexpr double push = 0.5;
  balls_.clear();
  spreading_ = 0;
  if (age <= 0 || age >= flight_beats) return;
  spreading_ = push * pace_at(age / flight_beats) / std::max(gone_at(age / flight_beats), 0.4);
  for (const Lump& lump : lumps_) {
    const Origin& origin = origins_[lump.origin];
    const double free = obstacles.free_share({origin.place[0], origin.place[1]}, {lump.flight[0], lump.flight[1]});
    for (int i = 0; i < lump.balls; ++i) {
      const double gone = gone_at(std::max(0.0, (age - beats * i / lump.balls) / flight_beats));
      const double swollen = mix(1.0, lump.growth, gone * gone);
      Ball ball{origin.place, lump.radius * swollen, origin.fuel * mix(lump.richness[0], lump.richness[1], gone)};
      for (std::size_t axis = 0; axis < 3; ++axis)
        ball.centre[axis] += lump.flight[axis] * std::min(gone, free) + lump.offset[axis] * swollen;
      balls_.push_back(ball);
    }
  }
}

void Blast::lay(int z, SparseVoxels& slice) const {
  const Extent size = slice.size();
  const double depth = (z + 0.5) / domain_.slices_for(times_);
  for (const Ball& ball : balls_) {
    if (std::abs(depth - ball.centre[2]) >= ball.radius) continue;
    const double radius = ball.radius * times_;
    const double across = ball.centre[0] * times_ - 0.5;
    const double down = ball.centre[1] * times_ - 0.5;
    const double away = (depth - ball.centre[2]) * times_;
    const double hardness = firmness_ / (radius * radius);
    for (auto x = static_cast<int>(std::ceil(across - radius)); x < across + radius; ++x) {
      const double chord = radius * radius - away * away - (x - across) * (x - across);
      if (chord <= 0 || (!domain_.tile && (x < 0 || x >= size.x))) continue;
      const Columns cells{std::max(0, static_cast<int>(std::ceil(down - std::sqrt(chord)))),
                          std::min(size.y, static_cast<int>(std::ceil(down + std::sqrt(chord))))};
      const int inside = domain_.tile ? wrapped(x, size.x) : x;
      float* column = slice.column(inside, 0);
      const auto fuel = static_cast<float>(ball.fuel);
      const auto top = static_cast<float>(chord * hardness);
      for (int y = cells.begin; y < cells.end; ++y) {
        const float off = static_cast<float>(y) - static_cast<float>(down);
        column[y] = std::max(column[y], fuel * std::min(1.0F, top - off * off * static_cast<float>(hardness)));
      }
      slice.live(inside, 0) |= kernels::blocks_over(cells);
    }
  }
}

}  // namespace brazier::volume
