// How the volume engine moves and is steered.

#include <cmath>
#include <numeric>
#include <utility>

#include "core/engines/engine_list.h"
#include "core/grid/box.h"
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
double value_at(const Plane<float>& plane, double x, double y) {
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
    const double across = x + seconds * value_at(velocities[i].x, x, y) * height / width;
    const double down = y + seconds * value_at(velocities[i].y, x, y);
    return value_at(fields[i].values, across, down) + value_at(fields[i].smoke_alpha, across, down);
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
  for (const char* preset : {"explosion", "bonfire"}) {
    VolumeRig rig{with(Recipe::preset(preset), {{"size", "[64, 80]"}, {"fps", "60"}, {"loop", "false"}})};
    std::array<double, 3> errors{};
    for (int frame = 0; frame < 12; frame += 3) {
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
    EXPECT_LT(errors[1], 0.9 * errors[2]) << preset;
  }
}

/// How much of each pixel is covered, and sums over that.
struct Cover {
  Cover(Fire& fire, int frame) : size{fire.size()} {
    fire.seek(frame);
    pixels = pixels_of(fire);
  }

  [[nodiscard]] double at(int x, int y) const { return pixels[area({size.width, y}) + x].a / 255.0; }

  [[nodiscard]] double within(const Box& box) const {
    double sum = 0;
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) sum += at(x, y);
    }
    return sum;
  }

  [[nodiscard]] double total() const { return within(Box::whole(size)); }
  [[nodiscard]] double row(int y) const { return within({0, y, size.width, y + 1}); }
  [[nodiscard]] double column(int x) const { return within({x, 0, x + 1, size.height}); }

  /// Of a function of the place, in pixels from the middle.
  [[nodiscard]] double mean(const auto& of) const {
    double sum = 0;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x)
        sum += at(x, y) * of(x + 0.5 - size.width / 2.0, y + 0.5 - size.height / 2.0);
    }
    return sum / total();
  }

  [[nodiscard]] double rightness() const {
    return mean([](double x, double /*y*/) { return x; });
  }

  Size size;
  std::vector<Color> pixels;
};

Recipe small_flame(Settings more = {}) {
  return with(with(Recipe{}, {{"engine", "volume"},
                              {"size", "[48, 48]"},
                              {"duration", "0.6"},
                              {"fuel.shape", "disc"},
                              {"fuel.size", "[0.15, 0.15]"},
                              {"fuel.position", "[0.5, 0.75]"}}),
              more);
}

Recipe small_blast(const char* preset, Settings more = {}) {
  return with(with(Recipe::preset(preset), {{"size", "[48, 48]"}, {"glow.strength", "0"}}), more);
}

TEST(VolumeMotion, AnExplosionsSmokeSpreadsAsItThins) {
  Fire fire{small_blast("explosion")};
  const auto radius = [](double x, double y) { return std::hypot(x, y); };
  const Cover young{fire, 15};
  const Cover grown{fire, 30};
  const Cover old{fire, 50};
  EXPECT_GT(grown.mean(radius), 1.1 * young.mean(radius));
  EXPECT_GT(old.mean(radius), 0.95 * grown.mean(radius));
  EXPECT_LT(old.total(), 0.6 * grown.total());
}

TEST(VolumeMotion, ACartoonsSmokeLastsToTheEnd) {
  const Recipe recipe = small_blast("toon-explosion");
  Fire fire{recipe};
  const double most = Cover{fire, recipe.frame_count() / 2}.total();
  EXPECT_THAT(Cover(fire, recipe.frame_count() - 2).total(), testing::AllOf(testing::Gt(0), testing::Lt(most / 2)));
  EXPECT_EQ(Cover(fire, recipe.frame_count() - 1).total(), 0);
}

TEST(VolumeMotion, ABlastKeepsToItsCone) {
  Fire fire{small_blast("explosion", {{"volume.cone", "40"}, {"volume.blast", "0.4"}, {"volume.direction", "-90"}})};
  const Cover cover{fire, 4};
  EXPECT_LT(cover.rightness(), -3);
  EXPECT_LT(cover.within({30, 0, 48, 48}), 0.01 * cover.total());
}

TEST(VolumeMotion, AMushroomHasACapOnAStem) {
  Fire fire{small_blast("mushroom")};
  const Cover cover{fire, 45};
  double cap = 0;
  for (int y = 0; y < 24; ++y) cap = std::max(cap, cover.row(y));
  EXPECT_THAT(cover.row(34), testing::AllOf(testing::Gt(1), testing::Lt(cap / 2)));
}

TEST(VolumeMotion, ACalmFlameIsOneTongueOfItsHeight) {
  for (const double height : {0.3, 0.55}) {
    Fire fire{small_flame({{"size", "[48, 96]"},
                           {"fuel.size", "[0.1, 0.1]"},
                           {"volume.turbulence", "0.03"},
                           {"volume.detail", "0"},
                           {"volume.height", std::to_string(height)}})};
    for (const int frame : {0, 6, 12}) {
      const Cover cover{fire, frame};
      int tip = 0;
      while (cover.row(tip) < 0.5) ++tip;
      EXPECT_NEAR(0.75 - tip / 96.0, height, 0.08);
      for (int y = tip; y < 72; ++y) {
        int edges = 0;
        for (int x = 1; x < 48; ++x) edges += static_cast<int>((cover.at(x, y) > 0.3) != (cover.at(x - 1, y) > 0.3));
        EXPECT_LE(edges, 2) << y;
      }
    }
  }
}

TEST(VolumeMotion, ATrailIsUnbrokenAndWidens) {
  Fire fire{small_flame({{"size", "[96, 100]"},
                         {"volume.quality", "draft"},
                         {"burn.ignite", "0.01"},
                         {"fps", "15"},
                         {"loop", "false"},
                         {"duration", "2"},
                         {"overflow", "true"},
                         {"fuel.size", "[0.07, 0.07]"},
                         {"volume.brightness", "0"},
                         {"volume.speed", "0.15"},
                         {"smoke.life", "3"},
                         {"animate.fuel.position", R"([[0, [-0.1, 0.7], "linear"], [1, [1.1, 0.7]]])"}})};
  const Cover fresh{fire, 15};
  for (int x = 4; x < 92; ++x) EXPECT_GT(fresh.column(x), 4) << x;
  const Box end{64, 0, 88, 100};
  EXPECT_GT(Cover(fire, 28).within(end), 1.3 * fresh.within(end));
}

TEST(VolumeSteering, ASwirlTurnsTheFlamesItsWay) {
  for (const double way : {-1.0, 1.0}) {
    Fire fire{small_flame({{"swirl", std::to_string(0.6 * way)}})};
    EXPECT_GT(way * Cover(fire, 0).rightness(), 2);
  }
}

TEST(VolumeSteering, DirectionAndSmokeTakeKeyframes) {
  const Recipe recipe =
      small_flame({{"loop", "false"}, {"duration", "3"}, {"fps", "15"}, {"fuel.position", "[0.5, 0.5]"}});
  Fire turning{with(recipe, {{"animate.volume.direction", "[[0.6, -90], [1, 90]]"}})};
  const auto lean_from = [&](int first) {
    double sum = 0;
    for (int frame = first; frame < first + 8; ++frame) sum += Cover{turning, frame}.rightness();
    return sum / 8;
  };
  EXPECT_LT(lean_from(0), -2);
  EXPECT_GT(lean_from(24), 2);
  Fire puffing{with(recipe, {{"volume.brightness", "0"},
                             {"smoke.life", "0.4"},
                             {"animate.smoke.amount", "[[0, 0], [0.5, 1], [1, 1], [1.2, 0]]"}})};
  EXPECT_EQ(Cover(puffing, 0).total(), 0);
  EXPECT_GT(Cover(puffing, 15).total(), 50);
  EXPECT_EQ(Cover(puffing, 40).total(), 0);
}

/// An unseen slab from 19 to 29 across, and from 22 to 26 down.
Recipe under_slab(Settings more = {}) {
  return with(small_flame({{"layers", R"(["fire", "slab"])"},
                           {"volume.height", "1"},
                           {"smoke.amount", "0.5"},
                           {"layer.slab.solid", "true"},
                           {"layer.slab.engine", "none"},
                           {"layer.slab.fuel.draw", "none"},
                           {"layer.slab.fuel.shape", "rectangle"},
                           {"layer.slab.fuel.size", "[0.25, 0.13]"},
                           {"layer.slab.fuel.position", "[0.5, 0.5]"}}),
              more);
}

TEST(VolumeSteering, FlameAndSmokeGoRoundASolid) {
  Fire fire{under_slab()};
  for (const int frame : {0, 9}) {
    const Cover cover{fire, frame};
    EXPECT_LT(cover.within({20, 23, 28, 25}), 0.1);
    EXPECT_GT(cover.within({8, 14, 18, 26}), 8);
    EXPECT_GT(cover.within({30, 14, 40, 26}), 8);
  }
}

TEST(VolumeSteering, ASolidThatMovesPushesSmokeAhead) {
  const Recipe still = under_slab({{"loop", "false"},
                                   {"volume.brightness", "0"},
                                   {"volume.speed", "0.3"},
                                   {"smoke.life", "3"},
                                   {"fps", "15"},
                                   {"layer.slab.fuel.size", "[0.1, 0.5]"},
                                   {"layer.slab.fuel.position", "[0.1, 0.4]"}});
  Fire left_alone{still};
  Fire pushed{
      with(still, {{"layer.slab.animate.fuel.position", R"([[0, [0.1, 0.4], "linear"], [0.5, [0.65, 0.4]]])"}})};
  const Box ahead{35, 10, 48, 30};
  EXPECT_GT(Cover(pushed, 8).within(ahead), Cover(left_alone, 8).within(ahead) + 20);
}

TEST(VolumeSteering, ALoopStaysExactAndHasNoSeam) {
  Fire fire{under_slab({{"duration", "1"},
                        {"layer.fire.animate.swirl", "[[0, 0.2], [0.5, -0.2]]"},
                        {"layer.fire.animate.volume.direction", "[[0, -20], [0.5, 20]]"},
                        {"layer.slab.animate.fuel.position", "[[0, [0.4, 0.5]], [0.5, [0.6, 0.5]]]"}})};
  const std::vector<Color> first = pixels_of(fire);
  std::vector<Color> last = first;
  std::vector<double> changes;
  for (int frame = 0; frame < 30; ++frame) {
    fire.advance(1.0 / 30);
    const std::vector<Color> before = std::exchange(last, pixels_of(fire));
    changes.push_back(std::inner_product(last.begin(), last.end(), before.begin(), 0.0, std::plus{},
                                         [](Color a, Color b) { return std::abs(a.a - b.a); }));
  }
  EXPECT_TRUE(same(last, first));
  EXPECT_LT(changes.back(), 1.1 * *std::max_element(changes.begin(), changes.end() - 1));
}

}  // namespace
}  // namespace brazier::test
