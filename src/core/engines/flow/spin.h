#pragma once

#include "core/grid/box.h"
#include "core/grid/portable_math.h"
#include "core/kernels/advect.h"

namespace brazier {

/// How all the air of a FlameSpace turns and slides in one step, as one body. Places are in cells.
struct Spin {
  /// Clockwise.
  static Spin about(Pair centre, double turns) {
    Spin spin{cosine_of_turns(turns), sine_of_turns(turns)};
    const Pair moved = spin.to(centre);
    spin.slide = {centre[0] - moved[0], centre[1] - moved[1]};
    return spin;
  }

  double cosine = 1;
  double sine = 0;
  Pair slide{};  ///< after the turn, which is about the first cell

  [[nodiscard]] Pair to(Pair place) const {
    return {cosine * place[0] - sine * place[1] + slide[0], sine * place[0] + cosine * place[1] + slide[1]};
  }

  [[nodiscard]] Spin then(const Spin& next) const {
    return {cosine * next.cosine - sine * next.sine, sine * next.cosine + cosine * next.sine, next.to(slide)};
  }

  /// How far the air that arrives in a row has come.
  [[nodiscard]] kernels::RowDrift drift_into(double y) const {
    const Pair from{sine * (y - slide[1]) - cosine * slide[0], cosine * (y - slide[1]) + sine * slide[0]};
    return {static_cast<float>(-from[0]), static_cast<float>(1 - cosine), static_cast<float>(from[1] - y),
            static_cast<float>(-sine)};
  }

  friend bool operator==(const Spin&, const Spin&) = default;
};

}  // namespace brazier
