#include "io/write/vector_economies.h"

#include <fmt/format.h>

#include <cmath>

#include "core/fuel/fuel_keys.h"
#include "core/trace/vector_keys.h"

namespace brazier {
namespace {

constexpr double loosening = 1.2;

/// The eye judges a tolerance against the size of the fire. This is the one at which a flame stops being a flame.
double loosest_tolerance(Size canvas) { return std::clamp(canvas.height / 64.0, 4.0, max_tolerance); }

/// The hold that does about as much harm as a tolerance: from 30 drawings a second, down to 7.5 at the loosest.
int hold_to_match(const Job& job, double tolerance) {
  const double drawings_a_second = 7.5 * std::sqrt(loosest_tolerance(job.recipe.size()) / tolerance);
  const auto hold = static_cast<int>(job.recipe.frame_rate().per_second() / std::min(drawings_a_second, 29.0));
  return std::min(hold, job.frames() / 2);
}

std::string sacrifice(const Job& original, const Job& cheaper) {
  const double was = VectorKeys{original.recipe}.tolerance;
  const double now = VectorKeys{cheaper.recipe}.tolerance;
  std::vector<std::string> parts;
  if (now > was) parts.push_back(fmt::format("simpler outlines (vector.tolerance {} in place of {})", now, was));
  if (cheaper.hold > original.hold) {
    const double rate = original.recipe.frame_rate().per_second();
    parts.push_back(
        fmt::format("{:.3g} drawings a second in place of {:.3g}", rate / cheaper.hold, rate / original.hold));
  }
  return fmt::format("{}", fmt::join(parts, " and "));
}

}  // namespace

void warn_of_flat_fuel(Job& job) {
  const FuelKeys fuel{job.recipe};
  if (fuel.drawing() != FuelDrawing::image || fuel.image.empty()) return;
  job.warn(job.path +
           " draws the picture in one colour, as vector formats do; fuel.draw = \"color\" and fuel.color choose it");
}

std::vector<Economy> vector_economies(const Job& job) {
  const double loosest = loosest_tolerance(job.recipe.size());
  double tolerance = VectorKeys{job.recipe}.tolerance;
  std::vector<Economy> economies;
  for (Job cheaper = job;;) {
    if (cheaper.hold < hold_to_match(job, tolerance)) {
      ++cheaper.hold;
    } else if (tolerance < loosest) {
      tolerance = std::min(std::ceil(tolerance * loosening * 20 - 1e-6) / 20, loosest);
      cheaper.recipe.set("vector.tolerance", fmt::format("{}", tolerance));
    } else {
      return economies;
    }
    economies.push_back({cheaper, sacrifice(job, cheaper)});
  }
}

}  // namespace brazier
