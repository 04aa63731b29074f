// What firelight and haze add to a frame.

#include "brazier/fire.h"
#include "race.h"

namespace brazier::bench {
namespace {

/// A whole loop, since frames differ in cost.
double seconds_a_frame(Fire& fire, int frames, std::vector<std::uint8_t>& rgba) {
  const Work loop = [&] {
    for (int frame = 0; frame < frames; ++frame) {
      fire.seek(frame);
      fire.paint(rgba);
    }
  };
  return best_seconds(loop) / frames;
}

void run_lighting() {
  const Recipe lit =
      Recipe::preset("bonfire").with(std::array{Setting{"size", "[1920, 1080]"}, Setting{"duration", "1"}});
  Recipe unlit = lit;
  unlit.set("light.strength", "0");
  unlit.set("haze.strength", "0");
  std::vector<std::uint8_t> rgba(std::size_t{4} * 1920 * 1080);
  auto wall = std::make_shared<std::vector<std::uint8_t>>(rgba.size());
  for (std::size_t i = 0; i < wall->size(); ++i) (*wall)[i] = i % 4 == 3 ? 255 : i % 61;
  Fuel fuel;
  fuel.backdrop = [wall](int /*frame*/) { return wall; };

  std::array fires{Fire{lit, fuel}, Fire{unlit, fuel}, Fire{unlit}};
  std::array<double, 3> best{1e9, 1e9, 1e9};
  for (int round = 0; round < 3; ++round) {
    for (std::size_t i = 0; i < fires.size(); ++i)
      best[i] = std::min(best[i], seconds_a_frame(fires[i], lit.frame_count(), rgba));
  }
  const std::string_view work = "a 1080p `bonfire` frame on a backdrop, with light and haze";
  print_row(work, "the same without them", best[0], best[1]);
  print_row(work, "the same with no backdrop", best[0], best[2]);
}

}  // namespace
}  // namespace brazier::bench

int main() { brazier::bench::run_lighting(); }
