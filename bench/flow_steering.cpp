// What a swirl or a solid adds to the time of a `flow` clip.

#include <array>
#include <string>

#include "brazier/export.h"
#include "race.h"

namespace brazier::bench {
namespace {

void race_steered(std::string_view work, const std::string& steered, const std::string& plain) {
  const auto clip = [](const std::string& toml) -> Work {
    return [recipe = Recipe::parse("version = 2\nsize = [360, 360]\nglow.strength = 0.3\n" + toml)] {
      ExportOptions options;
      options.threads = 1;
      export_fire(recipe, std::array{Output{"/dev/null", "rgba"}}, options);
    };
  };
  race(work, "the same with none", clip(steered), clip(plain));
}

void run() {
  race_steered("`flow` with a swirl", "swirl = 0.25", "");
  const std::string ring = "flow.outward = true\nflow.height = 0.15\nfuel.shape = 'ring'\nfuel.position = [0.5, 0.5]\n";
  race_steered("`flow` with a swirl, outward", ring + "swirl = 0.5", ring);

  // Both sides draw the ball.
  const std::string ball =
      "layers = ['fire', 'ball']\n[layer.ball]\nengine = 'none'\n"
      "fuel = { shape = 'disc', position = [0.5, 0.55], size = [0.2, 0.2] }\n";
  race_steered("`flow` round a solid", ball + "solid = true", ball);
  const std::string moving = ball + "animate.fuel.position = [[0, [0.3, 0.55]], [1, [0.7, 0.55]]]\n";
  race_steered("`flow` round a solid that moves", moving + "solid = true", moving);
}

}  // namespace
}  // namespace brazier::bench

int main() { brazier::bench::run(); }
