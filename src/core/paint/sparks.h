#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/engines/emitter.h"
#include "core/engines/engine_kind.h"
#include "core/paint/frame.h"
#include "core/time/timeline.h"

namespace brazier {

struct SparkKeys : KeyTable {
  using KeyTable::KeyTable;

  double rate = number({"sparks.rate", trait::staging | trait::animates}, 0, {0, 500, "sparks a second"},
                       "How many sparks fly from the fuel. Vector output has none.");
  double height = number("sparks.height", 0.75, {0, 2, unit::heights}, "How far the strongest get.");
  double size = number("sparks.size", 0.009, {0.001, 0.05, unit::heights}, "The width of the largest.");
  double life =
      number("sparks.life", 1.1, {0.1, 5, unit::seconds}, "How long they last. A shorter life is a faster spark.");
  double spread = number("sparks.spread", 0.2, {0, 2, unit::heights}, "How far to each side they stray.");
  double gravity = number("sparks.gravity", 0, {0, 20, "canvas heights a second squared"}, "Pulls them down in arcs.");
  std::optional<double> outward = number_or_auto(
      "sparks.outward", {0, 1},
      "At 0 they go the flames' way, and at 1 straight out from the fuel's centre. auto follows the flames.");
};

/// Where the sparks are at any moment.
class Sparks {
 public:
  Sparks(const Recipe& recipe, const Stage& stage, const Plume& plume);

  /// As if the timeline had always been as it is now.
  void seek(double frame, Timeline& timeline);
  /// On from the last moment, with the sparks that are in the air.
  void run_to(double frame, Timeline& timeline);
  void place(double frame, const BurnEnvelope& burn, std::vector<Spark>& sparks) const;

 private:
  [[nodiscard]] Point path(const Launch& launch, Hash random, double used) const;

  SparkKeys keys_;
  Stage stage_;
  Emitter emitter_;
  Pair ahead_;
  double outward_;
  std::optional<std::uint64_t> replayed_;  ///< the timeline's revision, if all in the air were launched by it
  double frame_ = 0;
};

/// Raises the shades of row `y` of a picture where sparks cross it. `hard` sparks are whole pixels.
void draw_sparks(std::span<const Spark> sparks, Size picture, int y, int last_shade, bool hard, std::uint8_t* shades);

}  // namespace brazier
