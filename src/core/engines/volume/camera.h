#pragma once

#include <optional>
#include <vector>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/flames.h"
#include "core/engines/volume/optics.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/blur.h"
#include "core/grid/heat_map.h"
#include "core/kernels/march.h"

namespace brazier::volume {

/// A distant light, from the front and to one side. It is swept through the smoke a slice at a time.
class Light {
 public:
  /// `from` is in turns clockwise from up.
  Light(const Domain& domain, double from);

  /// Writes the share of the light that reaches each cell, in and around the smoke. The rest of `lit` means nothing.
  void shine(const SparseVoxels& smoke, const kernels::Absorption& absorption, SparseVoxels& lit);

 private:
  /// Where slice `z` lies on the shadow map.
  [[nodiscard]] int offset(int axis, int z) const;

  Extent size_;
  bool wrap_;
  Pair slant_;     ///< cells across and down for each slice
  Voxels shadow_;  ///< the optical depth so far, as the light sees it
};

/// Looks through the box from the front. Flame and smoke are enlarged first and only then turned into light, so their
/// edges are as sharp as the field, however large it is.
class Camera {
 public:
  Camera(const VolumeKeys& keys, const Domain& domain, Size field);
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;

  void shoot(Flames& flames, const Voxels& warmth, const Optics& optics, const Workers& workers, HeatMap& field);

 private:
  /// For a strip of the picture, narrow enough that its rays stay in the cache from slice to slice.
  struct Scratch {
    Magnifier flame;
    Magnifier warmth;
    Magnifier smoke;
    Magnifier daylight;
    Plane<float> flames;  ///< four rows for each column of rays
  };

  void march_strip(Columns strip, Flames& flames, const Voxels& warmth, Scratch& scratch);
  void clear_rays(Columns strip, Scratch& scratch);
  void march_slice(Columns strip, int z, Flames& flames, Scratch& scratch);
  [[nodiscard]] kernels::Rays rays_of(int x, int z, Columns strip, Scratch& scratch);
  /// The rays that meet some blocks of the fine grid.
  [[nodiscard]] Columns rays_through(Blocks blocks) const;
  /// The mean of some rays in each of the air's cells.
  void gather(const Plane<float>& rays, Plane<float>& cells) const;
  void spread_glow();
  void spread_depth();
  void lay_in_slice(const Plane<float>& cells, int z);
  void develop_strip(Columns strip, Scratch& scratch, HeatMap& field);

  Domain domain_;
  Size field_;
  int samples_;  ///< rays to a cell of the field, each way
  Size size_;    ///< in rays
  int strip_width_;
  Optics optics_;
  std::optional<Light> sun_;  ///< if there is smoke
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
  Voxels surroundings_;  ///< two slices of the air's grid: the flames' light spread wide, and the mean depth
  std::vector<Scratch> scratch_;
};

}  // namespace brazier::volume
