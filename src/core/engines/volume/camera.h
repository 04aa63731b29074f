#pragma once

#include <optional>
#include <vector>

#include "core/engines/volume/daylight.h"
#include "core/engines/volume/domain.h"
#include "core/engines/volume/flames.h"
#include "core/engines/volume/optics.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/blur.h"
#include "core/grid/heat_map.h"
#include "core/kernels/march.h"

namespace brazier::volume {

/// Looks through the box from the front. Flame and smoke are enlarged first and only then turned into light, so their
/// edges are as sharp as the field, however large it is.
class Camera {
 public:
  Camera(const VolumeKeys& keys, const Domain& domain, Size field);
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;

  void shoot(Flames& flames, const Voxels& warmth, const Optics& optics, const Workers& workers, HeatMap& field);

 private:
  /// Part of a strip of the picture, which is narrow enough that its rays stay in the cache from slice to slice.
  struct Tile {
    Columns columns;
    int top = 0;
    Blocks used = 0;  ///< the other rays have met nothing
  };

  struct Scratch {
    Magnifier matter;  ///< flame, and then smoke
    Magnifier warmth;
    Magnifier sunlit;
    Plane<float> flames;  ///< four rows for each column of rays
  };

  void forget(Tile& tile, Scratch& scratch);
  void march(Tile& tile, Flames& flames, Scratch& scratch);
  void march_flame(const Tile& tile, const Voxels& flame, int z, Blocks blocks, Scratch& scratch);
  void march_smoke(const Tile& tile, Flames& flames, int z, Blocks blocks, Scratch& scratch);
  [[nodiscard]] kernels::Rays rays_of(const Tile& tile, int x, int z, Scratch& scratch);
  /// The tile's rays that meet anything in a slice of the fine grid.
  [[nodiscard]] Blocks rays_through(const Tile& tile, const SparseVoxels& voxels, int z) const;
  /// Those of `blocks` in which all the tile's rays have all but come to `end`.
  static Blocks finished(const Tile& tile, const Plane<float>& rays, float end, Blocks blocks);
  /// The mean of some rays in each of the air's cells.
  void gather(const Plane<float>& rays, Plane<float>& cells) const;
  void spread_glow();
  void spread_depth();
  void lay_in_slice(const Plane<float>& cells, int z);
  void develop(const std::vector<Tile>& strip, Scratch& scratch, HeatMap& field);

  Domain domain_;
  Size field_;
  int samples_;  ///< rays to a cell of the field, each way
  Size size_;    ///< in rays
  int strip_width_;
  Optics optics_;
  std::optional<Daylight> sun_;  ///< if there is smoke
  Magnification from_fine_;
  Magnification from_air_;
  Plane<float> light_;  ///< this and the next four have a row for each column of rays
  Plane<float> alpha_;
  Plane<float> daylight_;
  Plane<float> clearness_;
  Plane<float> depth_;  ///< empty unless the fire is solid
  Blur glow_blur_;
  Blur depth_blur_;
  std::array<Plane<float>, 2> coarse_;
  Voxels warmth_;        ///< on the air's grid, with a slice for each fine one
  Voxels surroundings_;  ///< two slices of the air's grid: the flames' light spread wide, and the mean depth
  std::vector<Scratch> scratch_;
  std::vector<std::vector<Tile>> strips_;
  std::vector<Columns> rays_of_block_;  ///< down a column of the fine grid
};

}  // namespace brazier::volume
