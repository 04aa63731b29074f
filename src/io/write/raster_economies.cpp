#include "io/write/raster_economies.h"

#include <fmt/format.h>

#include "core/paint/paint_keys.h"

namespace brazier {
namespace {

struct Rung {
  int shades;
  double fps;  ///< the slowest that drawings may change
};

/// Below 16 levels a gradient turns to bands, which costs more of the look than dropping to the pace of a cartoon does.
constexpr double every_frame = 1000;
constexpr std::array<Rung, 16> ladder{{{128, every_frame},
                                       {96, every_frame},
                                       {64, every_frame},
                                       {48, every_frame},
                                       {32, every_frame},
                                       {24, every_frame},
                                       {16, every_frame},
                                       {16, 19},
                                       {16, 12},
                                       {12, 12},
                                       {12, 9},
                                       {8, 9},
                                       {8, 7},
                                       {6, 7},
                                       {6, 4.5},
                                       {4, 4.5}}};

}  // namespace

std::vector<Economy> raster_economies(const Job& job) {
  const int own_shades = PaintKeys{job.recipe}.shades;
  const double own_fps = job.recipe.frame_rate().per_second();
  std::vector<Economy> economies;
  std::pair last{own_shades, job.hold};
  for (const Rung& rung : ladder) {
    const int shades = std::min(own_shades, rung.shades);
    const int hold = std::max(job.hold, std::min(static_cast<int>(own_fps / rung.fps), job.frames() / 2));
    if (std::pair{shades, hold} == last) continue;
    last = {shades, hold};
    Job simpler = job;
    simpler.recipe.set("paint.shades", std::to_string(shades));
    simpler.hold = hold;
    const std::string pace = hold == job.hold ? "" : fmt::format(" and {:.3g} frames a second", own_fps / hold);
    economies.push_back({simpler, fmt::format("{} heat levels{}", shades, pace)});
  }
  return economies;
}

}  // namespace brazier
