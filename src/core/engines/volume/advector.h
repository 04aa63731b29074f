#pragma once

#include <array>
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
  /// No cell of the strip from column `x` moves further than this along `axis`.
  [[nodiscard]] virtual double reach(Axis axis, int x) const = 0;
  /// Of that strip. It is valid in `blocks`, until the next call. Its reach need not be set.
  virtual kernels::Drift drift(Axis axis, int x, Blocks blocks) = 0;

 protected:
  ~Current() = default;
};

/// Carries quantities along a current, one axis after another. Depth comes first, since only that needs other slices:
/// so every slice is independent, and passes through memory once. Outside the box all is 0. Each thread needs its own.
class Advector {
 public:
  struct Quantity {
    const SparseVoxels* from;
    SparseVoxels* to;
    float diffusion = 0;
  };

  /// `size.x` is a whole number of strips.
  Advector(Extent size, std::size_t quantities, bool wrap);

  void carry_slice(int z, std::span<const Quantity> quantities, Current& current);

 private:
  /// In cells a step. Faster air is slowed to this.
  static constexpr int most_reach = 28;
  static constexpr int margin = 32;

  /// One quantity on its way through the three passes. The tables are those of kernels::Cargo.
  struct Stages {
    SparseVoxels slice;  ///< with a margin on each side
    Plane<float> strip;
    Blocks live_in_strip = 0;
    std::vector<const float*> slices;
    std::vector<const float*> columns;
    std::vector<const float*> cells;
    std::array<Blocks, 2 * margin + 1> within{};
  };

  void carry_in_depth(int x, int z, std::span<const Quantity> quantities, Current& current);
  void join_sides(int reach);
  void carry_across(int x, std::span<const Quantity> quantities, Current& current);
  void carry_down(int x, int z, std::span<const Quantity> quantities, Current& current);
  /// Finds where cargo `i` may go. `live_at(k)` gives the blocks of the strip that is k << `shift` cells along.
  void survey(std::size_t i, int reach, int shift, const auto& live_at);
  void carry_along(Axis axis, int x, int reach, Current& current);
  static int reach_of(double cells);

  Extent size_;
  bool wrap_;
  Voxels nothing_;
  std::vector<Stages> stages_;
  std::vector<kernels::Cargo> cargoes_;
};

}  // namespace brazier::volume
