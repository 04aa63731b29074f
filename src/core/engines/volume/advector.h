#pragma once

#include <span>
#include <vector>

#include "core/engines/volume/voxels.h"
#include "core/grid/plane.h"
#include "core/kernels/carry.h"

namespace brazier::volume {

enum Axis { x_axis, y_axis, z_axis };

/// How the air moves through one slice in a step.
class Current {
 public:
  /// No cell of the slice moves further than this along `axis`.
  [[nodiscard]] virtual double reach(Axis axis) const = 0;
  /// No cell of column `x` moves further than this along `axis`.
  [[nodiscard]] virtual double reach(Axis axis, int x) const = 0;
  /// Valid in `blocks`, until the next call. Its reach need not be set.
  virtual kernels::Drift drift(Axis axis, int x, Blocks blocks) = 0;

 protected:
  ~Current() = default;
};

/// Carries quantities along a current, one axis after another. Depth comes first, since only that needs other slices:
/// so every slice is independent, and passes through memory once. Outside the box all is 0. Each thread needs its own.
class Advector {
 public:
  static constexpr std::size_t most_quantities = 4;

  struct Quantity {
    const SparseVoxels* from;
    SparseVoxels* to;
    float diffusion = 0;
  };

  Advector(Extent size, std::size_t quantities, bool wrap);

  void carry_slice(int z, std::span<const Quantity> quantities, Current& current);

 private:
  /// In cells a step. Faster air is slowed to this.
  static constexpr int most_reach = 28;
  static constexpr int margin = most_reach + 2;

  /// One quantity on its way through the three passes. The tables are those of kernels::Cargo.
  struct Stages {
    SparseVoxels slice;
    Plane<float> column;
    std::vector<const float*> slices;
    std::vector<const float*> columns;
    std::vector<const float*> cells;
  };

  void carry_in_depth(int x, int z, std::span<const Quantity> quantities, Current& current);
  void carry_in_slice(int x, int z, std::span<const Quantity> quantities, Current& current);
  static int reach_of(double cells);

  Extent size_;
  bool wrap_;
  Voxels nothing_;
  std::vector<Stages> stages_;
  std::vector<kernels::Cargo> cargoes_;
};

}  // namespace brazier::volume
