#include "core/engines/volume/domain.h"
#include "core/engines/engine_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "core/engines/workload.h"
#include "core/grid/portable_math.h"
#include "core/keys/entries.h"

namespace brazier::volume {
namespace {

/// Multigrid halves these.
int in_fours(double cells) { return 4 * std::max(2, static_cast<int>(std::lround(cells / 4))); }

/// With its border, a column of air fills whole blocks. A small sprite makes do with fewer.
int rows_of_air(Size field, bool is_solid) {
  if (field.height <= Domain::smallest_field) return 30;
  if (field.height <= 2 * Domain::smallest_field) return 46;
  return is_solid ? 78 : 62;
}

/// The air of a solid fire is finer already.
int fineness_of(Quality quality, bool is_solid) {
  switch (quality) {
    case Quality::draft: return 2;
    case Quality::good: return is_solid ? 4 : 5;
    default: return is_solid ? 6 : 8;
  }
}

constexpr double most_run_in_work = 300e9;
constexpr double most_clip_work = 4 * 3600e9;

double work_of_picture(const Domain& domain, Size field) {
  return static_cast<double>(area(field)) * (20 + 0.7 * domain.fine().z);
}

std::string cure_for_memory(VolumeKeys keys, const Stage& stage) {
  for (const auto& [quality, word] : {std::pair{Quality::good, "good"}, std::pair{Quality::draft, "draft"}}) {
    keys.quality = quality;
    if (bytes_of(Domain{keys, stage}, stage.grid) <= most_engine_bytes)
      return fmt::format(R"(volume.quality = "{}")", word);
  }
  const double width = 0.9 * stage.canvas.width * most_engine_bytes / bytes_of(Domain{keys, stage}, stage.grid);
  return fmt::format(R"(volume.quality = "draft" on a canvas at most {:.0f} pixels wide)", std::floor(width));
}

}  // namespace

Domain::Domain(const VolumeKeys& keys, const Stage& stage)
    : aspect{stage.aspect}, tile{stage.tile}, overflow{stage.overflow}, is_solid{keys.billow >= 0.5} {
  constexpr double most_stretch = 0.3;
  constexpr double room_in_depth = 0.18;
  const int rows = rows_of_air(stage.grid, is_solid);
  canvas_rows = rows - rows / 13;
  const double upright = cosine_of_turns(keys.direction / 360) * cosine_of_turns(keys.direction / 360);
  const double columns_per_height = canvas_rows * (1 + most_stretch * upright * (1 - keys.billow));
  const double depth = std::min(keys.depth + room_in_depth + 1.5 * keys.blast * std::clamp(keys.cone / 120, 0.35, 1.0) +
                                    (keys.blasts() ? keys.rise / 4 : 0),
                                1.0);
  air = {in_fours(columns_per_height * stage.aspect), rows, in_fours(columns_per_height * depth)};
  // In canvas heights. The last three slices are a margin, in which all dies away.
  const double kept = (keys.depth + keys.rise / 7) / 2 + 3 / columns_per_height;
  const double behind = mix(depth / 2, kept, keys.openness());
  seen_slices = std::min(air.z, air.z / 2 + static_cast<int>(std::ceil(behind / depth * air.z)));
  // A canvas too narrow for the fewest columns has narrower cells, but speeds in them must stay sane.
  cells_per_height = {std::min(air.x / stage.aspect, 2 * columns_per_height), static_cast<double>(canvas_rows)};
  fineness = std::clamp((stage.grid.height + canvas_rows - 1) / canvas_rows, 2, fineness_of(keys.quality, is_solid));
}

Tempo::Tempo(const VolumeKeys& keys, double top_speed, double top_swirl, const Stage& stage)
    : most_smoke{keys.smoke_amount}, loops{stage.clock.loop}, slows{keys.blasts() && keys.jet < 0.5 && top_swirl == 0} {
  constexpr double handover_beats = 0.7;
  // Whatever lives longer than this has left the canvas.
  constexpr double longest_life = 4;
  // So that 24 frames a second need no more steps than 30.
  constexpr double tolerance = 0.26;
  const double steps_per_beat = keys.blasts() ? 50 : 30 * std::max(1.0, 2 * keys.jet / 3);
  constexpr double steps_per_turn = 24;
  const double steps_per_second = std::max(steps_per_beat * top_speed, steps_per_turn * top_swirl);
  const double frame_seconds = stage.clock.seconds(1);
  steps_per_frame = std::max(1, static_cast<int>(std::ceil(steps_per_second * frame_seconds - tolerance)));
  steps_per_clip = std::int64_t{steps_per_frame} * stage.clock.frames;
  last_shown = std::int64_t{steps_per_frame} * (stage.clock.frames - 1 - stage.start);
  step_seconds = frame_seconds / steps_per_frame;
  step_beats = step_seconds * keys.speed;

  const auto steps_in = [&](double beats) { return static_cast<std::int64_t>(std::ceil(beats / step_beats)); };
  const double flame_beats = keys.brightness > 0 ? flame_life(keys) : 0;
  // Smoke alone starts thick, and a trace of it outlasts its life.
  const double smoke_beats = keys.smoke_amount > 0 ? keys.smoke_life * keys.speed * (keys.brightness > 0 ? 1 : 1.7) : 0;
  warm_up = keys.blasts() ? 0 : steps_in(1);
  handover = std::min(steps_per_clip, steps_in(handover_beats));
  lifetime = std::max<std::int64_t>(1, steps_in(std::min(longest_life, flame_beats + smoke_beats)));
}

bool Tempo::pairs_up(std::int64_t step, double age) const {
  constexpr double beats_of_youth = 0.34;
  return slows && step >= 0 && step % 2 == 0 && age >= beats_of_youth;
}

double flame_life(const VolumeKeys& keys) {
  const double life = 1.9 * keys.height;
  if (keys.blasts()) return life;
  // A short flame is mixed with less air on its way, so burning has more of the work to do.
  return life * power(std::min(life, 1.0), 0.3) / (1 + 0.5 * keys.jet);
}

double bytes_of(const Domain& domain, Size field) {
  constexpr double fine_grids = 4.5;
  constexpr double air_grids = 36;
  constexpr double planes = 8;
  return sizeof(float) * (fine_grids * domain.fine().cells() + air_grids * domain.air.cells() +
                          planes * static_cast<double>(area(field)));
}

double work_of_step(const Domain& domain) { return 50 * domain.air.cells() + 6 * domain.fine().cells(); }

void require_within_budget(const Recipe& recipe, const Stage& stage, const Domain& domain, const Tempo& tempo) {
  if (const double bytes = bytes_of(domain, stage.grid); bytes > most_engine_bytes) {
    throw key_error(recipe, "volume.quality",
                    fmt::format("this size could need {:.1f} GB, and the limit is {:g}; {} would do", bytes / 1e9,
                                most_engine_bytes / 1e9, cure_for_memory(VolumeKeys{recipe}, stage)));
  }
  const double frame = work_of_step(domain) * tempo.steps_per_frame + work_of_picture(domain, stage.grid);
  require_affordable(recipe, frame, R"(a higher fps, or volume.quality = "draft")");
  if (const double work = work_of_step(domain) * static_cast<double>(tempo.run_in()); work > most_run_in_work) {
    throw key_error(recipe, "volume.speed",
                    fmt::format("so slow a fire would take {} steps to get going; {:.0f} times the speed, or that "
                                "much less fps, would do",
                                tempo.run_in(), std::ceil(work / most_run_in_work)));
  }
  if (frame * stage.clock.frames > most_clip_work) {
    throw key_error(recipe, "duration",
                    fmt::format("the clip would take hours; {:.0f} seconds would do, and a loop can be repeated",
                                std::floor(stage.clock.seconds(most_clip_work / frame))));
  }
}

}  // namespace brazier::volume
