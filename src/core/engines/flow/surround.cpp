#include "core/engines/flow/surround.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

/// The way out of each side, clockwise from the top. The next one's is the way along it.
constexpr std::array<Pair, 5> side_normals{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

}  // namespace

double Surround::corner() const { return pi / 2 * radius_; }

double Surround::length() const { return 4 * (half_[0] + half_[1] + corner()); }

double Surround::spread_at(double out) const { return 1 + 2 * pi * (std::max(out, 0.0) - radius_) / length(); }

double Surround::within_a_lap(double along) const { return along - length() * std::floor(along / length()); }

Pair Surround::to_canvas(double along, double out) const {
  along = within_a_lap(along + lean_ * out);
  int side = 0;
  for (; side < 3 && along >= 2 * half_[side % 2] + corner(); ++side) along -= 2 * half_[side % 2] + corner();
  const double half = half_[side % 2];
  const double turns = std::max(0.0, along - 2 * half) / corner() / 4;
  const double across = std::min(along - half, half) + out * sine_of_turns(turns);
  const double away = half_[1 - side % 2] + out * cosine_of_turns(turns);
  const auto part = [&](int axis) {
    return centre_[axis] + across * side_normals[side + 1][axis] + away * side_normals[side][axis];
  };
  return {part(0), part(1)};
}

std::optional<Pair> Surround::from_canvas(Pair place) const {
  const auto towards = [&](Pair way) { return (place[0] - centre_[0]) * way[0] + (place[1] - centre_[1]) * way[1]; };
  double start = 0;
  for (int side = 0; side < 4; ++side) {
    const double half = half_[side % 2];
    const double across = towards(side_normals[side + 1]);
    const double away = towards(side_normals[side]) - half_[1 - side % 2];
    if (away >= 0 && across >= -half) {
      const double past = std::max(0.0, across - half);
      const double along = start + half + std::min(across, half) + 4 * corner() * turns_of_slope(past, away);
      const double out = std::sqrt(past * past + away * away);
      return Pair{within_a_lap(along - lean_ * out), out};
    }
    start += 2 * half + corner();
  }
  return std::nullopt;
}

}  // namespace brazier
