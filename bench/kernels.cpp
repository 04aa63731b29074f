// Each kernel alone, beside plain code.

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

#include <cstring>

#include "core/engines/fractal_noise.h"
#include "core/kernels/compare.h"
#include "core/kernels/lookup.h"
#include "core/kernels/stencil.h"
#include "race.h"
#include "support/plain.h"
#include "target.h"

namespace brazier::bench {
namespace {

constexpr int side = 1024;
constexpr std::size_t cell_count = std::size_t{side} * side;

plain::Bytes random_bytes() {
  plain::Bytes bytes(cell_count);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(hash(0, i));
  return bytes;
}

void race_stencil() {
  plain::Bytes cells = random_bytes();
  Plane<std::uint8_t> from{side, side};
  Plane<std::uint8_t> to{side, side};
  for (int y = 0; y < side; ++y) std::copy_n(&cells[area({side, y})], side, from[y]);
  const std::ptrdiff_t down = from.stride();
  const std::array<kernels::StencilTap, 5> taps{{{0, 1}, {down - 1, 1}, {down, 1}, {down + 1, 1}, {2 * down, 1}}};
  const Work ours = [&] {
    for (int y = 0; y < side - 2; ++y) kernels::average_row(from[y], {taps, 5}, to[y], side);
  };
  const Work theirs = [&] { plain::five_cell_step(cells.data(), side, side); };
  ours();
  theirs();
  for (int y = 0; y < side - 2; ++y) {
    require_agreement(std::equal(to[y] + 1, to[y] + side - 1, &cells[area({side, y}) + 1]), "stencil");
  }
  race(on_target("five-cell stencil alone, 1024x1024"), "the plain scalar loop", ours, theirs);
}

void race_palette() {
  const plain::Bytes indices = random_bytes();
  kernels::ColorTable table;
  for (int i = 0; i < 256; ++i) table.set(i, {indices[i], indices[i + 256], indices[i + 512], indices[i + 768]});
  std::vector<std::uint8_t> bytes(sizeof(Color) * cell_count);
  std::vector<Color> pixels(cell_count);
  race(
      on_target("palette alone, 1024x1024"), "the plain scalar loop",
      [&] { kernels::look_up(indices.data(), table, bytes.data(), side * side); },
      [&] { plain::look_up(indices, table.colors.data(), pixels.data()); });
  require_agreement(std::memcmp(bytes.data(), pixels.data(), bytes.size()) == 0, "palette");
}

/// The share of a noise's variance that is gone over `lag` cells. It tells feature sizes and octaves apart.
double roughness(const Plane<float>& noise, int lag) {
  double change = 0;
  double power = 0;
  for (int y = 0; y < side; ++y) {
    for (int x = lag; x < side; ++x) {
      change += (noise[y][x] - noise[y][x - lag]) * (noise[y][x] - noise[y][x - lag]);
      power += 2 * noise[y][x] * noise[y][x];
    }
  }
  return change / power;
}

void race_noise(Plane<float>& ours) {
  constexpr float features = 8;
  FractalNoise noise{{.feature_width = 1, .feature_height = 1, .octaves = 4}, {side, features / side}, {{}, 120}, 1};
  Plane<float> theirs{side, side};
  const auto place = [](int cell) { return static_cast<float>(cell) * features / side; };
  race(
      on_target("four-octave noise, 1024x1024"), "stb_perlin",
      [&] {
        noise.set_time(0.3);
        noise.rows(0, features / side, 1, 0, ours);
      },
      [&] {
        for (int y = 0; y < side; ++y) {
          for (int x = 0; x < side; ++x) theirs[y][x] = stb_perlin_fbm_noise3(place(x), place(y), 0, 2, 0.5F, 4);
        }
      });
  // Their gradients are other random numbers, so the two can agree only in character.
  for (const int lag : {2, 16, 64})
    require_agreement(std::abs(roughness(ours, lag) / roughness(theirs, lag) - 1) < 0.3, "noise");
}

void race_compare(const Plane<float>& field) {
  std::vector<std::uint64_t> ours(cell_count / 64);
  std::vector<std::uint64_t> theirs(ours.size());
  race(
      on_target("compare with a level, 1024x1024"), "the plain scalar loop",
      [&] {
        for (int y = 0; y < side; ++y)
          kernels::compare_row(field[y], std::array{0.2F}, &ours[area({side / 64, y})], 0, side);
      },
      [&] {
        for (int y = 0; y < side; ++y) plain::compare(field[y], 0.2F, &theirs[area({side / 64, y})], side);
      });
  require_agreement(ours == theirs, "compare");
}

void race_metaballs() {
  std::vector<kernels::Ball> balls;
  for (int i = 0; i < 300; ++i) {
    const auto draw = [&](int which) { return static_cast<float>(uniform(hash(1, i, which))); };
    const float reach = side * (0.015F + 0.135F * draw(2));  // as the small balls of the droplets preset
    balls.push_back({side * draw(0), side * draw(1), reach, reach, 0.32F});
  }
  Plane<float> ours{side, side};
  std::vector<float> theirs(cell_count);
  race(
      on_target("300 metaballs, 1024x1024"), "every ball at every cell",
      [&] {
        ours.fill(0);
        for (const kernels::Ball& ball : balls) kernels::add_ball(ball, ours);
      },
      [&] { plain::sum_balls(balls, side, side, theirs.data()); });
  const auto is_near = [](float a, float b) { return std::abs(a - b) < 1e-4F; };
  for (int y = 0; y < side; ++y) {
    require_agreement(std::equal(ours[y], ours[y] + side, &theirs[area({side, y})], is_near), "metaballs");
  }
}

void run() {
  race_stencil();
  race_palette();
  Plane<float> noise{side, side};
  race_noise(noise);
  race_compare(noise);
  race_metaballs();
}

}  // namespace
}  // namespace brazier::bench

int main() { brazier::bench::on_best_targets(brazier::bench::run); }
