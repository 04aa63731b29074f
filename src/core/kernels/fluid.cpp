#include "core/kernels/fluid.h"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/fluid.cpp"
#endif
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/blocks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace brazier::kernels::HWY_NAMESPACE {

namespace {

/// Across two cells, so twice the slope. Kernels that need the true one halve it once, at the end.
HWY_INLINE Floats difference(const float* at, std::ptrdiff_t stride) { return load(at + stride) - load(at - stride); }

HWY_INLINE Floats sum_around(const float* at, const Slice& slice) {
  const auto [x, y, z] = slice.strides;
  return (load(at - x) + load(at + x)) + (load(at - y) + load(at + y)) + (load(at - z) + load(at + z));
}

HWY_INLINE Floats length_of(Floats x, Floats y, Floats z) { return hn::Sqrt(x * x + y * y + z * z); }

}  // namespace

void find_curl(const Slice& slice, const VectorsIn& velocity, const VectorsOut& curl, float* length) {
  const auto [x, y, z] = slice.strides;
  const auto [u, v, w] = velocity;
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    const Floats about_x = difference(w + i, y) - difference(v + i, z);
    const Floats about_y = difference(u + i, z) - difference(w + i, x);
    const Floats about_z = difference(v + i, x) - difference(u + i, y);
    store(about_x, curl[0] + i);
    store(about_y, curl[1] + i);
    store(about_z, curl[2] + i);
    store(length_of(about_x, about_y, about_z), length + i);
  }
}

/// The curl's length climbs towards the core of the nearest vortex. That direction, crossed with the curl, points round
/// the core the way that it already turns.
void confine(const Slice& slice, const VectorsIn& curl, const float* length, const Confinement& confinement,
             const VectorsOut& velocity) {
  const Floats kept = all(confinement.kept);
  const Floats limit = all(confinement.limit);
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    const Floats x = difference(length + i, slice.strides[0]);
    const Floats y = difference(length + i, slice.strides[1]);
    const Floats z = difference(length + i, slice.strides[2]);
    // Only the direction of the slope counts, but where there is hardly any it is noise, and the push fades.
    const Floats gain = all(confinement.strength) / (length_of(x, y, z) + all(0.01F));
    const auto push = [&](float* component, Floats force) HWY_ATTR {
      const Floats pushed = clamp((load(component + i) + force * gain) * kept, hn::Neg(limit), limit);
      store(hn::ConvertTo(f32, hn::ConvertTo(i32, pushed * all(4096))) * all(1.0F / 4096), component + i);
    };
    push(velocity[0], y * load(curl[2] + i) - z * load(curl[1] + i));
    push(velocity[1], z * load(curl[0] + i) - x * load(curl[2] + i));
    push(velocity[2], x * load(curl[1] + i) - y * load(curl[0] + i));
  }
}

void find_divergence(const Slice& slice, const VectorsIn& velocity, const float* heat, float expansion, float* out) {
  const auto [x, y, z] = slice.strides;
  const auto [u, v, w] = velocity;
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    // Hot air is allowed an outflow, which the pressure then leaves in: that is how a fireball swells.
    const Floats outflow = difference(u + i, x) + difference(v + i, y) + difference(w + i, z);
    store(outflow * all(0.5F) - all(expansion) * load(heat + i) * load(heat + i), out + i);
  }
}

/// Plain Jacobi would be (the six around - source) / 6, which flips a checkerboard and never smooths it. Counting the
/// cell itself as a seventh goes 6/7 of the way, the weight that smooths best in three dimensions.
///
/// Here and below, the slice is copied so that the compiler knows that no store changes it.
void relax_pressure(const Slice& given, const float* pressure, const float* source, float* out) {
  const Slice slice = given;
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    store((sum_around(pressure + i, slice) + load(pressure + i) - load(source + i)) * all(1.0F / 7), out + i);
  }
}

void find_residual(const Slice& given, const float* pressure, const float* source, float* out) {
  const Slice slice = given;
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    store(load(source + i) - (sum_around(pressure + i, slice) - all(6) * load(pressure + i)), out + i);
  }
}

void halve(const std::array<const float*, 4>& columns, float scale, int cells, float* out) {
  const auto [a, b, c, d] = columns;
  // Columns are added a vector at a time; neighbours within one would take a shuffle, and are few enough to add
  // plainly.
  std::array<float, most_column_cells> sums;
  for (int y = 0; y <= cells; y += lanes())
    store(((load(a + y) + load(b + y)) + (load(c + y) + load(d + y))) * all(scale), &sums[y]);
  for (int y = 0; y < cells; y += 2) out[y / 2] = sums[y] + sums[y + 1];
}

void add_doubled(const float* half, float scale, int cells, float* out) {
  // Lanes 0, 0, 1, 1 and so on.
  const auto doubled = shuffle_for(hn::ShiftRight<1>(hn::Iota(i32, 0)));
  for_vectors(blocks_up_to(cells), [&](int y) HWY_ATTR {
    store(load(out + y) + shuffled(load(half + y / 2), doubled) * all(scale), out + y);
  });
}

void subtract_gradient(const Slice& slice, const float* pressure, const VectorsOut& velocity) {
  for (std::size_t axis = 0; axis < velocity.size(); ++axis) {
    float* component = velocity[axis];
    const std::ptrdiff_t stride = slice.strides[axis];
    for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
      store(load(component + i) - difference(pressure + i, stride) * all(0.5F), component + i);
    }
  }
}

void find_speed(const Slice& slice, const VectorsIn& velocity, float scale, float bias, float* out) {
  const auto [u, v, w] = velocity;
  for (std::ptrdiff_t i = 0; i < slice.count; i += lanes()) {
    store(length_of(load(u + i), load(v + i), load(w + i)) * all(scale) + all(bias), out + i);
  }
}

Blocks heat_air(const Heating& heating, const float* fuel, Blocks blocks, float* heat, const VectorsOut& velocity) {
  Blocks held = 0;
  for_vectors(blocks, [&](int y) HWY_ATTR {
    const Floats cooled = positive(load(heat + y) * all(heating.kept) - all(heating.lost));
    const Floats warmed = cooled + positive(load(fuel + y) - cooled) * all(heating.catching);
    store(warmed, heat + y);
    held |= block_unless_zero(warmed, y);
    const Floats grip = saturate(load(fuel + y)) * all(heating.grip);
    for (std::size_t axis = 0; axis < velocity.size(); ++axis) {
      // A blast throws air away from its centre, and down a column only the y of that changes.
      const Floats thrown = all(heating.thrown[axis]) + columns_from(y) * all(axis == 1 ? heating.thrown_slope : 0);
      // Both act in proportion to the heat, so cold air is left calm.
      const Floats force = all(heating.lift[axis]) + load(heating.kick[axis], y, 2);
      store(mix(load(velocity[axis] + y), thrown, grip) + force * warmed, velocity[axis] + y);
    }
  });
  return held;
}

}  // namespace brazier::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brazier::kernels {

HWY_EXPORT(find_curl);
void find_curl(const Slice& slice, const VectorsIn& velocity, const VectorsOut& curl, float* length) {
  HWY_DYNAMIC_DISPATCH(find_curl)(slice, velocity, curl, length);
}

HWY_EXPORT(confine);
void confine(const Slice& slice, const VectorsIn& curl, const float* length, const Confinement& confinement,
             const VectorsOut& velocity) {
  HWY_DYNAMIC_DISPATCH(confine)(slice, curl, length, confinement, velocity);
}

HWY_EXPORT(find_divergence);
void find_divergence(const Slice& slice, const VectorsIn& velocity, const float* heat, float expansion, float* out) {
  HWY_DYNAMIC_DISPATCH(find_divergence)(slice, velocity, heat, expansion, out);
}

HWY_EXPORT(relax_pressure);
void relax_pressure(const Slice& slice, const float* pressure, const float* source, float* out) {
  HWY_DYNAMIC_DISPATCH(relax_pressure)(slice, pressure, source, out);
}

HWY_EXPORT(find_residual);
void find_residual(const Slice& slice, const float* pressure, const float* source, float* out) {
  HWY_DYNAMIC_DISPATCH(find_residual)(slice, pressure, source, out);
}

HWY_EXPORT(halve);
void halve(const std::array<const float*, 4>& columns, float scale, int cells, float* out) {
  HWY_DYNAMIC_DISPATCH(halve)(columns, scale, cells, out);
}

HWY_EXPORT(add_doubled);
void add_doubled(const float* half, float scale, int cells, float* out) {
  HWY_DYNAMIC_DISPATCH(add_doubled)(half, scale, cells, out);
}

HWY_EXPORT(subtract_gradient);
void subtract_gradient(const Slice& slice, const float* pressure, const VectorsOut& velocity) {
  HWY_DYNAMIC_DISPATCH(subtract_gradient)(slice, pressure, velocity);
}

HWY_EXPORT(find_speed);
void find_speed(const Slice& slice, const VectorsIn& velocity, float scale, float bias, float* out) {
  HWY_DYNAMIC_DISPATCH(find_speed)(slice, velocity, scale, bias, out);
}

HWY_EXPORT(heat_air);
Blocks heat_air(const Heating& heating, const float* fuel, Blocks blocks, float* heat, const VectorsOut& velocity) {
  return HWY_DYNAMIC_DISPATCH(heat_air)(heating, fuel, blocks, heat, velocity);
}

}  // namespace brazier::kernels
#endif
