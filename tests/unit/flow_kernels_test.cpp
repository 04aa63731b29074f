// The kernels of the flow engine, against slow, obvious versions.

#include <cmath>

#include "core/grid/box.h"
#include "core/grid/portable_math.h"
#include "core/kernels/advect.h"
#include "core/kernels/flame_edge.h"
#include "core/kernels/relax.h"
#include "support/kernels.h"

namespace brazier::kernels {
namespace {

/// To the right, and up.
Pair plain_motion(int x, const Air& air, const StepSettings& settings, double share) {
  const double reach = settings.reach;
  double right =
      air.swirl[x] * (air.stream_below[x] - air.stream_above[x]) + air.inflow[x] + settings.wind * air.rise[x];
  double up = air.rise[x] + air.swirl[x] * (air.stream[x + 1] - air.stream[x - 1]);
  right = std::clamp(right, -reach, reach);
  up = std::clamp<double>(up, settings.least_rise * air.rise[x], reach);
  if (air.detour) {
    right = std::clamp(right + air.detour->right[x], -reach, reach);
    up = std::clamp<double>(up + air.detour->up[x], -settings.fall, reach);
  }
  const RowDrift drift = air.drift.value_or(RowDrift{});
  return {share * right + drift.right + double{drift.right_slope} * x,
          share * up + drift.up + double{drift.up_slope} * x};
}

double plain_advection(const Plane<Heat>& from, int x, int y, const Air& air, const StepSettings& settings) {
  const Pair motion = plain_motion(x, air, settings, settings.share);
  double from_x = x - motion[0];
  if (settings.wrap) from_x += from_x < 0 ? from.width() : from_x > from.width() ? -from.width() : 0;
  from_x = std::clamp<double>(from_x, -1, from.width());
  const double cold_row = from.height() - 2;
  const double from_y = y + motion[1] < 0 ? cold_row : std::min(y + motion[1], cold_row);
  const auto column = static_cast<int>(std::floor(from_x));
  const auto row = static_cast<int>(from_y);
  const auto along = [&](int at) { return mix<double>(from[at][column], from[at][column + 1], from_x - column); };

  const Comb& comb = settings.comb;
  const double phase = (x - double{comb.middle}) * comb.teeth + comb.jitter * air.noise[x];
  const double off = 2 * std::abs(phase - std::round(phase));
  const double chill = comb.noise * air.noise[x] + comb.depth * (off * (2 - off) - 2.0 / 3);
  double lost = air.cooling[x] * std::max<double>(1 + air.unevenness[x] * chill, settings.least_cooling);
  if (air.detour) {
    const double turned = std::abs(air.detour->right[x]) + std::abs(air.detour->up[x]);
    lost *= std::max<double>(air.rise[x] / (air.rise[x] + detour_sparing * turned), least_detour_cooling);
  }
  const double cooled = std::max(mix(along(row), along(row + 1), from_y - row) - settings.share * lost, 0.0);
  const double given =
      std::min<double>(air.source[x] * (1 - settings.flicker * chill) - settings.damp, settings.most_given);
  double heated = cooled + settings.share * settings.catching * std::max(given - cooled, 0.0);
  if (heated > shoulder_heat) heated = shoulder_heat + shoulder_slope * (heated - shoulder_heat);
  return std::min<double>(heated * (air.detour ? air.detour->open[x] : 1), full_heat);
}

TEST_F(Kernels, Advection) {
  at_every_width([&](int width) {
    for (const int kind : {0, 1, 2, 3}) {
      const bool fancy = kind == 1;
      // Calm air comes from a few rows, which some instruction sets read in another way.
      const float unrest = kind == 3 ? 0.3F : 2;
      const auto from = noise<Heat>(width, kind == 3 ? 12 : 8, 0, full_heat);
      const auto signs = noise<float>(width, 7, -unrest, unrest);
      const auto sizes = noise<float>(width, 3, 0, 3);
      const auto heats = noise<float>(width, 2, 0, 40000);
      const auto open = noise<float>(width, 1, 0, 1);
      Air air{signs[0], signs[1], signs[2], sizes[0], sizes[1], signs[3], heats[0], sizes[2], heats[1], signs[4]};
      if (kind == 2) {
        air.drift = {1.5F, -0.015625F, -2, 0.03125F};
        air.detour = {signs[5], signs[6], open[0]};
      }
      const StepSettings settings{0.4F,  0.4F,
                                  5,     fancy ? Comb{0.3F, 1.5F, 20, 0.07F, 0.1F} : Comb{},
                                  0.4F,  0.6F,
                                  5000,  0.3F,
                                  fancy, fancy ? 0.45F : 1,
                                  50000, 1};
      Plane<Heat> out{width, 1};
      const Columns hot = advect_row(from, 2, air, settings, {0, width}, out[0]);
      Plane<float> motion{width, 2};
      motion_of_row(air, settings, {0, width}, motion[0], motion[1]);
      for (int x = 0; x < width; ++x) {
        for (const int axis : {0, 1}) ASSERT_NEAR(motion[axis][x], plain_motion(x, air, settings, 1)[axis], 1e-4);
        ASSERT_NEAR(out[0][x], plain_advection(from, x, 2, air, settings), 2) << "column " << x;
        ASSERT_TRUE(out[0][x] == 0 || (x >= hot.begin && x < hot.end));
      }
    }
  });
}

TEST_F(Kernels, Relief) {
  at_every_width([&](int width) {
    const auto in = noise<float>(width, 4, 0, 1);
    Plane<float> out{width, 2};
    find_relief(in[0], in[1], in[2], in[3], {0.8F, 0.7F, 1.6F, 0.2F, 5}, out[0], out[1], {0, width});
    for (int x = 0; x < width; ++x) {
      const std::array spline{1.0 / 6, 2.0 / 3, 1.0 / 6};
      double mean = 0;
      double across = 0;
      double down = 0;
      for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
          const double heat = in[row][x + column - 1];
          mean += spline[row] * spline[column] * heat;
          across += spline[row] * (column - 1) * heat / 2;
          down += spline[column] * (row - 1) * heat / 2;
        }
      }
      const double steep = std::pow(std::hypot(across, down, 5 * (in[1][x] - mean)), 2);
      ASSERT_NEAR(out[0][x], mean - 0.8 * std::hypot(across, down), 1e-5);
      ASSERT_NEAR(out[1][x], in[3][x] * mix(mix(0.7, 1.6, steep / (steep + 0.04)), 1.0, mean), 1e-4);
    }
  });
}

TEST_F(Kernels, CutShine) {
  at_every_width([&](int width) {
    const auto before = noise<float>(width, 3, -1, 1);
    auto out = before;
    add_cut_shine(before[2], 0.1F, {0.6F, 5, 0.7F}, before[1], out[0], {0, width});
    for (int x = 0; x < width; ++x) {
      const double h = std::max(before[2][x] - 0.1, 0.0);
      ASSERT_NEAR(out[0][x], before[0][x] + 0.6 * (6 * h / (1 + 5 * h) - 0.7 * h) * before[1][x], 1e-5);
    }
  });
}

TEST_F(Kernels, RollOff) {
  at_every_width([&](int width) {
    const auto before = noise<float>(width, 1, 0, 3);
    auto out = before;
    roll_off(0.5F, out[0], width);
    for (int x = 0; x < width; ++x) {
      const double light = before[0][x];
      ASSERT_NEAR(out[0][x], light < 0.5 ? light : 0.5 + 0.5 * (light - 0.5) / std::hypot(light - 0.5, 0.5), 1e-6);
      ASSERT_LT(out[0][x], 1);
    }
  });
}

TEST_F(Kernels, Relax) {
  at_every_width([&](int width) {
    const auto any = [&] { return noise<float>(width, 3, -1, 1); };
    const Couplings links{any(), any(), any(), any(), any()};
    const auto now = any();
    const auto before = any();
    auto out = before;
    relax(links, now, 1.5F, out);
    for (int x = 0; x < width; ++x) {
      const float wanted = links.constant[1][x] + links.left[1][x] * now[1][x - 1] + links.right[1][x] * now[1][x + 1] +
                           links.above[1][x] * now[0][x] + links.below[1][x] * now[2][x];
      ASSERT_NEAR(out[1][x], 1.5 * wanted - 0.5 * before[1][x], 1e-5);
      ASSERT_TRUE(out[0][x] == before[0][x] && out[2][x] == before[2][x]);
    }
  });
}

TEST_F(Kernels, Shine) {
  at_every_width([&](int width) {
    const auto heat = noise<Heat>(width, 1, 0, full_heat);
    const auto before = noise<float>(width, 2, 0, 2);
    auto out = before;
    add_shine(heat[0], {0.6F, 5, 0.7F}, before[1], out[0], {0, width});
    for (int x = 0; x < width; ++x) {
      const double h = heat[0][x] / 65535.0;
      ASSERT_NEAR(out[0][x], before[0][x] + 0.6 * (6 * h / (1 + 5 * h) - 0.7 * h) * before[1][x], 1e-6);
    }
  });
}

}  // namespace
}  // namespace brazier::kernels
