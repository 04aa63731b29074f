#pragma once

// From the keys to the size of the job: its grids, its steps, and whether it can be afforded.

#include <cstdint>

#include "core/engines/volume/volume_keys.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/stage.h"

namespace brazier::volume {

/// The box that burns. It stands behind the canvas, and goes on a little below it so that air can come in under fuel
/// that lies on the edge. Places in it are counted in the air's cells, which quality does not change.
struct Domain {
  /// A field with no more rows than this has the coarsest air.
  static constexpr int smallest_field = 48;

  Domain(const VolumeKeys& keys, const Stage& stage);

  /// The grid with `times` cells to each of the air's across and down. The eye looks along the depth, and hardly sees
  /// detail in it, so that has fewer.
  [[nodiscard]] Extent grid(int times) const { return {air.x * times, air.y * times, air.z * slices_for(times)}; }
  [[nodiscard]] int slices_for(int times) const { return is_solid ? (3 * times + 1) / 4 : (2 * times + 4) / 5; }
  [[nodiscard]] int fine_slices() const { return slices_for(fineness); }
  [[nodiscard]] Extent fine() const { return {air.x * fineness, air.y * fineness, seen_slices * fine_slices()}; }
  /// The part of such a grid that the canvas shows.
  [[nodiscard]] Size shown(int times) const { return {air.x * times, canvas_rows * times}; }

  Extent air;
  /// The air's slices that hold flame and smoke, from the front. The far side of a blast is never seen.
  int seen_slices;
  int canvas_rows;
  int fineness;  ///< of flame and smoke
  /// Cells to a canvas height: across the canvas and into it, then down it. Tall cells draw flames out into tongues.
  Pair cells_per_height;
  double aspect;
  bool tile;
  bool overflow;
  bool is_solid;  ///< lobes show their surfaces, and so more of their depth than clear flames do
};

/// Fires of any speed are the same fire, played faster or slower. So time is counted in beats: the time that air at
/// volume.speed takes to cross a canvas height.
struct Tempo {
  /// `keys` hold the mean speed, and the greatest height and amount of smoke. `top_swirl` is in turns a second.
  Tempo(const VolumeKeys& keys, double top_speed, double top_swirl, const Stage& stage);

  /// Once a blast has slowed, its flames and smoke take one step to the air's two, which also blurs them less. This is
  /// whether the step that ends at `age` begins such a pair.
  [[nodiscard]] bool pairs_up(std::int64_t step, double age) const;

  [[nodiscard]] std::int64_t run_in() const { return warm_up == 0 ? 0 : warm_up + handover + lifetime; }

  [[nodiscard]] bool ends_frame(std::int64_t step) const { return (step + 1) % steps_per_frame == 0; }

  int steps_per_frame;
  std::int64_t steps_per_clip;
  std::int64_t last_shown;  ///< steps from the layer's start to the clip's last frame
  double step_seconds;
  double step_beats;  ///< at the mean speed
  double most_smoke;
  bool loops;
  bool slows;

  std::int64_t warm_up;   ///< steps until a plume has formed, or 0 for an explosion
  std::int64_t handover;  ///< see AirLoop
  std::int64_t lifetime;  ///< of flame and its smoke
};

/// The beats in which a flame of 1 burns away. Most of it is mixed with air, and gone, much sooner.
double flame_life(const VolumeKeys& keys);

/// If flames filled the whole box.
double bytes_of(const Domain& domain, Size field);

/// What a step costs, in about nanoseconds.
double work_of_step(const Domain& domain);

/// Throws Error, with settings that would do, if the recipe needs too much memory, or too long for a frame, its run-in
/// or the whole clip. It judges by the recipe alone, so every machine refuses the same ones.
void require_within_budget(const Recipe& recipe, const Stage& stage, const Domain& domain, const Tempo& tempo);

}  // namespace brazier::volume
