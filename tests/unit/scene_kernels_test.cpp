// The kernels that blend and light layers, against slow, obvious versions.

#include <bit>
#include <cmath>

#include "core/kernels/blend.h"
#include "core/kernels/lighting.h"
#include "support/kernels.h"

namespace brazier::kernels {
namespace {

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

}  // namespace
}  // namespace brazier::kernels
