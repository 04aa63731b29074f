#include "core/engines/volume/advector.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace brazier::volume {
namespace {

Columns in_whole_strips(Columns columns) {
  return {columns.begin / strip_columns * strip_columns,
          (columns.end + strip_columns - 1) / strip_columns * strip_columns};
}

void set_strip(SparseVoxels& voxels, int x, int z, Blocks blocks) {
  for (int i = 0; i < strip_columns; ++i) voxels.set_live(x + i, z, blocks);
}

}  // namespace

Advector::Advector(Extent size, std::size_t quantities, bool wrap)
    : size_{size}, wrap_{wrap}, nothing_{{size.x, size.y, 1}}, stages_(quantities), cargoes_(quantities) {
  static_assert(most_reach + strip_columns <= margin && margin <= Plane<float>::margin);
  assert(size.x % strip_columns == 0);
  for (Stages& stages : stages_) {
    stages.slice = SparseVoxels{{size.x + 2 * margin, size.y, 1}};
    stages.strip.resize(size.y, strip_columns);
    stages.slices.resize(2 * margin + 1);
    for (int k = -margin; k <= margin; ++k) {
      stages.columns.push_back(stages.slice.column(margin + k, 0));
      stages.cells.push_back(stages.strip[0] + k);
    }
  }
}

int Advector::reach_of(double cells) { return static_cast<int>(std::min<double>(cells + 1, most_reach)); }

void Advector::carry_slice(int z, std::span<const Quantity> quantities, Current& current) {
  assert(quantities.size() == stages_.size());
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    for (int at = z - margin; at <= z + margin; ++at) {
      const bool is_inside = at >= 0 && at < size_.z;
      stages_[i].slices[at - z + margin] = is_inside ? quantities[i].from->column(0, at) : nothing_.column(0, 0);
    }
  }
  // Most columns are empty and far from any that is not. These are found for the whole slice at once.
  const int depth = reach_of(current.reach(z_axis));
  Columns near;
  for (const Quantity& quantity : quantities) {
    for (int at = std::max(0, z - depth); at <= std::min(size_.z - 1, z + depth); ++at)
      near = near | quantity.from->live_columns(at);
  }
  near = in_whole_strips(near);
  for (Stages& stages : stages_) stages.slice.keep_columns(0, {margin + near.begin, margin + near.end});
  for (int x = near.begin; x < near.end; x += strip_columns) carry_in_depth(x, z, quantities, current);

  Columns filled;
  for (Stages& stages : stages_) filled = filled | stages.slice.find_live_columns(0);
  Columns reached;
  if (!filled.empty()) {
    const int across = reach_of(current.reach(x_axis));
    if (wrap_) join_sides(across);
    reached = wrap_ ? Columns{0, size_.x}
                    : in_whole_strips({std::max(0, filled.begin - margin - across),
                                       std::min(size_.x, filled.end - margin + across)});
  }
  for (const Quantity& quantity : quantities) quantity.to->keep_columns(z, reached);
  for (int x = reached.begin; x < reached.end; x += strip_columns) {
    carry_across(x, quantities, current);
    carry_down(x, z, quantities, current);
  }
}

void Advector::survey(std::size_t i, int reach, int shift, const auto& live_at) {
  Blocks* within = &stages_[i].within[margin];
  const int first = -reach >> shift;
  const int last = (reach >> shift) + 1;
  within[0] = live_at(0);
  for (int k = -1; k >= first; --k) within[k] = within[k + 1] | live_at(k);
  for (int k = 1; k <= last; ++k) within[k] = within[k - 1] | live_at(k);
  cargoes_[i].within = within;
  cargoes_[i].shift = shift;
  cargoes_[i].blocks = within[first] | within[(reach + (1 << shift) - 1) >> shift];
}

void Advector::carry_along(Axis axis, int x, int reach, Current& current) {
  Blocks wanted = 0;
  for (const kernels::Cargo& cargo : cargoes_) wanted |= cargo.blocks;
  if (wanted == 0) return;
  kernels::Drift drift = current.drift(axis, x, wanted);
  drift.reach = reach;
  kernels::carry(drift, cargoes_);
}

void Advector::carry_in_depth(int x, int z, std::span<const Quantity> quantities, Current& current) {
  const int reach = reach_of(current.reach(z_axis, x));
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    SparseVoxels& slice = stages_[i].slice;
    cargoes_[i] = {.from = &stages_[i].slices[margin],
                   .offset = x * slice.stride(),
                   .from_stride = slice.stride(),
                   .diffusion = quantities[i].diffusion,
                   .to = slice.column(margin + x, 0),
                   .to_stride = slice.stride()};
    survey(i, reach, 0,
           [&](int k) { return z + k >= 0 && z + k < size_.z ? quantities[i].from->live_in_strip(x, z + k) : 0; });
  }
  carry_along(z_axis, x, reach, current);
  for (std::size_t i = 0; i < quantities.size(); ++i) set_strip(stages_[i].slice, margin + x, 0, cargoes_[i].blocks);
}

void Advector::join_sides(int reach) {
  for (Stages& stages : stages_) {
    SparseVoxels& slice = stages.slice;
    for (int beyond = 1; beyond <= reach + strip_columns; ++beyond) {
      for (const int x : {-beyond, size_.x - 1 + beyond}) {
        const int source = margin + wrapped(x, size_.x);
        slice.live(margin + x, 0) = slice.live(source, 0);
        if (slice.live(source, 0) != 0)
          std::copy_n(slice.column(source, 0), slice.stride(), slice.column(margin + x, 0));
      }
    }
  }
}

void Advector::carry_across(int x, std::span<const Quantity> quantities, Current& current) {
  const int reach = reach_of(current.reach(x_axis, x));
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    Stages& stages = stages_[i];
    cargoes_[i] = {.from = &stages.columns[margin],
                   .offset = x * stages.slice.stride(),
                   .from_stride = stages.slice.stride(),
                   .diffusion = quantities[i].diffusion,
                   .to = stages.strip[0],
                   .to_stride = stages.strip.stride()};
    survey(i, reach, std::countr_zero(unsigned{strip_columns}),
           [&](int k) { return stages.slice.live_in_strip(margin + x + k * strip_columns, 0); });
  }
  carry_along(x_axis, x, reach, current);
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    Stages& stages = stages_[i];
    const Blocks stale = std::exchange(stages.live_in_strip, cargoes_[i].blocks) & ~cargoes_[i].blocks;
    for (int column = 0; column < strip_columns && stale != 0; ++column) clear_blocks(stages.strip[column], stale);
  }
}

void Advector::carry_down(int x, int z, std::span<const Quantity> quantities, Current& current) {
  const int reach = reach_of(current.reach(y_axis, x));
  const Blocks all = kernels::blocks_up_to(size_.y);
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    Stages& stages = stages_[i];
    cargoes_[i] = {.from = &stages.cells[margin],
                   .from_stride = stages.strip.stride(),
                   .diffusion = quantities[i].diffusion,
                   .to = quantities[i].to->column(x, z),
                   .to_stride = quantities[i].to->stride()};
    survey(i, reach, std::countr_zero(unsigned{kernels::block_cells}),
           [&, live = stages.live_in_strip](int k) { return (k < 0 ? live << -k : live >> k) & all; });
  }
  carry_along(y_axis, x, reach, current);
  for (std::size_t i = 0; i < quantities.size(); ++i) set_strip(*quantities[i].to, x, z, cargoes_[i].blocks);
}

}  // namespace brazier::volume
