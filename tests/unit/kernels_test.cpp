// Each kernel against a slow, obvious version, on every instruction set and at widths around those of the vectors.

#include <bit>
#include <cmath>
#include <random>

#include "core/grid/box.h"
#include "core/grid/portable_math.h"
#include "core/kernels/advect.h"
#include "core/kernels/arithmetic.h"
#include "core/kernels/blend.h"
#include "core/kernels/compare.h"
#include "core/kernels/flame_edge.h"
#include "core/kernels/lighting.h"
#include "core/kernels/lookup.h"
#include "core/kernels/relax.h"
#include "core/kernels/resample.h"
#include "core/kernels/shade.h"
#include "core/kernels/stencil.h"
#include "support/fires.h"
#include "support/plain.h"

namespace brazier::kernels {
namespace {

class Kernels : public testing::Test {
 protected:
  static void at_every_width(const auto& check) {
    test::on_every_target([&] {
      for (const int width : {1, 2, 7, 16, 31, 33, 64, 65, 150}) {
        SCOPED_TRACE(width);
        check(width);
      }
    });
  }

  int whole(int low, int high) { return std::uniform_int_distribution{low, high}(random_); }
  float real(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }

  /// With a little of the slack filled too.
  template <class T>
  Plane<T> noise(int width, int height, float low, float high) {
    Plane<T> plane{width, height};
    for (int y = 0; y < height; ++y)
      std::generate(plane[y] - 3, plane[y] + width + 3, [&] { return static_cast<T>(real(low, high)); });
    return plane;
  }

  Plane<std::uint32_t> random_pixels(int width, int height) {
    Plane<std::uint32_t> plane{width, height};
    for (int y = 0; y < height; ++y)
      std::generate(plane[y] - 3, plane[y] + width + 3, [&] { return static_cast<std::uint32_t>(random_()); });
    return plane;
  }

  template <class T>
  static void expect_row(const T* row, int width, const auto& wanted) {
    for (int x = 0; x < width; ++x) ASSERT_EQ(row[x], wanted(x)) << "column " << x;
  }

 private:
  std::mt19937 random_{1};
};

/// W3C's formulas in doubles, on colours times alpha.
void plain_blend(std::array<double, 4>& sum, Color color, double opacity, Blend blend) {
  const double alpha = color.a / 255.0 * opacity;
  const std::array top{color.r / 255.0 * alpha, color.g / 255.0 * alpha, color.b / 255.0 * alpha};
  sum[3] = alpha + sum[3] - alpha * sum[3];
  for (int c = 0; c < 3; ++c) {
    if (blend == Blend::normal) sum[c] = top[c] + sum[c] * (1 - alpha);
    if (blend == Blend::add) sum[c] = std::min(top[c] + sum[c], sum[3]);
    if (blend == Blend::screen) sum[c] = top[c] + sum[c] - top[c] * sum[c];
  }
}

TEST_F(Kernels, LayersBlendAsTheStandardSays) {
  at_every_width([&](int width) {
    Plane<float> sums{width, 4};
    Plane<std::uint32_t> row{width, 1};
    std::vector<std::array<double, 4>> plain(width);
    for (const Blend blend : {Blend::screen, Blend::normal, Blend::add, Blend::screen, Blend::normal}) {
      const float opacity = real(0.2F, 1);
      for (int x = 0; x < width; ++x) {
        const auto byte = [&] { return static_cast<std::uint8_t>(whole(1, 255)); };
        const Color color{byte(), byte(), byte(), byte()};
        row[0][x] = std::bit_cast<std::uint32_t>(color);
        plain_blend(plain[x], color, opacity, blend);
      }
      blend_row(row[0], opacity, blend, sums);
    }
    resolve_row(sums, row[0]);
    for (int x = 0; x < width; ++x) {
      const auto got = std::bit_cast<std::array<std::uint8_t, 4>>(row[0][x]);
      for (int c = 0; c < 4; ++c) ASSERT_NEAR(got[c], 255 * plain[x][c] / (c < 3 ? plain[x][3] : 1), 0.501);
    }
  });
}

double unit_channel(std::uint32_t pixel, int channel) { return (pixel >> 8 * channel & 255) / 255.0; }

TEST_F(Kernels, FlamesThatAddLightCoverLess) {
  at_every_width([&](int width) {
    const Plane<std::uint32_t> rows = random_pixels(width, 3);
    Plane<float> sums{width, 5};
    Plane<float> layer{width, 5};
    cover_row(rows[0], 1, sums);
    cover_row(rows[1], 1, layer);
    cover_row(rows[2], 0.25F, layer);
    merge_row(layer, 0.5F, Blend::normal, sums);
    Plane<std::uint32_t> out{width, 2};
    resolve_premultiplied_row(sums, out[0]);
    resolve_row(sums, out[1]);
    for (int x = 0; x < width; ++x) {
      const auto alpha = [&](int row) { return unit_channel(rows[row][x], 3); };
      const auto joined = [](double a, double b) { return a + b - a * b; };
      const double cover = 0.5 * joined(alpha(1), 0.25 * alpha(2));
      const double most = joined(alpha(1), alpha(2));
      ASSERT_NEAR(unit_channel(out[0][x], 3), joined(cover, alpha(0)), 0.51 / 255);
      for (int c = 0; c < 3; ++c) {
        const auto color = [&](int row) { return unit_channel(rows[row][x], c) * alpha(row); };
        const double top = 0.5 * std::min(color(2) + color(1) * (1 - 0.25 * alpha(2)), most);
        const double wanted = std::min(top + color(0) * (1 - cover), joined(0.5 * most, alpha(0)));
        ASSERT_NEAR(unit_channel(out[0][x], c), wanted, 0.51 / 255);
        ASSERT_NEAR(unit_channel(out[1][x], c) * unit_channel(out[1][x], 3), wanted, 1.01 / 255);
      }
    }
  });
}

TEST_F(Kernels, SurfacesReflectLight) {
  at_every_width([&](int width) {
    const Plane<std::uint32_t> rows = random_pixels(width, 3);
    const auto light = noise<float>(width, 3, -0.2F, 2);
    const auto ways = noise<float>(width, 2, -0.7F, 0.7F);
    Plane<std::uint32_t> out{width, 1};
    light_row({rows[0], rows[1], rows[2], 2}, {{light[0], light[1], light[2]}, ways[0], ways[1]}, 0.1F, out[0], width);
    for (int x = 0; x < width; ++x) {
      const auto height = [&](int row, int at) {
        return (unit_channel(rows[row][at], 1) + 0.06) * unit_channel(rows[row][at], 3);
      };
      const double rise =
          (height(1, x + 2) - height(1, x - 2)) * ways[0][x] + (height(2, x) - height(0, x)) * ways[1][x];
      const double around = height(1, x + 2) + height(1, x - 2) + height(2, x) + height(0, x);
      const double facing = std::clamp(1 - 3.5 * rise / (around + 0.02), 0.3, 2.5);
      const auto own = [&](int c) { return std::pow(unit_channel(rows[1][x], c), 2); };
      const double grey = 0.25 * own(0) + 0.65 * own(1) + 0.1 * own(2);
      const auto more = [&](int c) {
        return std::max(light[c][x], 0.0F) * (facing * (own(c) + grey) / 2 / (grey + 0.1) + 0.012);
      };
      for (int c = 0; c < 3; ++c) {
        const double most = std::max({more(0), more(1), more(2), 1e-12});
        const double wanted = std::sqrt((own(c) + more(c)) / (1 + most + 2 * most * std::pow(1 - more(c) / most, 3)));
        ASSERT_NEAR(unit_channel(out[0][x], c), wanted, 0.51 / 255);
      }
      ASSERT_EQ(out[0][x] >> 24, rows[1][x] >> 24);
    }
  });
}

TEST_F(Kernels, HazeBendsARing) {
  at_every_width([&](int width) {
    const Plane<std::uint32_t> ring = random_pixels(width, 8);
    auto offsets = noise<float>(width, 2, -4, 4);
    const Columns bent{width / 2, width};
    for (int axis = 0; axis < 2; ++axis) std::fill_n(offsets[axis], bent.begin, 0.0F);
    Plane<float> sums{width, 4};
    bend_row(ring, 9, 11, 3, {offsets[0], offsets[1], bent}, sums);
    for (int x = 0; x < width; ++x) {
      const double across = std::clamp(x + double{offsets[0][x]}, 0.0, width - 1.0);
      const double down = std::clamp(9 + double{offsets[1][x]}, 6.0, 11.0);
      for (int c = 0; c < 4; ++c) {
        double wanted = 0;
        for (int y = 6; y <= 11; ++y) {
          for (int at = std::max(0, x - 5); at < std::min(width, x + 6); ++at) {
            const double weight = std::max(0.0, 1 - std::abs(at - across)) * std::max(0.0, 1 - std::abs(y - down));
            wanted += weight * unit_channel(ring[y % 8][at], 3) * (c < 3 ? unit_channel(ring[y % 8][at], c) : 1);
          }
        }
        ASSERT_NEAR(sums[c][x], wanted, 1e-4);
      }
    }
  });
}

TEST_F(Kernels, Stencil) {
  at_every_width([&](int width) {
    for (int trial = 0; trial < 60; ++trial) {
      const auto cells = noise<std::uint8_t>(width, 3, trial % 4 == 0 ? 250 : 0, 255.9F);
      std::vector<StencilTap> taps(trial % 2 == 0 ? whole(4, 5) : whole(1, 8));
      for (StencilTap& tap : taps) {
        tap = {whole(0, 2) * cells.stride() + whole(-3, 3),
               static_cast<std::uint16_t>(trial % 2 == 0 ? 1 : whole(1, 32))};
      }
      const Stencil stencil{taps, whole(1, trial % 3 == 0 ? 1024 : 60), whole(0, 3), whole(100, 255)};
      Plane<std::uint8_t> out{width, 1};
      average_row(cells[0], stencil, out[0], width);
      expect_row(out[0], width, [&](int x) {
        int sum = 0;
        for (const StencilTap& tap : taps) sum += tap.weight * cells[0][x + tap.offset];
        return std::clamp(sum / stencil.divisor - stencil.cooling, 0, stencil.top);
      });
    }
  });
}

TEST_F(Kernels, LookUpsTouchExactlyTheirPixels) {
  std::vector<Color> colors(65536);
  for (Color& color : colors) {
    const auto byte = [&] { return static_cast<std::uint8_t>(whole(0, 255)); };
    color = {byte(), byte(), byte(), byte()};
  }
  ColorTable table;
  for (int i = 0; i < 256; ++i) table.set(i, colors[i]);
  at_every_width([&](int width) {
    // Flat runs take a short cut, and one odd pixel must spoil it.
    for (int odd = -1; odd < width; ++odd) {
      plain::Bytes rows(width, 200);
      plain::Bytes columns(width, 7);
      if (odd >= 0) (odd % 3 == 0 ? rows : columns)[odd] = 131;
      for (int x = 0; odd < 0 && x < width; ++x)
        rows[x] = columns[width - 1 - x] = static_cast<std::uint8_t>(whole(0, 255));
      std::vector<Color> out(width);
      look_up(columns.data(), table, &out.data()->r, width);
      expect_row(out.data(), width, [&](int x) { return colors[columns[x]]; });
      look_up_pairs(rows.data(), columns.data(), colors.data(), &out.data()->r, width);
      expect_row(out.data(), width, [&](int x) { return colors[256 * rows[x] + columns[x]]; });
    }
  });
}

TEST_F(Kernels, Resample) {
  at_every_width([&](int width) {
    for (const int longest_step : {1, 3}) {
      const auto in = noise<float>(3 * width + 4, 1, -1, 1);
      Taps taps{width, 4};
      for (int x = 0, start = -2; x < width; ++x, start += whole(0, longest_step)) {
        taps.set(x, start, std::array{real(0, 1), real(0, 1), real(0, 1), real(0, 1)});
      }
      Plane<float> out{width, 1};
      resample(in[0], taps, {0, width}, out[0]);
      expect_row(out[0], width, [&](int x) {
        float sum = 0;
        for (int k = 0; k < 4; ++k) sum += taps.weights[k][x] * in[0][taps.first[0][x] + k];
        return sum;
      });
    }
  });
}

TEST_F(Kernels, WeightedSum) {
  at_every_width([&](int width) {
    const auto in = noise<float>(width, 3, -1, 1);
    Plane<float> out{width, 1};
    const int begin = width / 32 * 16;
    weighted_sum(std::array{in[0], in[1], in[2]}, std::array{0.3F, -2.0F, 1.7F}, 0.25F, out[0], {begin, width});
    expect_row(out[0], width,
               [&](int x) { return x < begin ? 0 : 0.25F + 0.3F * in[0][x] - 2 * in[1][x] + 1.7F * in[2][x]; });
  });
}

TEST_F(Kernels, ColumnsNotZeroIgnoreTheSlack) {
  at_every_width([&](int width) {
    auto row = noise<float>(width, 1, 1, 2);
    std::fill_n(row[0], width, 0.0F);
    EXPECT_TRUE(columns_not_zero(row[0], width).empty());
    for (int x = 0; x < width; ++x) {
      row[0][x] = x % 2 == 0 ? 1e-9F : -1;
      const Columns found = columns_not_zero(row[0], width);
      EXPECT_EQ(found.begin, x / 16 * 16);
      EXPECT_EQ(found.end, std::min(found.begin + 16, width));
      row[0][x] = 0;
    }
  });
}

TEST_F(Kernels, Displace) {
  at_every_width([&](int width) {
    const auto in = noise<float>(width, 2, -1, 1);
    Plane<float> out{width, 1};
    displace(in[0], width - 1, in[1], 5, 0.3F, out[0], width);
    expect_row(out[0], width, [&](int x) {
      const float place = std::clamp(static_cast<float>(x) + 0.3F + 5 * in[1][x], 0.0F, static_cast<float>(width - 1));
      const auto left = static_cast<int>(place);
      return mix(in[0][left], in[0][left + 1], place - static_cast<float>(left));
    });
  });
}

TEST_F(Kernels, Shades) {
  at_every_width([&](int width) {
    const auto heat = noise<float>(width, 3, -0.3F, 1.3F);
    const auto cells = noise<std::uint8_t>(width, 1, 0, 127);
    Plane<float> unit{width, 1};
    Plane<std::uint8_t> shades{width, 1};
    to_unit(cells[0], 127, unit[0], width);
    expect_row(unit[0], width, [&](int x) { return static_cast<float>(cells[0][x]) / 127; });
    clamp_to_unit(heat[0], unit[0], width);
    expect_row(unit[0], width, [&](int x) { return std::clamp(heat[0][x], 0.0F, 1.0F); });
    shade_gradient(heat[0], 0.1F, 300, 255, shades[0], width);
    expect_row(shades[0], width,
               [&](int x) { return std::lround(std::clamp((heat[0][x] - 0.1F) * 300, 0.0F, 255.0F)); });
    shade_bands({heat[0], heat[1], heat[2]}, std::array{0.3F, 0.6F}, 16, shades[0], width);
    expect_row(shades[0], width, [&](int x) {
      const double slope = std::hypot(heat[1][x + 1] - heat[1][x - 1], heat[2][x] - heat[0][x]) / 2;
      const auto covered = [&](double level) { return std::clamp((heat[1][x] - level) / slope + 0.5, 0.0, 1.0); };
      return std::lround(16 * (covered(0.3) + covered(0.6)));
    });
  });
}

TEST_F(Kernels, Compare) {
  at_every_width([&](int width) {
    auto heat = noise<float>(width, 1, 0, 1);
    heat[0][0] = 0.5F;
    const std::size_t words = (width + 63) / 64;
    std::vector<std::uint64_t> ours(2 * words, 1);
    std::vector<std::uint64_t> wanted(ours.size());
    compare_row(heat[0], std::array{0.5F, 0.7F}, ours.data(), words, width);
    plain::compare(heat[0], 0.5F, wanted.data(), width);
    plain::compare(heat[0], 0.7F, &wanted[words], width);
    EXPECT_EQ(ours, wanted);
  });
}

TEST_F(Kernels, Balls) {
  at_every_width([&](int width) {
    std::vector<Ball> balls(12);
    for (Ball& ball : balls)
      ball = {real(-9, static_cast<float>(width) + 9), real(-9, 29), real(0.3F, 30), real(0.3F, 12), real(0, 1)};
    Plane<float> ours{width, 20};
    for (const Ball& ball : balls) add_ball(ball, ours);
    std::vector<float> wanted(area(ours.size()));
    plain::sum_balls(balls, width, 20, wanted.data());
    for (int i = 0; i < 20 * width; ++i) ASSERT_NEAR(ours[i / width][i % width], wanted[i], 1e-5);
  });
}

double plain_result(Operation operation, double a, double b, double c) {
  switch (operation) {
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return std::pow(a, b);
    case Operation::abs: return std::abs(a);
    case Operation::min: return std::min(a, b);
    case Operation::max: return std::max(a, b);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::clamp: return std::min(std::max(a, b), c);
    case Operation::mix: return a + (b - a) * c;
    case Operation::smoothstep: return smoothstep((c - a) / (b - a));
    case Operation::sin: return std::sin(a);
    default: return std::cos(a);
  }
}

TEST_F(Kernels, ArithmeticGivesZeroForWhatIsNotFinite) {
  at_every_width([&](int width) {
    auto in = noise<float>(width, 3, -3, 3);
    in[1][0] = 0;
    in[1][width / 2] = 2;
    Plane<float> out{width, 1};
    for (int i = 0; i <= static_cast<int>(Operation::cos); ++i) {
      calculate(static_cast<Operation>(i), {in[0], in[1], in[2]}, out[0], width);
      for (int x = 0; x < width; ++x) {
        const double result = plain_result(static_cast<Operation>(i), in[0][x], in[1][x], in[2][x]);
        const double wanted = std::isfinite(result) ? result : 0;
        ASSERT_NEAR(out[0][x], wanted, 1e-5 * (1 + std::abs(wanted))) << "operation " << i;
      }
    }
  });
}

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
    for (const int kind : {0, 1, 2}) {
      const bool fancy = kind == 1;
      const auto from = noise<Heat>(width, 8, 0, full_heat);
      const auto signs = noise<float>(width, 7, -2, 2);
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

TEST_F(Kernels, AddClamped) {
  at_every_width([&](int width) {
    const auto before = noise<float>(width, 2, -1, 1);
    auto out = before;
    add_clamped(before[1], 3, -0.5F, out[0], width);
    expect_row(out[0], width, [&](int x) { return before[0][x] + std::clamp(before[1][x] * 3 - 0.5F, 0.0F, 1.0F); });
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
