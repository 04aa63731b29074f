#include "io/write/vector_reductions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/trace/vector_keys.h"

namespace brazier {
namespace {

/// Four steps to each doubling. They fall on the powers of two, where a Lattice gets coarser and most is saved.
double loosened(double tolerance) {
  return std::round(100 * std::exp2(std::round(4 * std::log2(tolerance) + 1) / 4)) / 100;
}

/// The eye judges a tolerance against the size of the fire. This is the one at which a flame stops being a flame.
double loosest_tolerance(Size canvas) { return std::clamp(canvas.height / 64.0, 4.0, max_tolerance); }

/// The longest hold that does less harm than the next step in tolerance. Jerky motion shows sooner than a loose
/// outline, so the rate falls below 10 drawings a second only when nothing else is left.
int hold_to_match(const Job& job, double tolerance) {
  const double loosest = loosest_tolerance(job.recipe.size());
  // A morph has only the keyframes that it needs, and with frames left out it would need more to follow the rest.
  if (VectorKeys{job.recipe}.morph && tolerance < loosest / 2) return 1;
  const double drawings_a_second = tolerance < loosest ? 10 * std::sqrt(loosest / tolerance) : 5;
  return std::min(static_cast<int>(job.recipe.frame_rate().per_second() / drawings_a_second), job.frames() / 2);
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

std::vector<Reduction> vector_reductions(const Job& job) {
  const double loosest = loosest_tolerance(job.recipe.size());
  double tolerance = VectorKeys{job.recipe}.tolerance;
  std::vector<Reduction> reductions;
  for (Job cheaper = job;;) {
    if (cheaper.hold < hold_to_match(job, tolerance)) {
      ++cheaper.hold;
    } else if (tolerance < loosest) {
      tolerance = std::min(loosened(tolerance), loosest);
      cheaper.recipe.set("vector.tolerance", fmt::format("{}", tolerance));
    } else {
      return reductions;
    }
    reductions.push_back({cheaper, sacrifice(job, cheaper)});
  }
}

}  // namespace brazier
