// How the volume engine moves and is steered, with nothing between the test and the engine.

#include <cmath>

#include "core/engines/engine_list.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

/// An engine on its own fuel, at frame 0.
class VolumeRig {
 public:
  explicit VolumeRig(const Recipe& recipe)
      : stage_{stage_of(recipe)}, engine_{engine_of(recipe).make(recipe, stage_, host_)} {
    const Plane<float> fuel = engine_->own_fuel();
    engine_->take({.controls = {}, .fuel = &fuel});
    pace_ = engine_->stepper()->pace();
    engine_->stepper()->start(Stepper::Start::alight);
    step_ = -pace_.chaotic_run_in.value_or(0);
    go_to(0);
  }

  void go_to(int frame) {
    const std::int64_t steps_per_frame = pace_.steps_per_period / stage_.clock.frames;
    for (; step_ < frame * steps_per_frame; ++step_) {
      const double end = static_cast<double>(step_ + 1) / static_cast<double>(steps_per_frame);
      engine_->take({.controls = {.seconds = stage_.clock.seconds(end)}});
      engine_->stepper()->step({.index = step_});
    }
    engine_->draw(field);
    engine_->draw_velocity(velocity);
  }

  HeatMap field;
  Velocity velocity;

 private:
  Host host_;
  Stage stage_;
  std::unique_ptr<Engine> engine_;
  Stepper::Pace pace_;
  std::int64_t step_ = 0;
};

/// At a place in fractions of the plane.
double read_between(const Plane<float>& plane, double x, double y) {
  x = std::clamp(x * plane.width() - 0.5, 0.0, plane.width() - 1.001);
  y = std::clamp(y * plane.height() - 0.5, 0.0, plane.height() - 1.001);
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const auto row = [&](int at) { return std::lerp(double{plane[at][left]}, plane[at][left + 1], x - left); };
  return std::lerp(row(top), row(top + 1), y - top);
}

/// How far a frame is from the mean of its neighbours, each moved towards it by `share` of its velocity.
double error_between(const std::array<HeatMap, 3>& fields, const std::array<Velocity, 3>& velocities, double share) {
  const int width = fields[1].size().width;
  const int height = fields[1].size().height;
  const auto seen = [&](int i, double x, double y) {
    const double seconds = share * (i - 1) / 60;
    const double across = x + seconds * read_between(velocities[i].x, x, y) * height / width;
    const double down = y + seconds * read_between(velocities[i].y, x, y);
    return read_between(fields[i].values, across, down) + read_between(fields[i].smoke_alpha, across, down);
  };
  double error = 0;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const auto [u, v] = std::array{(x + 0.5) / width, (y + 0.5) / height};
      error += std::abs(seen(1, u, v) - (seen(0, u, v) + seen(2, u, v)) / 2);
    }
  }
  return error;
}

TEST(VolumeMotion, ItsVelocityFindsTheFramesBetween) {
  for (const char* preset : {"bonfire"}) {
    VolumeRig rig{with(Recipe::preset(preset), {{"size", "[80, 96]"}, {"fps", "60"}, {"loop", "false"}})};
    std::array<double, 3> errors{};
    for (int frame = 0; frame < 30; frame += 3) {
      std::array<HeatMap, 3> fields;
      std::array<Velocity, 3> velocities;
      for (int i = 0; i < 3; ++i) {
        rig.go_to(frame + i);
        fields[i] = rig.field;
        velocities[i] = rig.velocity;
      }
      for (int share = 0; share < 3; ++share) errors[share] += error_between(fields, velocities, share);
    }
    EXPECT_LT(errors[1], 0.75 * errors[0]) << preset;
    EXPECT_LT(errors[1], 0.75 * errors[2]) << preset;
  }
}

}  // namespace
}  // namespace brazier::test
