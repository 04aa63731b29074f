#pragma once

// Draws recipes from the declared ranges of the keys, with their ends drawn often.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>
#include <random>

#include "brazier/catalog.h"

namespace brazier::test {

/// BRAZIER_SEEDS asks for a longer run than the usual.
inline int seed_count(int usual) {
  const char* asked = std::getenv("BRAZIER_SEEDS");
  return asked != nullptr ? std::stoi(asked) : usual;
}

class RecipeDice {
 public:
  explicit RecipeDice(int seed) : random_{static_cast<std::uint32_t>(seed)} {}

  std::size_t below(std::size_t count) { return random_() % count; }
  auto one_of(const auto& choices) { return choices[below(std::size(choices))]; }

  /// Sets one key in `odds`.
  void set_keys(Recipe& recipe, std::size_t odds) {
    for (const Key& key : keys()) {
      if (const std::string value = value_for(key); !value.empty() && below(odds) == 0) recipe.set(key.name, value);
    }
  }

  /// Gives a key that can have them keyframes, one time in `odds`.
  void set_keyframes(Recipe& recipe, const Key& key, std::size_t odds, double last_time, const std::string& scope) {
    if (!key.animates || (key.is_clip && !scope.empty()) || below(odds) != 0) return;
    const std::string last = value_for(key);
    const char* ease = one_of(std::array{"smooth", "linear", "hold"});
    const std::string second = value_for(key);
    recipe.set(scope + "animate." + key.name,
               fmt::format(R"([[0, {}], [0.05, {}, "{}"], [{}, {}]])", value_for(key), second, ease, last_time, last));
  }

 private:
  std::string in_range(const Key& key, bool whole) {
    const double share = one_of(std::array{0.0, 1.0, below(1000) / 1e3, below(1000) / 1e5});
    const double value = std::lerp(key.min, key.max, share);
    return whole ? fmt::format("{:.0f}", value) : fmt::format("{}", value);
  }

  std::string value_for(const Key& key) {
    using enum Key::Type;
    const bool whole = key.type == integer || key.type == integer_pair || key.type == weights;
    const auto two = [&] {
      return fmt::format("{}", fmt::join(std::array{in_range(key, whole), in_range(key, whole)}, ", "));
    };
    switch (key.type) {
      case flag: return below(2) == 0 ? "true" : "false";
      case integer:
      case number:
      case rate: return in_range(key, whole);
      case integer_pair:
      case number_pair: return '[' + two() + ']';
      case choice: return one_of(key.words);
      case color: return fmt::format("#{:08x}", random_());
      case palette: return std::string{one_of(palettes()).name};
      case levels: return '[' + in_range(key, whole) + ']';
      case weights: return fmt::format("[[{0}, 1], [0, {0}]]", two());
      case formula:
        return one_of(std::array{"1 / (x - 0.5) ^ 99", "1e38 * 1e38 * noise", "plume / fuel", "sin(1e30 * t)"});
      default: return {};
    }
  }

  std::mt19937 random_;
};

}  // namespace brazier::test
