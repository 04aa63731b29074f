#include "core/scene/simulation.h"

#include <fmt/format.h>

#include <utility>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_mask.h"
#include "core/fuel/fuel_places.h"
#include "core/grid/sampling.h"
#include "core/keys/layers.h"
#include "core/scene/scene_keys.h"

namespace brazier {
namespace {

void require_within(std::string_view name, double value, double min, double max) {
  if (value >= min && value <= max) return;
  throw Error{fmt::format("{}: expected a number from {} to {}, but found {}", name, min, max, value)};
}

/// Before any of it is taken. A single layer is its engine's to refuse, with a cure in its own keys.
void require_memory_for(const Recipe& recipe, const std::vector<Recipe>& layers) {
  constexpr double frames_in_flight = 4;
  double bytes = 0;
  for (const Recipe& layer : layers) bytes += engine_bytes(layer) + frames_in_flight * field_bytes(layer);
  if (layers.size() == 1 || bytes <= most_engine_bytes) return;
  throw key_error(recipe, "layers",
                  fmt::format("together these {} could need {:.1f} GB, and the limit is {:g}; use fewer, a smaller "
                              "size, or a larger cell",
                              layers.size(), bytes / 1e9, most_engine_bytes / 1e9));
}

}  // namespace

Simulation::Simulation(const Recipe& recipe, const Fuel& fuel)
    : clock_{clock_of(recipe)},
      canvas_{recipe.size()},
      backdrop_{fuel.backdrop},
      has_motion_pass_{SceneKeys{recipe}.asks_for(Pass::motion)},
      layer_names_{recipe.layers()} {
  if (!backdrop_ && !SceneKeys{recipe}.backdrop.empty())
    throw key_error(recipe, "backdrop", "the fire was given no picture for it; make one with load_scene()");
  if (const std::string sound = SceneKeys{recipe}.sound;
      !sound.empty() && sound != "none" && !Entries::of(recipe).media)
    throw key_error(recipe, "sound", "it has not been read; burn the recipe that load_scene() gives");
  const std::vector<Recipe> layers = layers_of(recipe);
  require_memory_for(recipe, layers);
  for (const Recipe& layer : layers) {
    layers_.emplace_back(layer, host_);
    names_own_fuel_.push_back(names_own_fuel(layer));
  }
  for (LayerSimulation& solid : layers_) {
    for (LayerSimulation& layer : layers_) {
      if (&layer != &solid && ClipKeys{solid.recipe()}.solid) layer.timeline().add_solid(solid.timeline());
    }
  }
  set_fuel(fuel);
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const FuelKeys keys{layers_[i].recipe()};
    if (!fuel_of_layer(fuel, i, names_own_fuel_[i]).mask.empty() || (keys.text.empty() && keys.image.empty())) continue;
    throw key_error(layers_[i].recipe(), keys.text.empty() ? "fuel.image" : "fuel.text",
                    "the fire was given no mask for it; make one with load_scene(), or draw your own");
  }
  check_solids();
}

void Simulation::check_solids() {
  const auto is_moved = [](const LayerSimulation& layer) {
    return plume_of(layer.recipe()).has_flames || SparkKeys{layer.recipe()}.any();
  };
  for (LayerSimulation& layer : layers_) {
    const Recipe& recipe = layer.recipe();
    const auto warn = [&](std::string_view warning) { solid_warnings_.push_back(in_layer(recipe, warning)); };
    FuelSource& fuel = layer.timeline().fuel();
    if (ClipKeys{recipe}.solid) {
      if (std::none_of(layers_.begin(), layers_.end(),
                       [&](auto& other) { return &other != &layer && is_moved(other); }))
        warn("solid does nothing, since no other layer has flames or sparks to go round it");
      if (!fuel.has_footage() && fuel_bounds(fuel.at_rest()).empty())
        warn("solid does nothing until the layer has a fuel.shape, a fuel.text or a fuel.image on the canvas");
    }
    if (layer.timeline().solids().empty() || !is_moved(layer)) continue;
    if (is_smothered(layer.timeline())) {
      warn(
          "a solid covers all the fuel, so nothing burns; move one of them, or give the solid layer a fuel of its own");
    } else if (plume_of(recipe).has_flames && !engine_of(recipe).has_air) {
      warn(fmt::format(
          R"(the {} engine has no air to go round a solid, so its flames pass behind it; use "flow" or "volume")",
          engine_of(recipe).info.name));
    }
  }
}

void Simulation::seek(int frame) {
  require_within("frame", frame, 0, INT32_MAX);
  frame_ = frame;
  for (LayerSimulation& layer : layers_) layer.seek(frame_);
}

void Simulation::advance(double seconds) {
  constexpr double longest_step = 1e6;
  require_within("seconds", seconds, 0, longest_step);
  frame_ += seconds * layers_.front().stage().clock.rate.per_second();
  for (LayerSimulation& layer : layers_) layer.run_to(frame_);
}

std::size_t Simulation::layer_index(std::string_view name) const { return find_layer(layer_names_, name); }

void Simulation::set_fuel(const Fuel& fuel, std::string_view layer) {
  if (!layer.empty()) return layers_[layer_index(layer)].timeline().set_fuel(fuel);
  if (!fuel.layers.empty() && fuel.layers.size() != layers_.size())
    throw Error{fmt::format("the fuel has {} layers, and the recipe {}", fuel.layers.size(), layers_.size())};
  check_fuel(fuel);
  require_room_for(fuel, names_own_fuel_);
  for (const Fuel& each : fuel.layers) check_fuel(each);
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    // A new fuel for the scene leaves the logs that one of its layers was given.
    Timeline& timeline = layers_[i].timeline();
    if (!names_own_fuel_[i] || !fuel.layers.empty() || timeline.fuel().revision() == 0)
      timeline.set_fuel(fuel_of_layer(fuel, i, names_own_fuel_[i]));
  }
}

void Simulation::set_strength(double strength, std::string_view layer) {
  require_within("strength", strength, 0, 1);
  if (!layer.empty()) return layers_[layer_index(layer)].timeline().set_strength(strength);
  for (LayerSimulation& each : layers_) each.timeline().set_strength(strength);
}

void Simulation::set_wind(double wind, std::string_view layer) {
  require_within("wind", wind, -max_wind, max_wind);
  if (!layer.empty()) return layers_[layer_index(layer)].timeline().set_wind(wind);
  for (LayerSimulation& each : layers_) each.timeline().set_wind(wind);
}

void Simulation::watch(Checkpoint checkpoint) {
  host_.checkpoint = checkpoint ? std::move(checkpoint) : Host{}.checkpoint;
}

void Simulation::keep_loop(double most_bytes) {
  for (LayerSimulation& layer : layers_)
    layer.keep_loop(std::min(engine_bytes(layer.recipe()), most_bytes / static_cast<double>(layers_.size())));
}

double Simulation::run_in_frames() {
  double frames = 0;
  for (LayerSimulation& layer : layers_) frames += layer.run_in_frames();
  return frames;
}

void Simulation::capture(Frame& frame, bool with_velocities) {
  frame.seconds = clock_.seconds_in_loop(frame_);
  frame.layers.resize(layers_.size());
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    layers_[i].capture(frame.layers[i]);
    if (with_velocities) layers_[i].capture_velocities(frame.layers[i]);
  }
  if (!backdrop_) return;
  const double whole = std::floor(frame_ + frame_slack);
  frame.backdrop.reset();
  frame.backdrop = backdrop_(static_cast<int>(std::fmod(whole, clock_.loop ? clock_.frames : INT32_MAX)));
  if (!frame.backdrop || frame.backdrop->size() == sizeof(Color) * area(canvas_)) return;
  throw Error{fmt::format("a backdrop of {}x{} needs {} bytes, but it has {}", canvas_.width, canvas_.height,
                          sizeof(Color) * area(canvas_), std::exchange(frame.backdrop, nullptr)->size())};
}

const Plane<float>& Simulation::fuel(std::string_view layer) {
  if (!layer.empty()) return layers_[layer_index(layer)].fuel();
  if (layers_.size() == 1) return layers_.front().fuel();
  Size finest;
  for (LayerSimulation& each : layers_) {
    if (area(each.fuel().size()) > area(finest)) finest = each.fuel().size();
  }
  all_fuel_.resize(finest.width, finest.height);
  all_fuel_.fill(0);
  for (LayerSimulation& each : layers_) {
    const Plane<float>& fuel = each.fuel();
    for_each_over(all_fuel_, fuel.size(), [&](float& most, int x, int y) { most = std::max(most, fuel[y][x]); });
  }
  return all_fuel_;
}

std::vector<std::string> Simulation::warnings() const {
  std::vector<std::string> warnings = solid_warnings_;
  for (const LayerSimulation& layer : layers_) {
    for (const std::string& warning : layer.warnings()) warnings.push_back(in_layer(layer.recipe(), warning));
  }
  return warnings;
}

}  // namespace brazier
