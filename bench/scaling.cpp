// What ten times the work costs.

#include <array>

#include "brazier/export.h"
#include "race.h"

namespace brazier::bench {
namespace {

void scale(std::string_view work, std::string_view toml, std::string_view key, std::string_view small,
           std::string_view large) {
  const auto seconds_at = [&](std::string_view value) {
    Recipe recipe = Recipe::parse(toml);
    recipe.set(key, value);
    ExportOptions options;
    options.threads = 1;
    const Work render = [&] { export_fire(recipe, std::array{Output{"/dev/null", "apng"}}, options); };
    return std::min({best_seconds(render), best_seconds(render), best_seconds(render)});
  };
  fmt::print("| ten times the {} | {:.1f} times the time |\n", work, seconds_at(large) / seconds_at(small));
}

}  // namespace
}  // namespace brazier::bench

int main() {
  using brazier::bench::scale;
  scale("pixels: `flow`", "", "size", "[360, 360]", "[1138, 1138]");
  scale("pixels and cells: `flow`", "cell = 1\ntile = true", "size", "[800, 256]", "[8000, 256]");
  scale("pixels and cells: `noise`", "engine = 'noise'\ncell = 1", "size", "[360, 360]", "[1138, 1138]");
  scale("pixels and cells: `heat`", "engine = 'heat'\ncell = 1", "size", "[360, 360]", "[1138, 1138]");
  scale("frames: `flow`", "", "duration", "4", "40");
  scale("balls", "engine = 'metaball'\nsize = [360, 360]", "metaball.rate", "100", "1000");
}
