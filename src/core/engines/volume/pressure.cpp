#include "core/engines/volume/pressure.h"

#include <algorithm>
#include <utility>

#include "core/kernels/fluid.h"

namespace brazier::volume {
namespace {

constexpr int sweeps_before = 2;
constexpr int sweeps_after = 3;
constexpr int sweeps_at_coarsest = 16;
constexpr int coarsest_side = 5;
/// A correction that is constant over each coarse cell overshoots unless it is damped.
constexpr float correction_share = 0.8F;

}  // namespace

PressureSolver::PressureSolver(Extent size, bool wrap) : wrap_{wrap} {
  for (;; size = {(size.x + 1) / 2, (size.y + 1) / 2, (size.z + 1) / 2}) {
    levels_.push_back({Voxels{size}, Voxels{size}, Voxels{size}});
    if (std::min({size.x, size.y, size.z}) <= coarsest_side) break;
  }
}

const Voxels& PressureSolver::solve(const Workers& workers) {
  cycle(0, workers);
  return levels_.front().pressure;
}

void PressureSolver::cycle(std::size_t depth, const Workers& workers) {
  Level& level = levels_[depth];
  const Extent size = level.source.size();
  // Waking threads costs more than a small grid does.
  constexpr double fewest_cells_to_share = 100'000;
  const Workers alone;
  const Workers& sharing = size.cells() >= fewest_cells_to_share ? workers : alone;
  sharing.each_slice(size.z, [&](int /*job*/, int z) {
    std::fill_n(level.pressure.column(-1, z), (size.x + 2) * level.pressure.stride(), 0.0F);
  });
  if (depth + 1 == levels_.size()) return relax(level, sweeps_at_coarsest, sharing);
  relax(level, sweeps_before, sharing);
  Level& coarse = levels_[depth + 1];
  sharing.each_slice(coarse.source.size().z, [&](int /*job*/, int z) { restrict_residual(level, coarse, z); });
  cycle(depth + 1, workers);
  sharing.each_slice(size.z, [&](int /*job*/, int z) { add_correction(coarse, level, z); });
  relax(level, sweeps_after, sharing);
}

void PressureSolver::relax(Level& level, int sweeps, const Workers& workers) const {
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    workers.each_slice(level.source.size().z, [&](int /*job*/, int z) {
      kernels::relax_pressure(level.source.slice(), level.pressure.column(0, z), level.source.column(0, z),
                              level.spare.column(0, z));
      level.spare.border_with_zero(z, wrap_);
    });
    std::swap(level.pressure, level.spare);
  }
}

void PressureSolver::restrict_residual(Level& fine, Level& coarse, int z) {
  Voxels& residual = fine.spare;
  for (int at = 2 * z; at < std::min(2 * z + 2, residual.size().z); ++at) {
    kernels::find_residual(residual.slice(), fine.pressure.column(0, at), fine.source.column(0, at),
                           residual.column(0, at));
    residual.border_with_zero(at, false);
  }
  // The mean of eight cells, times four since the Laplacian's cells are twice as far apart.
  for (int x = 0; x < coarse.source.size().x; ++x) {
    kernels::halve({residual.column(2 * x, 2 * z), residual.column(2 * x + 1, 2 * z), residual.column(2 * x, 2 * z + 1),
                    residual.column(2 * x + 1, 2 * z + 1)},
                   0.5F, residual.size().y, coarse.source.column(x, z));
  }
}

void PressureSolver::add_correction(const Level& coarse, Level& fine, int z) const {
  const Extent size = fine.pressure.size();
  for (int x = 0; x < size.x; ++x)
    kernels::add_doubled(coarse.pressure.column(x / 2, z / 2), correction_share, size.y, fine.pressure.column(x, z));
  fine.pressure.border_with_zero(z, wrap_);
}

}  // namespace brazier::volume
