#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/fuel.h"
#include "core/scene/layer_simulation.h"

namespace brazier {

/// A recipe from its fuel to its frames, with the contracts of Fire. Nothing is simulated until the first seek().
class Simulation {
 public:
  Simulation(const Recipe& recipe, const Fuel& fuel);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  void seek(int frame);
  void advance(double seconds);
  void set_fuel(const Fuel& fuel, std::string_view layer = {});
  void set_strength(double strength, std::string_view layer = {});
  void set_wind(double wind, std::string_view layer = {});

  /// It is called one at a time, on the thread that calls seek() or advance(). An empty one ends the watch.
  void watch(Checkpoint checkpoint);
  /// They must outlive it.
  void share_work(const Threads& threads) { host_.threads = threads.count() > 1 ? &threads : nullptr; }
  /// For a caller that will want most frames: see Driver::keep_loop(). A layer keeps no more than its engine needs
  /// anyway, so that a large fire gains as much as a small one, and no more than its share of `most_bytes`.
  void keep_loop(double most_bytes);
  /// About how many frames the first seek() tells its checkpoint of. Each layer's frames count.
  [[nodiscard]] double run_in_frames();
  [[nodiscard]] std::size_t layer_count() const { return layers_.size(); }
  /// Throws Error if no layer has that name.
  [[nodiscard]] std::size_t layer_index(std::string_view name) const;

  /// With velocities, if the recipe has a motion pass.
  void capture(Frame& frame) { capture(frame, has_motion_pass_); }
  void capture(Frame& frame, bool with_velocities);
  /// Where the fuel is now. With layers, the most of any, on the finest of their grids.
  const Plane<float>& fuel(std::string_view layer = {});

  /// Call after seek().
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  void check_solids();

  Host host_;
  Clock clock_;
  Size canvas_;
  Backdrop backdrop_;
  bool has_motion_pass_;
  std::deque<LayerSimulation> layers_;
  std::vector<std::string> layer_names_;
  std::vector<bool> names_own_fuel_;
  std::vector<std::string> solid_warnings_;
  Plane<float> all_fuel_;
  double frame_ = 0;
};

}  // namespace brazier
