#pragma once

#include <optional>
#include <vector>

#include "core/engines/volume/domain.h"
#include "core/engines/volume/flames.h"
#include "core/engines/volume/voxels.h"
#include "core/grid/blur.h"
#include "core/grid/heat_map.h"
#include "core/kernels/march.h"

namespace brazier::volume {

/// A distant light, from the front and to one side. It is swept through the smoke a slice at a time.
class Light {
 public:
  /// `from` is in turns clockwise from up. `density` is the optical depth of a cell of smoke.
  Light(const Domain& domain, double from, double density);

  /// Writes the share of the light that reaches each cell, in and around the smoke. The rest of `lit` means nothing.
  void shine(const SparseVoxels& smoke, SparseVoxels& lit);

 private:
  /// Where slice `z` lies on the shadow map.
  [[nodiscard]] int offset(int axis, int z) const;

  Extent size_;
  bool wrap_;
  Pair slant_;  ///< cells across and down for each slice
  float density_;
  Voxels shadow_;  ///< the optical depth so far, as the light sees it
};

/// Looks through the box from the front. Flame and smoke are enlarged first and only then turned into light, so their
/// edges are as sharp as the field, however large it is.
class Camera {
 public:
  Camera(const VolumeKeys& keys, const Domain& domain, Size field);
  Camera(const Camera&) = delete;
  Camera& operator=(const Camera&) = delete;

  /// `age` is in beats, from the start of the clip.
  void shoot(Flames& flames, const Air& air, double age, const Workers& workers, HeatMap& field);

  /// As they were for the last picture.
  [[nodiscard]] const kernels::Emission& emission() const { return emission_; }
  [[nodiscard]] const kernels::Absorption& absorption() const { return absorption_; }

 private:
  /// For a strip of the picture, narrow enough that its rays stay in the cache from slice to slice.
  struct Scratch {
    Magnifier flame;
    Magnifier warmth;
    Magnifier smoke;
    Magnifier daylight;
    Plane<float> rays;
  };

  void march_strip(Columns strip, Flames& flames, const Air& air, Scratch& scratch);
  [[nodiscard]] kernels::Rays rays_of(int x, Columns strip, Scratch& scratch);
  /// The rays that meet some blocks of the fine grid.
  [[nodiscard]] Columns rays_through(Blocks blocks) const;
  void spread_glow();
  void develop_strip(Columns strip, Scratch& scratch, HeatMap& field);

  Domain domain_;
  Size field_;
  int samples_;  ///< rays to a cell of the field, each way
  Size size_;    ///< in rays
  int strip_width_;
  double first_veil_;
  kernels::Emission emission_;
  kernels::Absorption absorption_;
  std::optional<Light> sun_;  ///< if there is smoke
  Magnification from_fine_;
  Magnification from_air_;
  Plane<float> light_;  ///< this and the next two have a row for each column of rays
  Plane<float> alpha_;
  Plane<float> daylight_;
  Blur blur_;
  Plane<float> coarse_light_;
  Voxels glow_;  ///< the flames' light, spread wide: one slice of the air's grid
  std::vector<Scratch> scratch_;
};

}  // namespace brazier::volume
