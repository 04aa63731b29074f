// The kernels of the classic engines and of painting, against slow, obvious versions.

#include <cmath>

#include "core/grid/box.h"
#include "core/grid/portable_math.h"
#include "core/kernels/arithmetic.h"
#include "core/kernels/compare.h"
#include "core/kernels/lookup.h"
#include "core/kernels/resample.h"
#include "core/kernels/shade.h"
#include "core/kernels/stencil.h"
#include "support/kernels.h"
#include "support/plain.h"

namespace brazier::kernels {
namespace {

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

TEST_F(Kernels, AddClamped) {
  at_every_width([&](int width) {
    const auto before = noise<float>(width, 2, -1, 1);
    auto out = before;
    add_clamped(before[1], 3, -0.5F, out[0], width);
    expect_row(out[0], width, [&](int x) { return before[0][x] + std::clamp(before[1][x] * 3 - 0.5F, 0.0F, 1.0F); });
  });
}

}  // namespace
}  // namespace brazier::kernels
