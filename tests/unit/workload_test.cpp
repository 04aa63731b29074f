// The limits on how much work a run-in and a frame may take.

#include "core/time/replay.h"
#include "support/fires.h"

namespace brazier::test {
namespace {

/// It never forgets its start, so its run-in goes on for as long as is allowed.
struct EndlessStepper final : Stepper {
  [[nodiscard]] Pace pace() const override { return {60, 20, 1000}; }
  [[nodiscard]] Plane<float> own_fuel() const override { return {}; }
  void take(const Inputs& /*inputs*/) override {}
  void draw(HeatMap& /*field*/) override {}
  void start(Start /*start*/) override {}
  void step(Step /*step*/) override { ++steps; }
  [[nodiscard]] Hash fingerprint() const override { return steps; }

  Hash steps = 0;
};

TEST(Workload, FuelThatIsCostlyToMoveShortensTheLongestRunIn) {
  const auto steps_with = [](double feeding_work) {
    EndlessStepper stepper;
    Clock clock;
    clock.frames = 60;
    clock.loop = true;
    Replay replay{stepper, clock, [](std::int64_t /*step*/) {}};
    replay.settle(feeding_work, 0);
    EXPECT_FALSE(replay.closes());
    return stepper.steps;
  };
  EXPECT_GT(steps_with(0), 16000);
  EXPECT_LT(steps_with(1e8), 300);
}

TEST(Workload, FramesThatWouldTakeMinutesAreRefused) {
  const Recipe huge = with({}, {{"size", "[8192, 8192]"}, {"cell", "1"}, {"fps", "1"}});
  const auto refused = [&](Settings settings) { return refusal([&] { const Fire fire{with(huge, settings)}; }); };
  using testing::HasSubstr;
  EXPECT_THAT(refused({}), HasSubstr("cell: flow would need 67108864 cells"));
  EXPECT_THAT(refused({{"cell", "3"}, {"flow.speed", "6"}, {"flow.layers", "1"}, {"flow.detail", "0"}}),
              HasSubstr("higher fps"));
  EXPECT_THAT(refused({{"engine", "heat"}, {"heat.rate", "1000"}}), HasSubstr("heat.rate"));
  EXPECT_THAT(refused({{"engine", "noise"}, {"noise.formula", "sin(x) ^ cos(y)"}}), HasSubstr("noise.formula"));
  EXPECT_THAT(refused({{"engine", "metaball"}, {"metaball.rate", "1000"}, {"metaball.shrink", "0"}}),
              HasSubstr("metaball.rate"));
}

}  // namespace
}  // namespace brazier::test
