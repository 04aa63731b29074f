#pragma once

// What can be known of an engine without running it. Code outside this folder asks here, and tests no engine's name.

#include <cmath>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/engines/engine.h"
#include "core/grid/stage.h"
#include "core/keys/key_table.h"

namespace brazier {

/// Where a recipe's flames go. Whoever places the fuel, or makes a canvas around it, needs no more of an engine.
struct Plume {
  double heading = 0;            ///< in turns clockwise from up
  double reach = 0.6;            ///< how far the last lick gets from the fuel, in canvas heights
  double speed = 1;              ///< in canvas heights a second
  bool has_fine_detail = false;  ///< so that it needs a cell for each pixel of a small canvas
  bool outward = false;          ///< they go out on all sides, and have no heading
  bool has_flames = true;
  bool has_smoke = false;
  bool is_one_shot = false;  ///< it goes off as its layer starts and is over by the end, whatever [burn] says
};

/// The most memory that a recipe's engines may take together.
constexpr double most_engine_bytes = 2e9;

/// What may be given up, to have a layer for less.
enum class Saving {
  streaks,  ///< detail inside the flames, which would only make their outlines larger files
  detail,   ///< the finest detail. It stays the same fire
  looks,    ///< all but the rough idea of it
};

/// A key's value, as Recipe::set() takes it.
struct Shortcut {
  std::string_view key;
  std::string value;
};

/// The functions take a recipe with no layers.
struct EngineKind {
  EngineInfo info;
  void (*declare_keys)(std::vector<KeyDeclaration>& declarations);
  std::unique_ptr<Engine> (*make)(const Recipe& recipe, const Stage& stage, const Host& host);
  double (*auto_cell)(const Recipe& recipe);
  /// About the most memory that one engine takes, with the copies of its fuel that feed it.
  double (*bytes)(const Recipe& recipe, const Stage& stage);
  Plume (*plume)(const Recipe& recipe) = [](const Recipe& /*recipe*/) { return Plume{}; };
  /// For a key of its own, or one that all engines share: why this recipe leaves it nothing to do, and what would help.
  std::string_view (*why_idle)(const Recipe& recipe, std::string_view key) =
      [](const Recipe& /*recipe*/, std::string_view /*key*/) { return std::string_view{}; };
  /// None where nothing would be saved.
  std::vector<Shortcut> (*shortcuts)(const Recipe& recipe, Saving saving) =
      [](const Recipe& /*recipe*/, Saving /*saving*/) { return std::vector<Shortcut>{}; };
  bool has_air = false;  ///< which goes round Inputs::solids, and carries off what a spark's trail gives it
  /// With more rows of cells than this, a first frame is slow enough for a rough draft to be worth making.
  int quick_rows = INT32_MAX;
  /// The built-in palette that suits how its heat is spread.
  std::string_view (*palette)(const Recipe& recipe) = [](const Recipe& /*recipe*/) { return std::string_view{"fire"}; };
  /// What would help a loop that does not close, in the words of its keys.
  std::string_view cure_for_open_loop = "a longer duration";
  /// The same for a fire that shows no heat.
  std::string_view cure_for_no_heat = "more strength, or more of the fuel on the canvas";
};

template <class Kind>
std::unique_ptr<Engine> make_engine(const Recipe& recipe, const Stage& stage, const Host& host) {
  return std::make_unique<Kind>(recipe, stage, host);
}

/// For engines whose field is smooth: whole pixels a cell, and few enough rows that a large canvas stays cheap.
inline double cell_for_smooth_field(const Recipe& recipe) {
  constexpr double most_rows = 360;
  return std::ceil(recipe.size().height / most_rows);
}

/// Of a Plane of floats, with its slack.
inline double bytes_of_plane(Size size) {
  return sizeof(float) * (size.width + 1.5 * Plane<float>::block) * size.height;
}

/// For engines that hold nothing larger than their field.
template <int planes>
double bytes_of_planes(const Recipe& /*recipe*/, const Stage& stage) {
  return planes * bytes_of_plane(stage.grid);
}

}  // namespace brazier
