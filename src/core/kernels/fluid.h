#pragma once

// The air's stencils. Most take a whole slice of a grid as one run of cells, borders included.

#include <array>
#include <cstddef>

#include "core/kernels/blocks.h"

namespace brazier::kernels {

/// A run of `count` cells, a multiple of `block_cells`, and the distance to a cell's neighbour along x, y and z.
struct Slice {
  std::ptrdiff_t count = 0;
  std::array<std::ptrdiff_t, 3> strides{};
};

using VectorsIn = std::array<const float*, 3>;
using VectorsOut = std::array<float*, 3>;

/// Twice the curl of `velocity`, by central differences, and its length.
void find_curl(const Slice& slice, const VectorsIn& velocity, const VectorsOut& curl, float* length);

struct Confinement {
  float strength = 0;  ///< of the push around each vortex
  float kept = 1;      ///< the share of the velocity that drag leaves
  float limit = 0;     ///< of each component
};

/// Vorticity confinement (Fedkiw, Stam and Jensen, 2001): spins up the eddies that a coarse grid smears. The result is
/// a multiple of 1/4096, so that dying air comes to rest and never holds a denormal.
void confine(const Slice& slice, const VectorsIn& curl, const float* length, const Confinement& confinement,
             const VectorsOut& velocity);

/// out = the divergence of `velocity` - expansion * heat^2
void find_divergence(const Slice& slice, const VectorsIn& velocity, const float* heat, float expansion, float* out);

/// One damped Jacobi sweep towards a pressure whose Laplacian is `source`.
void relax_pressure(const Slice& slice, const float* pressure, const float* source, float* out);

/// out = source - the Laplacian of `pressure`
void find_residual(const Slice& slice, const float* pressure, const float* source, float* out);

/// out[y] = scale * the sum of cells 2y and 2y + 1 of four columns, which are `cells` long. An odd count reads one
/// more.
void halve(const std::array<const float*, 4>& columns, float scale, int cells, float* out);

/// out[y] += scale * half[y / 2], for the blocks that hold `cells` cells.
void add_doubled(const float* half, float scale, int cells, float* out);

/// velocity -= the gradient of `pressure`
void subtract_gradient(const Slice& slice, const float* pressure, const VectorsOut& velocity);

/// out = the length of `velocity` * scale + bias
void find_speed(const Slice& slice, const VectorsIn& velocity, float scale, float bias, float* out);

/// What fuel and heat do to one column of air in a step.
struct Heating {
  float kept = 1;  ///< heat becomes heat * kept - lost, and then goes `catching` of the way up to the fuel
  float lost = 0;
  float catching = 1;
  std::array<float, 3> lift{};      ///< added to the velocity, for each unit of heat
  std::array<NoiseColumn, 3> kick;  ///< the same
  float grip = 0;                   ///< full fuel takes the velocity this share of the way to `thrown`
  std::array<float, 3> thrown{};
  float thrown_slope = 0;  ///< added to thrown[1] for each cell down the column
};

/// Returns the blocks that are left with heat.
Blocks heat_air(const Heating& heating, const float* fuel, Blocks blocks, float* heat, const VectorsOut& velocity);

}  // namespace brazier::kernels
