// The volume engine's kernels against slow, obvious versions, on every instruction set. The versions are in doubles and
// the textbook's forms, so they agree closely; that all instruction sets agree exactly is in volume_test.cpp.

#include <algorithm>
#include <cmath>
#include <random>

#include "core/kernels/carry.h"
#include "core/kernels/combust.h"
#include "core/kernels/fluid.h"
#include "core/kernels/march.h"
#include "support/fires.h"

namespace brazier::kernels {
namespace {

class VolumeKernels : public testing::Test {
 protected:
  static constexpr int cells = 80;
  static constexpr int slack = 128;
  static constexpr Blocks some = 0b10110;
  static constexpr Blocks run = 0b1110;
  static constexpr Slice slice{cells, {16, 1, 96}};

  /// Random cells with slack on both sides, and a copy of them as they began.
  struct Column {
    std::vector<float> store;
    std::vector<float> first = store;

    float* data() { return store.data() + slack; }
    double operator[](std::ptrdiff_t y) const { return first[slack + y]; }
  };

  Column column(float low, float high, std::size_t count = 1) {
    std::vector<float> values(count * (cells + 2 * slack));
    for (float& value : values) value = std::uniform_real_distribution{low, high}(random_);
    return {values};
  }

  struct Mix {
    std::array<Column, 3> columns;

    Between between() { return {{columns[0].data(), columns[1].data(), columns[2].data()}, {0.25F, 0.625F, 0.125F}}; }
    double operator[](int y) const { return 0.25 * columns[0][y] + 0.625 * columns[1][y] + 0.125 * columns[2][y]; }
    NoiseColumn noise() { return {{columns[0].data(), columns[1].data()}, {5, 40}, {0.75F, 0.5F}, Period{48}}; }
    [[nodiscard]] double noise_at(int y) const {
      return 0.75 * columns[0][(y + 5) % 48] + 0.5 * columns[1][(y + 40) % 48];
    }
    VectorsIn in() { return {columns[0].data(), columns[1].data(), columns[2].data()}; }
    VectorsOut out() { return {columns[0].data(), columns[1].data(), columns[2].data()}; }
  };

  Mix three(float low, float high) { return {{column(low, high), column(low, high), column(low, high)}}; }

  /// Repeats after 48 cells.
  Mix tile() {
    Mix mix = three(-1, 1);
    for (Column& one : mix.columns) {
      std::copy_n(one.data(), block_cells, one.data() + 48);
      one.first = one.store;
    }
    return mix;
  }

  /// What is outside the blocks must be as it was.
  static void expect(Column& column, Blocks blocks, const auto& wanted, double tolerance = 2e-5,
                     std::ptrdiff_t start = 0) {
    for (int y = 0; y < cells; ++y) {
      const double value = (blocks >> (y / block_cells) & 1) != 0 ? wanted(y) : column[start + y];
      ASSERT_NEAR(column.data()[start + y], value, tolerance * (1 + std::abs(value))) << "cell " << y;
    }
  }

  static double difference(const Column& column, int y, int axis) {
    return column[y + slice.strides[axis]] - column[y - slice.strides[axis]];
  }

  static double laplacian(const Column& column, int y) {
    double sum = -6 * column[y];
    for (const std::ptrdiff_t stride : slice.strides) sum += column[y - stride] + column[y + stride];
    return sum;
  }

  static constexpr Blocks all = blocks_up_to(cells);

 private:
  std::mt19937 random_{1};
};

TEST_F(VolumeKernels, Carry) {
  constexpr std::ptrdiff_t stride = cells + 2 * slack;
  const auto strip = [&](float low, float high) { return column(low, high, strip_columns); };
  const auto check = [&](int step, float speed) {
    Column velocity = strip(-speed, speed);
    Column source = strip(0, 1);
    Column empty = strip(0, 0);
    std::array out{strip(2, 3), strip(2, 3), strip(2, 3)};
    std::vector<const float*> sources;
    std::vector<const float*> nothing;
    for (int k = -16; k <= 16; ++k) {
      sources.push_back(source.data() + std::ptrdiff_t{step} * k);
      nothing.push_back(empty.data());
    }
    const std::vector<Blocks> anywhere(33, all);
    // The one block that it has lies further along than anything comes from.
    std::vector<Blocks> too_far(33, 0);
    too_far[31] = too_far[32] = 2;
    std::array cargoes{Cargo{&sources[16], 2, stride, &anywhere[16], 0, 0.0625F, out[0].data(), stride, some},
                       Cargo{&nothing[16], 0, stride, &anywhere[16], 2, 0, out[1].data(), stride, 3},
                       Cargo{&nothing[16], 0, stride, &too_far[16], 0, 0, out[2].data(), stride, 3}};
    carry({velocity.data(), stride, 0.5F, 0.25F, 12}, cargoes);
    for (std::ptrdiff_t start = 0; start < strip_columns * stride; start += stride) {
      const auto carried = [&](int y) {
        const double origin = std::clamp(-0.5 * velocity[start + y] - 0.25, -12.0, 12.0);
        const double t = origin - std::floor(origin);
        const auto at = [&](int k) {
          return source[start + y + 2 + step * (static_cast<int>(std::floor(origin)) + k)];
        };
        const double spline =
            at(0) + t / 2 *
                        (at(1) - at(-1) +
                         t * (2 * at(-1) - 5 * at(0) + 4 * at(1) - at(2) + t * (3 * (at(0) - at(1)) + at(2) - at(-1))));
        const double second = std::lerp(at(-1) - 2 * at(0) + at(1), at(0) - 2 * at(1) + at(2), t);
        return std::clamp(spline + 0.0625 * second, std::min(at(0), at(1)), std::max(at(0), at(1)));
      };
      expect(out[0], some, carried, 2e-5, start);
      expect(
          out[1], 3, [](int /*y*/) { return 0.0; }, 0, start);
    }
    EXPECT_EQ(out[2].store, out[2].first);
    EXPECT_EQ(cargoes[0].blocks, some);
    EXPECT_EQ(cargoes[1].blocks | cargoes[2].blocks, 0);
  };
  // Down a column the samples are shuffled into place, unless they lie far apart, and across columns selected.
  for (const int step : {1, 3}) {
    for (const float speed : {4.0F, 13.0F, 30.0F}) test::on_every_target([&] { check(step, speed); });
  }
}

TEST_F(VolumeKernels, BlendStirAndPeak) {
  test::on_every_target([&] {
    std::array velocity{three(-1, 1), three(-1, 1)};
    Mix gain = three(0, 1);
    Mix noise = three(-1, 1);
    Column out = column(2, 3, 2);
    blend(gain.between(), some, out.data());
    expect(out, some, [&](int y) { return gain[y]; });
    NoiseColumn strip = noise.noise();
    strip.stride = 3;
    stir(std::array{Stirred{velocity[0].between(), gain.between()}, Stirred{velocity[1].between(), gain.between()}},
         strip, some, out.data(), cells);
    for (const int i : {0, 1}) {
      const auto view = [&](int which, int start, int y) {
        return noise.columns[which][3 * i + (y - y % block_cells + start) % 48 + y % block_cells];
      };
      const auto stirred = [&](int y) {
        return velocity[i][y] + gain[y] * (0.75 * view(0, 5, y) + 0.5 * view(1, 40, y));
      };
      expect(out, some, stirred, 2e-5, i * cells);
    }
    out.data()[37] = -9;
    out.data()[50] = 20;
    EXPECT_EQ(peak(out.data(), some), 9);
  });
}

TEST_F(VolumeKernels, APeriodWrapsAsARemainderDoes) {
  for (unsigned length = 1; length < 2000; length += 7) {
    for (unsigned place = 0; place < 20'000; place += 13) ASSERT_EQ(Period{length}.wrap(place), place % length);
  }
}

TEST_F(VolumeKernels, EnlargingDown) {
  constexpr int top = 32;
  Taps taps{top + cells, 3};
  const auto share = [](int y) { return static_cast<float>(y % 5) / 8; };
  for (int y = 0; y < top + cells; ++y) taps.set(y, 4 * y / 5, std::array{share(y), 0.25F, 0.75F - share(y)});
  test::on_every_target([&] {
    Mix sources = three(0, 1);
    Plane<float> out{cells, 3};
    enlarge_down(sources.in(), 0, taps, top, some, out);
    for (int i = 0; i < 3; ++i) {
      for (int y = 0; y < cells; ++y) {
        const auto at = [&](int k) { return sources.columns[i][4 * (top + y) / 5 + k]; };
        const double wanted = share(top + y) * at(0) + 0.25 * at(1) + (0.75 - share(top + y)) * at(2);
        ASSERT_NEAR(out[i][y], (some & block_of(y)) != 0 ? wanted : 0, 1e-6) << i << ' ' << y;
      }
    }
  });
}

TEST_F(VolumeKernels, CurlAndConfinement) {
  test::on_every_target([&] {
    Mix velocity = three(-3, 3);
    Mix curl = three(-1, 1);
    Column length = column(0, 1);
    confine(slice, curl.in(), length.data(), {0.5F, 0.75F, 2}, velocity.out());
    for (int i = 0; i < 3; ++i) {
      const auto pushed = [&](int y) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        const double norm = std::hypot(difference(length, y, 0), difference(length, y, 1), difference(length, y, 2));
        const double cross =
            difference(length, y, j) * curl.columns[k][y] - difference(length, y, k) * curl.columns[j][y];
        return std::clamp(0.75 * (velocity.columns[i][y] + 0.5 * cross / (norm + 0.01)), -2.0, 2.0);
      };
      expect(velocity.columns[i], all, pushed, 1.0 / 4000);
    }
    velocity = three(-3, 3);
    find_curl(slice, velocity.in(), curl.out(), length.data());
    const auto about = [&](int i, int y) {
      return difference(velocity.columns[(i + 2) % 3], y, (i + 1) % 3) -
             difference(velocity.columns[(i + 1) % 3], y, (i + 2) % 3);
    };
    for (int i = 0; i < 3; ++i) expect(curl.columns[i], all, [&](int y) { return about(i, y); });
    expect(length, all, [&](int y) { return std::hypot(about(0, y), about(1, y), about(2, y)); });
  });
}

TEST_F(VolumeKernels, Projection) {
  test::on_every_target([&] {
    Mix velocity = three(-3, 3);
    const auto& parts = velocity.columns;
    Column pressure = column(-1, 1);
    Column source = column(0, 1);
    Column out = column(2, 3);
    find_divergence(slice, velocity.in(), source.data(), 4, out.data());
    expect(out, all, [&](int y) {
      return (difference(parts[0], y, 0) + difference(parts[1], y, 1) + difference(parts[2], y, 2)) / 2 -
             4 * source[y] * source[y];
    });
    find_speed(slice, velocity.in(), 2, 3, out.data());
    expect(out, all, [&](int y) { return 2 * std::hypot(parts[0][y], parts[1][y], parts[2][y]) + 3; });
    relax_pressure(slice, pressure.data(), source.data(), out.data());
    expect(out, all, [&](int y) { return pressure[y] + (laplacian(pressure, y) - source[y]) / 7; });
    find_residual(slice, pressure.data(), source.data(), out.data());
    expect(out, all, [&](int y) { return source[y] - laplacian(pressure, y); });
    subtract_gradient(slice, pressure.data(), velocity.out());
    for (int i = 0; i < 3; ++i)
      expect(velocity.columns[i], all, [&](int y) { return parts[i][y] - difference(pressure, y, i) / 2; });
  });
}

TEST_F(VolumeKernels, HalvingAndDoubling) {
  test::on_every_target([&] {
    std::array fine{column(0, 1), column(0, 1), column(0, 1), column(0, 1)};
    Column out = column(2, 3);
    halve({fine[0].data(), fine[1].data(), fine[2].data(), fine[3].data()}, 0.5F, 63, out.data());
    expect(out, 0b11, [&](std::ptrdiff_t y) {
      double sum = 0;
      for (const Column& one : fine) sum += one[2 * y] + one[2 * y + 1];
      return sum / 2;
    });
    add_doubled(fine[0].data(), 0.75F, 40, fine[1].data());
    expect(fine[1], 0b111, [&](int y) { return fine[1][y] + 0.75 * fine[0][y / 2]; });
  });
}

TEST_F(VolumeKernels, Heating) {
  test::on_every_target([&] {
    Mix velocity = three(-3, 3);
    Mix noise = tile();
    Column fuel = column(0, 1.5F);
    Column heat = column(0, 1);
    const Heating heating{0.75F, 0.125F,    0.5F, {1, 2, 3}, {noise.noise(), noise.noise(), noise.noise()},
                          0.25F, {4, 5, 6}, 0.5F};
    EXPECT_EQ(heat_air(heating, fuel.data(), some, heat.data(), velocity.out()), some);
    const auto warmed = [&](int y) {
      const double cooled = std::max(0.0, 0.75 * heat[y] - 0.125);
      return std::max(cooled, (cooled + fuel[y]) / 2);
    };
    expect(heat, some, warmed);
    for (int i = 0; i < 3; ++i) {
      expect(velocity.columns[i], some, [&](int y) {
        return std::lerp(velocity.columns[i][y], 4 + i + (i == 1 ? 0.5 * y : 0), 0.25 * std::min(1.0, fuel[y])) +
               (1 + i + noise.noise_at(y)) * warmed(y);
      });
    }
  });
}

TEST_F(VolumeKernels, Fuel) {
  test::on_every_target([&] {
    Column amount = column(0, 1);
    Column thickness = column(0, 4);
    Column out = column(2, 3);
    Mix noise = tile();
    EXPECT_EQ(lay_fuel({amount.data(), thickness.data(), 4, 1}, some, out.data()), 0);
    EXPECT_EQ(lay_fuel({amount.data(), thickness.data(), 1, 0.5F}, some, out.data()), some);
    expect(out, some, [&](int y) { return amount[y] * std::clamp((thickness[y] - 1) / 2, 0.0, 1.0); });
    roughen({0.75F, 0.5F, 1}, noise.noise(), some, amount.data());
    expect(amount, some, [&](int y) {
      return std::clamp(0.75 + noise.noise_at(y) - (1 - amount[y]) / 2, 0.0, 1.0) * std::min(1.0, 2 * amount[y]);
    });
  });
}

TEST_F(VolumeKernels, Burning) {
  test::on_every_target([&] {
    Column fuel = column(0, 1);
    Column flame = column(0, 1.5F);
    Column smoke = column(0, 1);
    Column spared = column(0, 1);
    Column open = column(0, 1);
    const Combustion combustion{0.25F, 0.5F, 3, 2, 0.75F, 0.125F, 0.25F, spared.data(), 0.5F, open.data()};
    // The first block has only smoke.
    EXPECT_THAT(burn(combustion, fuel.data(), {some, 3}, flame.data(), smoke.data()),
                testing::ElementsAre(some, some | 1));
    const auto left = [&](int y) { return std::max(0.0, flame[y] - 0.25); };
    expect(flame, some, [&](int y) { return std::max(left(y), (left(y) + fuel[y]) / 2) * spared[y] * open[y] / 2; });
    expect(smoke, some | 1, [&](int y) {
      const double soot = 3 * (flame[y] - left(y)) * std::pow(std::max(0.0, 1 - left(y)), 2);
      const double gained = y < block_cells ? 0 : soot + 2 * fuel[y];
      return (std::max(0.0, (0.75 - smoke[y] / 4) * smoke[y] - 0.125) + gained) * spared[y] * open[y] / 2;
    });
  });
}

TEST_F(VolumeKernels, FlameIsTheMeanOfItsSkinBetweenSlices) {
  const auto check = [&](float smoothing) {
    Mix flame = three(0, 0.5F);
    Mix warmth = three(0, 1);
    std::array last{column(0, 0.5F), column(0, 0.5F), column(0, 0.5F), column(0, 0.5F)};
    Column clearness = column(0.1F, 1);
    Column light = column(0, 1);
    Column depth = column(0, 1);
    march_flame({0.125F, 0.0625F, 0.25F, 2, 0.5F, 0.75F, 0.5F, smoothing}, flame.between(), warmth.between(), run,
                {{last[0].data(), last[1].data(), last[2].data(), last[3].data()},
                 clearness.data(),
                 light.data(),
                 nullptr,
                 nullptr,
                 depth.data(),
                 7});
    const auto skin = [&](int y) {
      const auto squared = [](double f) { return f <= 0.125 ? 0 : std::pow((f - 0.125) / (f - 0.0625), 2); };
      const double near = std::lerp(last[2][y], last[1][y], smoothing / 2);
      const double far = std::lerp(last[3][y], last[2][y], smoothing / 2);
      const double steepest = (std::max(flame[y], last[0][y]) - last[2][y]) / 2;
      return 0.25 * std::abs(squared(far) - squared(near)) /
             std::max(std::abs(far - near), 0.75 * smoothing * steepest);
    };
    const auto shone = [&](int y) {
      const double body = 2 * std::pow(std::max(0.0, flame[y] - 0.125), 2);
      return light[y] + clearness[y] * (skin(y) * warmth[y] + body) * (warmth[y] + 0.5);
    };
    const auto hidden = [&](int y) {
      return clearness[y] * std::min(1.0, 0.75 * skin(y) + 0.5 * std::max(0.0, flame[y] - 0.125));
    };
    const auto left = [&](int y) { return clearness[y] - hidden(y); };
    const auto deeper = [&](int y) { return depth[y] + 7 * hidden(y); };
    expect(last[0], run, [&](int y) { return flame[y]; });
    expect(light, run, shone, 2e-3);
    expect(clearness, run, left, 2e-3);
    expect(depth, run, deeper, 2e-3);
  };
  for (const float smoothing : {0.0F, 1.0F}) test::on_every_target([&] { check(smoothing); });
}

TEST_F(VolumeKernels, ASkinShinesTheSameWhereverItLiesBetweenSlices) {
  // Each ray meets the same steep flame, a little later than the one above it.
  const auto ripple = [&](float smoothing) {
    std::array rows{column(0, 0), column(0, 0), column(0, 0), column(0, 0),
                    column(0, 0), column(0, 0), column(1, 1), column(1, 1)};
    const auto whole = [&](int row) {
      return Between{{rows[row].data(), rows[row].data(), rows[row].data()}, {1, 0, 0}};
    };
    for (int z = 0; z < 16; ++z) {
      for (int y = 0; y < cells; ++y)
        rows[4].data()[y] = std::clamp(0.3F * (static_cast<float>(z) - static_cast<float>(y) / cells), 0.0F, 3.0F);
      const auto past = [&](int i) { return rows[(z + i) % 4].data(); };
      march_flame({.edge = 0.03F, .skin_width = 0.05F, .skin = 1, .smoothing = smoothing}, whole(4), whole(6), all,
                  {{past(0), past(1), past(2), past(3)}, rows[7].data(), rows[5].data()});
    }
    const auto [least, most] = std::minmax_element(rows[5].data(), rows[5].data() + cells);
    return *most / *least - 1;
  };
  EXPECT_GT(ripple(0), 0.5);
  EXPECT_LT(ripple(1), 0.15);
}

TEST_F(VolumeKernels, Relief) {
  test::on_every_target([&] {
    Mix mean = three(0, 8);
    Mix rays = three(0, 1);
    Column& clearness = rays.columns[0];
    Column& light = rays.columns[1];
    Column& daylight = rays.columns[2];
    Column depth = column(0, 4);
    emboss({0.5F, 0.75F, 0.25F}, mean.between(), run,
           {{}, clearness.data(), light.data(), nullptr, daylight.data(), depth.data()});
    const auto proud = [&](int y) {
      const double ahead = 0.5 * (1 - clearness[y]) * (mean[y] - depth[y] / (1 - clearness[y]));
      return ahead / (1 + std::abs(ahead));
    };
    expect(light, run, [&](int y) { return light[y] * (1 + 0.75 * proud(y)); });
    expect(daylight, run, [&](int y) { return daylight[y] * (1 + 0.25 * proud(y)); });
  });
}

TEST_F(VolumeKernels, UnfinishedRays) {
  test::on_every_target([&] {
    Column alpha = column(0.95F, 1);
    EXPECT_EQ(unfinished(alpha.data(), 1, 0.1F, all), 0);
    alpha.data()[31] = alpha.data()[48] = alpha.data()[70] = 0.5F;
    EXPECT_EQ(unfinished(alpha.data(), 1, 0.1F, 0b1111), 0b1010);
  });
}

TEST_F(VolumeKernels, Smoke) {
  test::on_every_target([&] {
    Mix smoke = three(0, 1);
    Mix sun = three(0, 1);
    Mix warmth = three(0, 1);
    Column clearness = column(0.1F, 1);
    Mix sums = three(0, 1);
    Column& light = sums.columns[0];
    Column& alpha = sums.columns[1];
    Column& daylight = sums.columns[2];
    Column depths = column(0, 1);
    march_smoke({0.375F, 8, 2, 0.25F, 0.5F}, {smoke.between(), sun.between(), warmth.between()}, run,
                {{}, clearness.data(), light.data(), alpha.data(), daylight.data(), depths.data(), 7});
    const auto cover = [&](int y) {
      const double depth = 8 * std::max(0.0, smoke[y] - 0.375) + 0.5 * std::min(smoke[y], 0.375);
      return std::min(1.0, depth / (1 + depth / 2));
    };
    expect(clearness, run, [&](int y) { return clearness[y] * (1 - cover(y)); });
    expect(light, run, [&](int y) { return light[y] + clearness[y] * cover(y) * (2 * warmth[y] * warmth[y] + 0.25); });
    expect(depths, run, [&](int y) { return depths[y] + 7 * clearness[y] * cover(y); });
    expect(alpha, run, [&](int y) { return 1 - (1 - alpha[y]) * (1 - cover(y)); });
    expect(daylight, run, [&](int y) { return daylight[y] + (1 - alpha[y]) * cover(y) * sun[y] / smoke[y]; });
  });
}

TEST_F(VolumeKernels, ShadowsAndDeveloping) {
  test::on_every_target([&] {
    Column smoke = column(0, 1);
    Column depth = column(0, 3);
    Column light = column(0, 4);
    cast_shadow(smoke.data(), {.density = 3}, some, depth.data(), light.data());
    expect(light, some, [&](int y) { return smoke[y] / (1 + depth[y] + 1.5 * smoke[y]); });
    expect(depth, some, [&](int y) { return depth[y] + 3 * smoke[y]; });

    light = column(0, 4);
    Column alpha = column(0.2F, 1);
    Column daylight = column(0, 1);
    Mix glow = three(0, 1);
    develop({0.5F, 2, 0.5F}, glow.between(), run, {{}, nullptr, light.data(), alpha.data(), daylight.data()});
    const auto toe = [&](int y) { return (light[y] * light[y] + 0.25 * light[y]) / (light[y] * light[y] + 0.25); };
    const auto sum = [&](int y) {
      return light[y] * toe(y) + 0.5 * glow[y] * std::max(0.0, alpha[y] - 0.6 * daylight[y]);
    };
    expect(light, run, [&](int y) { return 1 - 1 / std::pow(1 + sum(y) / 2, 2); });
    expect(daylight, run, [&](int y) { return std::min(1.0, daylight[y] / alpha[y] / (1 + 2 * sum(y))); });
  });
}

}  // namespace
}  // namespace brazier::kernels
