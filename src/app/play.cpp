#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <tuple>
#include <utility>

#include "app/commands.h"
#include "app/half_blocks.h"
#include "app/recipe_sources.h"
#include "app/reporter.h"
#include "app/signals.h"
#include "app/terminal.h"
#include "brazier/catalog.h"
#include "brazier/fire.h"
#include "brazier/load.h"

namespace brazier::app {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point then) { return std::chrono::duration<double>{Clock::now() - then}.count(); }

/// The name after `current` in a list, or before it. From a name that is not in the list, its first or last.
std::string neighbour(const auto& list, std::string_view current, int step) {
  const auto count = std::ssize(list);
  const auto at =
      std::find_if(list.begin(), list.end(), [&](auto& item) { return item.name == current; }) - list.begin();
  return std::string{list[at == count && step > 0 ? 0 : (at + step + count) % count].name};
}

std::string name_of_palette(const std::vector<Stop>& stops) {
  const auto is_same = [&](const PaletteInfo& palette) {
    Recipe recipe;
    recipe.set("paint.palette", palette.name);
    const std::vector<Stop> others = palette_of(recipe);
    return std::equal(stops.begin(), stops.end(), others.begin(), others.end(),
                      [](const Stop& a, const Stop& b) { return a.color == b.color; });
  };
  const auto found = std::find_if(palettes().begin(), palettes().end(), is_same);
  return std::string{found != palettes().end() ? found->name : "own colours"};
}

/// The seconds after which a one-shot is played again. A fire that burns on has none.
std::optional<double> life_of(const Recipe& recipe) {
  if (recipe.get("burn.die") == "0" && recipe.get("repeat") == "true") return std::nullopt;
  return recipe.frame_count() / recipe.frame_rate().per_second();
}

class Player {
 public:
  Player(const RecipeOptions& options, Recipe recipe, FileReader read)
      : options_{options},
        read_{std::move(read)},
        name_{fmt::format("{}", fmt::join(options.names, " + "))},
        recipe_{std::move(recipe)} {}

  void run() {
    while (!quit_ && !signals::stop_requested()) {
      if (signals::suspend_requested()) {
        Terminal::suspend();
        fire_.reset();
      }
      if (!fire_ || Terminal::size() != window_) light();
      const double elapsed = seconds_since(last_tick_);
      last_tick_ = Clock::now();
      if (!paused_) advance(elapsed);
      fire_->paint(rgba_);
      Terminal::write(screen_->show(rgba_));
      obey(Terminal::read_keys(std::min(1 / recipe_.frame_rate().per_second(), 0.1) - seconds_since(last_tick_)));
    }
  }

 private:
  void light() {
    constexpr int largest = 2048;
    window_ = Terminal::size();
    const Size size{std::min(window_.width, largest), 2 * std::clamp(window_.height - 1, 1, largest)};
    Recipe fitted = recipe_.with({{Setting{"size", fmt::format("[{}, {}]", size.width, size.height)}}});
    fitted.reset("cell");
    const Scene scene = load_scene(fitted, read_);
    fire_ = Fire{scene.recipe, scene.fuel};
    life_ = life_of(scene.recipe);
    screen_.emplace(size, Terminal::has_true_color());
    rgba_.resize(std::size_t{4} * size.width * size.height);
    age_ = 0;
    Terminal::write("\x1b[0m\x1b[2J");
    show_status();
    last_tick_ = Clock::now();
  }

  void advance(double seconds) {
    age_ += seconds;
    fire_->advance(seconds);
    if (life_ && age_ > *life_) {
      age_ = 0;
      fire_->seek(0);
    }
  }

  [[nodiscard]] std::string palette() const {
    const std::string written = recipe_.get("paint.palette");
    if (written == R"("auto")") return name_of_palette(palette_of(recipe_));
    return written.starts_with('"') ? written.substr(1, written.size() - 2) : "own colours";
  }

  void show_status() const {
    if (window_.height < 2) return;
    const std::string status = fmt::format(" {} · {}   q quit   space {}   n/p preset   c/C palette", printable(name_),
                                           printable(palette()), paused_ ? "play " : "pause");
    Terminal::write(fmt::format("\x1b[{};1H\x1b[0m\x1b[2K{}", window_.height, status));
  }

  void obey(std::string_view keys) {
    while (!keys.empty()) {
      const bool is_arrow = keys.size() >= 3 && keys[0] == '\x1b' && keys[2] >= 'A' && keys[2] <= 'D';
      const char key = is_arrow ? "Ccnp"[keys[2] - 'A'] : keys[0];
      if (key == 'q' || key == 'Q' || keys == "\x1b") quit_ = true;
      if (key == 'n' || key == 'p') change_preset(key == 'n' ? 1 : -1);
      if (key == 'c' || key == 'C') change_palette(key == 'c' ? 1 : -1);
      if (key == ' ') {
        paused_ = !paused_;
        show_status();
      }
      keys.remove_prefix(is_arrow ? 3 : 1);
    }
  }

  void change_preset(int step) {
    show_next(presets(), name_, step, [&](const std::string& preset) {
      name_ = preset;
      recipe_ = options_.applied_to(Recipe::preset(preset));
    });
  }

  void change_palette(int step) {
    show_next(palettes(), palette(), step, [&](const std::string& palette) {
      recipe_ = recipe_.with({{Setting{"paint.palette", palette}}});
    });
  }

  /// Passes over those that do not suit the command line's keys or the window. If none does, the fire stays.
  void show_next(const auto& list, std::string item, int step, const auto& choose) {
    const std::pair before{name_, recipe_};
    for (std::size_t tried = 0; tried < list.size(); ++tried) {
      item = neighbour(list, item, step);
      try {
        choose(item);
        return light();
      } catch (const Error&) {
        std::tie(name_, recipe_) = before;
      }
    }
  }

  Terminal terminal_;
  const RecipeOptions& options_;
  FileReader read_;
  std::string name_;
  Recipe recipe_;
  Size window_;
  std::optional<Fire> fire_;
  std::optional<HalfBlocks> screen_;
  std::vector<std::uint8_t> rgba_;
  Clock::time_point last_tick_;
  std::optional<double> life_;
  double age_ = 0;
  bool paused_ = false;
  bool quit_ = false;
};

}  // namespace

void play(const RecipeOptions& options) {
  const RecipeSources sources{options.names};
  const Recipe recipe = options.applied_to(sources.recipe());
  for (const std::string& warning : load_scene(recipe, sources.reader()).warnings) print_warning(warning);
  Player{options, recipe, sources.reader()}.run();
}

}  // namespace brazier::app
