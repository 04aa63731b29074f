#include <cstdlib>
#include <new>

#include "brazier/catalog.h"
#include "support/live.h"

namespace {

std::size_t allocations = 0;

void* counted(void* memory) {
  if (memory == nullptr) throw std::bad_alloc{};
  ++allocations;
  return memory;
}

}  // namespace

// The standard library's other forms call these.
void* operator new(std::size_t size) { return counted(std::malloc(size + 1)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto step = static_cast<std::size_t>(alignment);
  return counted(std::aligned_alloc(step, (size / step + 1) * step));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

namespace brazier::test {
namespace {

/// A game's frame, with all that it may change. Its inputs come round every 30 frames.
struct Game {
  explicit Game(const Recipe& recipe) : fire{recipe, fuel} {}

  std::size_t allocations_in(int frames) {
    const std::size_t before = allocations;
    for (int frame = 0; frame < frames; ++frame) {
      const double phase = frame % 30 / 30.0;
      place_torch(fuel, 0.2 + 0.6 * phase);
      fire.set_fuel(fuel);
      fire.set_strength(1 - phase / 2);
      fire.set_wind(phase - 0.5);
      fire.advance(tick);
      fire.paint(rgba);
      fire.trace(shapes);
      EXPECT_FALSE(fire.field().heat.empty() || fire.fuel().heat.empty());
    }
    return allocations - before;
  }

  Fuel fuel = torch_at(0.5);
  Fire fire;
  std::vector<std::uint8_t> rgba = std::vector<std::uint8_t>(4 * fuel.mask.size());
  Shapes shapes;
};

TEST(Allocation, NoneInAFrameOfAnyEngineAndStyle) {
  for (const char* engine : burning_engines()) {
    for (const char* style : {"smooth", "bands", "pixel"}) {
      Game game{live(engine, {{"loop", "true"},
                              {"duration", "1"},
                              {"paint.style", style},
                              {"glow.strength", "0.3"},
                              {"sparks.rate", "40"},
                              {"fuel.draw", "color"}})};
      EXPECT_GT(game.allocations_in(120), 0) << "the counter does not count";
      EXPECT_EQ(game.allocations_in(30), 0) << engine << ' ' << style;
    }
  }
}

TEST(Allocation, NoneForFirelightHazeOrPasses) {
  Fire fire{live("flow", {{"fuel.draw", "color"}, {"light.strength", "1"}, {"paint.additive", "0.5"}}), torch_at(0.5)};
  std::vector<float> floats(std::size_t{4} * live_size.width * live_size.height);
  const auto burn = [&] {
    fire.advance(tick);
    fire.paint_linear(floats);
    for (const Pass pass : {Pass::emission, Pass::light, Pass::haze, Pass::motion, Pass::normal})
      fire.paint_pass(pass, floats);
  };
  for (int frame = 0; frame < 3; ++frame) burn();
  const std::size_t before = allocations;
  for (int frame = 0; frame < 10; ++frame) burn();
  EXPECT_EQ(allocations, before);
}

// Outlines that never repeat may need more room than any before them, but ever more rarely.
TEST(Allocation, OnlyForRecordOutlinesInAFireThatNeverRepeats) {
  for (const char* engine : burning_engines()) {
    Game game{live(engine)};
    game.allocations_in(600);
    EXPECT_LT(game.allocations_in(300), 10) << engine;
  }
}

TEST(Allocation, NoneWhileAnyPresetBurnsOnOrIsSought) {
  for (const Preset& preset : presets()) {
    const Recipe recipe = with(Recipe::preset(preset.name), {{"size", "[96, 48]"}, {"loop", "false"}});
    Fire fire{recipe, recipe.get("fuel.fixed") == "true" ? Fuel{} : torch_at(0.5)};
    std::vector<std::uint8_t> rgba(std::size_t{4} * live_size.width * live_size.height);
    const auto burn = [&] {
      fire.seek(3);
      for (const double seconds : {0.0, 0.004, tick, 0.3, 0.3}) {
        fire.advance(seconds);
        fire.paint(rgba);
      }
    };
    burn();
    const std::size_t before = allocations;
    burn();
    EXPECT_EQ(allocations, before) << preset.name;
  }
}

}  // namespace
}  // namespace brazier::test
