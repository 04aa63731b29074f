#include "core/engines/volume/advector.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace brazier::volume {
namespace {

/// Returns whether any cargo has blocks.
bool carry_along(Current& current, Axis axis, int x, int reach, std::span<kernels::Cargo> cargoes) {
  Blocks wanted = 0;
  for (const kernels::Cargo& cargo : cargoes) wanted |= cargo.blocks;
  if (wanted == 0) return false;
  kernels::Drift drift = current.drift(axis, x, wanted);
  drift.reach = reach;
  kernels::carry(drift, cargoes);
  return true;
}

}  // namespace

Advector::Advector(Extent size, std::size_t quantities, bool wrap)
    : size_{size}, wrap_{wrap}, nothing_{{size.x, size.y, 1}}, stages_(quantities), cargoes_(quantities) {
  static_assert(margin <= Plane<float>::margin);
  assert(quantities <= most_quantities);
  for (Stages& stages : stages_) {
    stages.slice = SparseVoxels{{size.x, size.y, 1}};
    stages.column.resize(size.y, 1);
    stages.slices.resize(2 * margin + 1);
    for (int x = -margin; x < size.x + margin; ++x) {
      const bool is_inside = wrap || (x >= 0 && x < size.x);
      stages.columns.push_back(is_inside ? stages.slice.column(wrapped(x, size.x), 0) : nothing_.column(0, 0));
    }
    for (int y = -margin; y <= margin; ++y) stages.cells.push_back(stages.column[0] + y);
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
  for (Stages& stages : stages_) stages.slice.keep_columns(0, near);
  for (int x = near.begin; x < near.end; ++x) carry_in_depth(x, z, quantities, current);

  Columns reached;
  for (Stages& stages : stages_) reached = reached | stages.slice.find_live_columns(0);
  const int across = reach_of(current.reach(x_axis));
  if (!reached.empty()) {
    reached = wrap_ ? Columns{0, size_.x}
                    : Columns{std::max(0, reached.begin - across), std::min(size_.x, reached.end + across)};
  }
  for (const Quantity& quantity : quantities) quantity.to->keep_columns(z, reached);
  for (int x = reached.begin; x < reached.end; ++x) carry_in_slice(x, z, quantities, current);
}

void Advector::carry_in_depth(int x, int z, std::span<const Quantity> quantities, Current& current) {
  const int reach = reach_of(current.reach(z_axis, x));
  for (std::size_t i = 0; i < quantities.size(); ++i) {
    Blocks blocks = 0;
    for (int at = std::max(0, z - reach); at <= std::min(size_.z - 1, z + reach); ++at)
      blocks |= quantities[i].from->live(x, at);
    SparseVoxels& slice = stages_[i].slice;
    slice.keep_only(x, 0, blocks);
    cargoes_[i] = {&stages_[i].slices[margin],
                   x * slice.stride(),
                   quantities[i].diffusion,
                   slice.column(x, 0),
                   blocks,
                   slice.stride()};
  }
  carry_along(current, z_axis, x, reach, cargoes_);
  for (std::size_t i = 0; i < quantities.size(); ++i) stages_[i].slice.live(x, 0) = cargoes_[i].blocks;
}

void Advector::carry_in_slice(int x, int z, std::span<const Quantity> quantities, Current& current) {
  const std::size_t count = quantities.size();
  const int across = reach_of(current.reach(x_axis, x));
  for (std::size_t i = 0; i < count; ++i) {
    Stages& stages = stages_[i];
    cargoes_[i] = {&stages.columns[margin + x], 0, quantities[i].diffusion, stages.column[0],
                   stages.slice.live_around(x, 0, across, wrap_)};
  }
  if (!carry_along(current, x_axis, x, across, cargoes_)) {
    for (const Quantity& quantity : quantities) quantity.to->keep_only(x, z, 0);
    return;
  }

  const int down = reach_of(current.reach(y_axis, x));
  std::array<Blocks, most_quantities> held{};
  for (std::size_t i = 0; i < count; ++i) {
    Blocks blocks = held[i] = cargoes_[i].blocks;
    for (int cells = 0; cells < down; cells += kernels::block_cells) blocks = kernels::grown(blocks);
    blocks &= kernels::blocks_up_to(size_.y);
    quantities[i].to->keep_only(x, z, blocks);
    cargoes_[i] = {&stages_[i].cells[margin], 0, quantities[i].diffusion, quantities[i].to->column(x, z), blocks};
  }
  carry_along(current, y_axis, x, down, cargoes_);
  for (std::size_t i = 0; i < count; ++i) {
    quantities[i].to->live(x, z) = cargoes_[i].blocks;
    const Columns used = kernels::cells_of(held[i]);
    std::fill(stages_[i].column[0] + used.begin, stages_[i].column[0] + used.end, 0.0F);
  }
}

}  // namespace brazier::volume
