#pragma once

#include <optional>

#include "core/fuel/fuel_source.h"
#include "core/grid/stage.h"
#include "core/keys/key_table.h"
#include "core/time/burn_front.h"

namespace brazier {

enum class Side { all, left, right, top, bottom, center, path };
enum class Goal { automatic, all, left, right, top, bottom, center, edges };

struct BurnKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::staging;

  double ignite = number("burn.ignite", 0, {0, 3600, unit::seconds},
                         "Above 0, the first frame is empty and the fuel takes this long to catch.");
  double die = number("burn.die", 0, {0, 3600, unit::seconds},
                      "Above 0, the fire dies out over this last part of the clip, and the last frame is empty.");
  Side from =
      choice<Side>({"burn.from", trait::affects_fuel}, {"all", "left", "right", "top", "bottom", "center", "path"},
                   "Where the fuel catches. From a side, a straight edge of flame crosses it. path runs along it, as a "
                   "pen would: by an SVG's strokes, letter by letter, or through any thin shape.");
  bool reveal = flag("burn.reveal", false, "As the fuel ignites, it is drawn only behind a ragged, glowing front.");
  bool consume = flag("burn.consume", false,
                      "As the fire dies, a ragged front eats the drawn fuel, with a scorch ahead of it and flames on "
                      "its edge. If burn.die is the whole clip, nothing else is alight.");
  Goal to = choice<Goal>("burn.to", {"auto", "all", "left", "right", "top", "bottom", "center", "edges"},
                         "Where the dying ends. auto is everywhere at once, or with burn.consume, opposite burn.from.");
  std::optional<Pair> origin =
      pair_or_auto("burn.origin", {-1, 2, unit::fractions},
                   "The point that center and edges are counted from. auto is the fuel's centre. A path spreads from "
                   "it; with auto, a path is written from its start.");
};

/// What the fronts have done to one place on drawn fuel. Each is from 0 to 1.
struct Charring {
  float cover = 1;   ///< how much of it is there
  float scorch = 0;  ///< from untouched, through brown, to black
  float ember = 0;   ///< its glow, as a place in the palette
};

/// All that the fronts need to know of a place. It does not change with time, and is dear enough to keep.
struct Arrivals {
  float catching = 0;  ///< see BurnFront
  float dying = 0;
  float grain = 0;
};

/// How a clip ignites and dies out. Times are seconds from the layer's start, and places are fractions of the canvas,
/// on the fuel at rest.
class BurnEnvelope {
 public:
  BurnEnvelope(const Recipe& recipe, const Stage& stage);

  /// A fuse or a front runs from one end of the fuel to the other.
  /// `fuel` is what `source` has just been set to.
  void fit_to(FuelSource& source, const Fuel& fuel);
  /// Empty unless a path cannot be followed.
  [[nodiscard]] std::string_view trouble() const { return trouble_; }

  [[nodiscard]] bool ignites() const { return keys_.ignite > 0; }
  [[nodiscard]] bool dies() const { return keys_.die > 0; }
  [[nodiscard]] double last_frame() const { return last_frame_; }
  /// Nothing is alight before the first frame.
  [[nodiscard]] bool starts_cold() const { return ignites() || is_only_consumed(); }
  [[nodiscard]] bool has_fronts() const { return catching_ || dying_; }
  [[nodiscard]] bool has_fuse() const { return ignites() && !catching_ && keys_.from != Side::all; }
  /// Whether lit() is 1 everywhere.
  [[nodiscard]] bool is_steady(double seconds) const {
    return caught(seconds) >= 1 && dying(seconds) <= 0 && !is_only_consumed();
  }

  /// What is the same at every place, at one moment.
  struct Phase {
    double caught;  ///< from 0 to 1
    double left;    ///< of the fuel; where there is a dying front, of what lies well ahead of it
    bool is_dying;
    float catching_reach;
    float dying_reach;
  };
  [[nodiscard]] Phase phase(double seconds) const;
  [[nodiscard]] Arrivals arrivals(Pair place) const;

  /// How much of the fuel at a place is burning: 0 to 1.
  [[nodiscard]] float lit(const Phase& phase, Pair place, const Arrivals& arrivals) const;
  [[nodiscard]] float lit(double seconds, Pair place) const { return lit(phase(seconds), place, arrivals(place)); }
  /// While a front runs along the fuel: a random place at its head, which is too small to be found by chance.
  [[nodiscard]] std::optional<Pair> pick_at_head(double seconds, Hash random) const;
  /// The share of heat that is let live. It reaches 0 on the last frame, whatever is still in the air.
  [[nodiscard]] float spared(double seconds) const;
  /// From 0 once all has caught, to 1 when `lifetime` more has passed or the clip ends.
  [[nodiscard]] float settled(double seconds, double lifetime) const;

  /// How solidly drawn fuel shows, so that empty frames are empty.
  [[nodiscard]] float presence(double seconds) const;
  /// Whether a front is on the drawn fuel, so that charring() has something to say.
  [[nodiscard]] bool chars(double seconds) const;
  /// `pixel` is in canvas heights, and is how soft an edge is.
  [[nodiscard]] Charring charring(const Phase& phase, const Arrivals& arrivals, float pixel) const;

 private:
  [[nodiscard]] bool is_only_consumed() const {
    return keys_.consume && !ignites() && dies() && keys_.die >= last_frame_;
  }
  [[nodiscard]] double caught(double seconds) const;
  [[nodiscard]] double dying(double seconds) const;
  [[nodiscard]] double along_fuse(Pair place) const;
  [[nodiscard]] double catching(const Phase& phase, Pair place, const Arrivals& arrivals) const;
  [[nodiscard]] double left_to_burn(const Phase& phase, const Arrivals& arrivals) const;

  BurnKeys keys_;
  double last_frame_;
  double fuel_runs_out_;  ///< as a share of the dying time. The flames then have the rest in which to burn away.
  bool is_blast_ = false;
  Pair corner_{0, 0};
  Pair extent_{1, 1};
  std::optional<BurnFront> catching_;
  std::optional<BurnFront> dying_;
  std::string_view trouble_;
};

}  // namespace brazier
