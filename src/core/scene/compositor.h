#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/light/firelight.h"
#include "core/light/haze.h"
#include "core/light/surface.h"
#include "core/paint/painter.h"
#include "core/scene/picture.h"

namespace brazier {

/// Lays a frame's layers over its backdrop a row at a time, with the firelight and the haze. Each thread needs its own.
class Compositor {
 public:
  /// `picture` must outlive the compositor.
  explicit Compositor(const Picture& picture);

  /// The row's sums: see kernels/blend.h. Rows must be asked for from 0 down, and are valid until the next call.
  const Plane<float>& row(const Frame& frame, int y);
  Painter& painter(std::size_t layer) { return painters_[layer]; }

 private:
  void begin(const Frame& frame);
  void lay_backdrop(const Frame& frame, int y);
  void lay_layers(const Frame& frame, std::size_t begin, std::size_t end, int y);
  void lay_in_parts(const Frame& frame, std::size_t layer, int y, float opacity);
  void bend_scenery(const Frame& frame, int y);
  const kernels::LightRow& light_at(int y);
  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(pixels_[0]); }

  const Picture* picture_;
  std::vector<Painter> painters_;
  Plane<std::uint32_t> pixels_;
  Plane<float> sums_;
  Plane<float> layer_sums_;

  std::optional<Firelight> firelight_;  ///< the haze needs its flames too
  std::vector<Surface> surfaces_;       ///< with light: each layer's drawn fuel, and then the backdrop
  Ambience ambience_;
  kernels::LightRow light_{};
  int light_y_ = -1;

  std::optional<Haze> haze_;
  /// The layers before this one are behind all hot air. With the backdrop they are painted some rows ahead, into a
  /// ring.
  std::size_t end_of_scenery_ = 0;
  int haze_reach_ = 0;
  Plane<std::uint32_t> scenery_;
};

/// Starts `firelight` afresh with the flames of every layer.
void gather_flames(const Picture& picture, const Frame& frame, Firelight& firelight);

}  // namespace brazier
