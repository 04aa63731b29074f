#pragma once

#include <memory>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/shapes.h"
#include "core/grid/heat_map.h"
#include "core/grid/velocity.h"

namespace brazier {

/// A streak of heat. Places are fractions of the canvas.
struct Spark {
  Point head;
  Point tail;
  float radius = 0;  ///< in canvas heights
  float heat = 0;    ///< its place in the gradient, from 0 to 1
};

/// Fuel as it is drawn over the fire, at the canvas's size. Each list has a byte for every pixel, or is empty.
struct DrawnFuel {
  Fuel picture;                      ///< it has colours only if they are drawn
  std::vector<std::uint8_t> scorch;  ///< as in Charring
  std::vector<std::uint8_t> ember;
  std::vector<std::uint8_t> shadow;  ///< how much the fire behind is darkened
};

/// All that paint and trace need of one layer at one moment. Nothing in it changes when the simulation moves on.
struct LayerFrame {
  HeatMap field;
  std::vector<Spark> sparks;
  std::shared_ptr<const DrawnFuel> fuel;  ///< null unless it is drawn
  float fuel_opacity = 1;
  /// Of the field, and of the drawn fuel. They are captured only for the motion pass.
  Velocity velocity;
  Velocity fuel_velocity;
  double seconds = 0;    ///< within the loop, for the look's own tracks
  bool is_shown = true;  ///< false before the layer's start
};

struct Frame {
  std::vector<LayerFrame> layers;  ///< back to front
  BackdropPixels backdrop;         ///< may be null
  double seconds = 0;              ///< within the clip's loop
};

}  // namespace brazier
