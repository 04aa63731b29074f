#pragma once

#include <optional>

#include "core/keys/key_table.h"

namespace brazier {

struct SparkKeys : KeyTable {
  using KeyTable::KeyTable;

  double rate = number({"sparks.rate", trait::staging | trait::animates}, 0, {0, 500, "sparks a second"},
                       "How many sparks fly from the fuel. Vector output has none.");
  int burst = integer({"sparks.burst", trait::staging}, 0, {0, 5000},
                      "How many more are thrown at once as the layer starts, and again in each lap of a loop.");
  double height = number("sparks.height", 0.75, {0, 2, unit::heights}, "How far the strongest get.");
  double size = number("sparks.size", 0.009, {0.001, 0.05, unit::heights}, "The width of the largest.");
  double life =
      number("sparks.life", 1.1, {0.1, 5, unit::seconds}, "How long they last. A shorter life is a faster spark.");
  double spread = number("sparks.spread", 0.2, {0, 2, unit::heights}, "How far to each side they stray.");
  std::optional<double> gravity =
      number_or_auto("sparks.gravity", {0, 20, "canvas heights a second squared"},
                     "Pulls them down in arcs. auto is enough to bend a burst, and leaves the others to float.");
  std::optional<double> outward = number_or_auto(
      "sparks.outward", {0, 1},
      "At 0 they go the flames' way, and at 1 straight out from the fuel's centre. At 0.5 a burst fills half a circle. "
      "auto follows the flames.");
  double momentum = number("sparks.momentum", 0.3, {0, 1}, "How much of a moving fuel's speed they keep.");
  double trail = number("sparks.trail", 0, {0, 0.1, unit::heights},
                        "Above 0, each spark is a fuel this wide for its layer, and so trails flame or smoke.");

  [[nodiscard]] bool any() const { return rate > 0 || burst > 0; }
};

}  // namespace brazier
