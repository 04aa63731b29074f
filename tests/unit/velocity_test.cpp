// What an engine says of its motion, against how its field does move.

#include <algorithm>
#include <cmath>

#include "core/engines/engine_list.h"
#include "core/time/driver.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

float read_between(const HeatMap& field, double x, double y) {
  const Size size = field.size();
  x = std::clamp(x, 0.0, size.width - 1.001);
  y = std::clamp(y, 0.0, size.height - 1.001);
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const auto along = [&](int row) { return std::lerp(field.at(left, row), field.at(left + 1, row), x - left); };
  return static_cast<float>(std::lerp(along(top), along(top + 1), y - top));
}

/// How far the next frame is from this one, once that has been moved by each multiple of its velocity.
std::vector<double> misses_of(const std::string& toml, std::initializer_list<double> multiples) {
  const Recipe recipe = Recipe::parse("size = [64, 64]\nloop = false\nfps = 60\n" + toml);
  const Stage stage = stage_of(recipe);
  const Host host;
  std::unique_ptr<Engine> made = engine_of(recipe).make(recipe, stage, host);
  Engine& engine = *made;
  Timeline timeline{recipe, stage, engine.own_fuel()};
  timeline.set_fuel({});
  Driver driver{recipe, std::move(made), timeline, true, host};
  HeatMap now;
  HeatMap next;
  Velocity velocity;
  driver.seek(3);
  driver.draw(now);
  engine.draw_velocity(velocity);
  driver.seek(4);
  driver.draw(next);

  const int width = stage.grid.width;
  const int height = stage.grid.height;
  std::vector<double> misses;
  for (const double multiple : multiples) {
    const double cells = multiple * height / 60;
    double& miss = misses.emplace_back();
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const auto at = [&](const Plane<float>& plane) {
          return plane[(2 * y + 1) * plane.height() / (2 * height)][(2 * x + 1) * plane.width() / (2 * width)];
        };
        const double moved = read_between(now, x - cells * at(velocity.x), y - cells * at(velocity.y));
        miss += (moved - next.at(x, y)) * (moved - next.at(x, y));
      }
    }
  }
  return misses;
}

class VelocityOf : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Each, VelocityOf,
                         testing::Values("", "wind = 0.8", "flow.direction = 60", "flow.outward = true",
                                         "flow.outward = true\nswirl = 0.4", "engine = 'noise'\nwind = 0.5",
                                         "engine = 'metaball'", "engine = 'heat'\nwind = 0.5\nheat.hidden = 8"));

TEST_P(VelocityOf, CarriesAFrameTowardsTheNext) {
  const std::vector<double> misses = misses_of(GetParam(), {1, 0, 2.5});
  EXPECT_LT(misses[0], 0.75 * misses[1]);
  EXPECT_LT(misses[0], misses[2]);
}

}  // namespace
}  // namespace brazier::test
