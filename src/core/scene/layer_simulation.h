#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/paint/sparks.h"
#include "core/scene/fuel_drawer.h"
#include "core/time/driver.h"

namespace brazier {

/// One layer, from its fuel to its frames. Frames are the clip's, and calls are as Simulation's.
class LayerSimulation {
 public:
  /// `recipe` has no layers. `host` must outlive the simulation.
  LayerSimulation(const Recipe& recipe, const Host& host);
  LayerSimulation(const LayerSimulation&) = delete;
  LayerSimulation& operator=(const LayerSimulation&) = delete;

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Stage& stage() const { return stage_; }
  [[nodiscard]] Timeline& timeline() { return timeline_; }

  void seek(double frame);
  void run_to(double frame);
  void capture(LayerFrame& frame);
  /// Straight after capture().
  void capture_velocities(LayerFrame& frame);
  /// Where it is now.
  const Plane<float>& fuel() { return timeline_.fuel().swept(stage_.clock.seconds_in_loop(frame_), 0); }

  void keep_loop(double bytes) { (steady_ ? *steady_ : driver_).keep_loop(bytes); }
  [[nodiscard]] double run_in_frames() { return (steady_ ? *steady_ : driver_).run_in_frames(); }
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  LayerSimulation(const Recipe& recipe, const Stage& stage, std::unique_ptr<Engine> engine, const Host& host);
  void set_frame(double clip_frame);
  [[nodiscard]] float settled() const;

  Recipe recipe_;
  Stage stage_;
  Timeline timeline_;
  Driver driver_;
  /// The same fire, always alight. A clip that ignites eases into it, and so joins the loop exactly.
  std::optional<Driver> steady_;
  HeatMap steady_field_;
  Sparks sparks_;
  std::optional<FuelDrawer> fuel_drawer_;
  double frame_ = 0;  ///< the layer's own
  bool is_shown_ = true;
};

}  // namespace brazier
