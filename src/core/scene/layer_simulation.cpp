#include "core/scene/layer_simulation.h"

#include <fmt/format.h>

#include "core/engines/clip_keys.h"
#include "core/keys/entries.h"
#include "core/scene/keyframe_warnings.h"

namespace brazier {
namespace {

std::unique_ptr<Engine> engine_for(const Recipe& recipe, const Host& host) {
  return engine_of(recipe).make(recipe, stage_of(recipe), host);
}

}  // namespace

LayerSimulation::LayerSimulation(const Recipe& recipe, const Host& host)
    : LayerSimulation{recipe, stage_of(recipe), engine_for(recipe, host), host} {}

LayerSimulation::LayerSimulation(const Recipe& recipe, const Stage& stage, std::unique_ptr<Engine> engine,
                                 const Host& host)
    : recipe_{recipe},
      stage_{stage},
      timeline_{recipe, stage, engine->own_fuel()},
      driver_{recipe, std::move(engine), timeline_, true, host},
      sparks_{recipe, timeline_} {
  if (driver_.remembers() && stage.clock.loop && timeline_.burn().ignites() && !timeline_.burn().dies())
    steady_.emplace(recipe, engine_for(recipe, host), timeline_, false, host);
  if (draws_fuel(recipe)) fuel_drawer_.emplace(recipe, stage);
}

float LayerSimulation::settled() const {
  return steady_ ? timeline_.burn().settled(stage_.clock.seconds(frame_), steady_->lifetime()) : 0;
}

void LayerSimulation::set_frame(double clip_frame) {
  const Timeline::Cue cue = timeline_.cue(clip_frame);
  frame_ = cue.frame;
  is_shown_ = cue.is_shown;
}

void LayerSimulation::seek(double frame) {
  set_frame(frame);
  if (steady_) steady_->seek(frame_);
  if (settled() < 1) driver_.seek(frame_);
  sparks_.seek(frame_);
}

void LayerSimulation::run_to(double frame) {
  const double before = frame_;
  set_frame(frame);
  if (frame_ < before) return seek(frame);
  if (steady_) steady_->run_to(frame_);
  if (settled() < 1) driver_.run_to(frame_);
  sparks_.run_to(frame_);
}

void LayerSimulation::capture(LayerFrame& frame) {
  const float share = settled();
  (share < 1 ? driver_ : *steady_).draw(frame.field);
  if (share > 0 && share < 1) {
    steady_->draw(steady_field_);
    frame.field.mix_with(steady_field_, share);
  }
  sparks_.place(frame.sparks);

  const Moment now{stage_.clock.seconds(frame_), stage_.clock.seconds_in_loop(frame_)};
  frame.seconds = now.in_loop;
  frame.fuel.reset();  // so that its drawing can be used again
  if (fuel_drawer_) frame.fuel = fuel_drawer_->draw(timeline_, now);
  frame.fuel_opacity = is_shown_ ? timeline_.burn().presence(now.seconds) : 0;
  frame.is_shown = is_shown_;
  if (is_shown_) return;
  frame.field.dim(0);
  frame.sparks.clear();
}

void LayerSimulation::capture_velocities(LayerFrame& frame) {
  (steady_ && settled() > 0.5F ? *steady_ : driver_).draw_velocity(frame.velocity);
  const FuelSource& fuel = timeline_.fuel();
  if (!fuel_drawer_ || !fuel.travels()) return;
  const Pose now = fuel.state(frame.seconds).pose;
  const double step = stage_.clock.seconds(0.05);
  const Pose soon = fuel.state(frame.seconds + step).pose;
  constexpr int cells = 32;
  frame.fuel_velocity.x.resize(cells, cells);
  frame.fuel_velocity.y.resize(cells, cells);
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) {
      const Pair from{(x + 0.5) / cells * stage_.aspect, (y + 0.5) / cells};
      const Pair to = now.scale > 0 ? soon.to_canvas(now.to_rest(from)) : from;
      frame.fuel_velocity.x[y][x] = static_cast<float>((to[0] - from[0]) / step);
      frame.fuel_velocity.y[y][x] = static_cast<float>((to[1] - from[1]) / step);
    }
  }
}

std::vector<std::string> LayerSimulation::warnings() const {
  std::vector<std::string> warnings;
  const SparkKeys sparks{recipe_};
  if (sparks.any() && timeline_.fuel().is_own() && !plume_of(recipe_).has_flames)
    warnings.emplace_back("the sparks have no fuel to fly from; give the layer a fuel.shape");
  if (const std::string_view reason = why_no_trails(recipe_); sparks.any() && sparks.trail > 0 && !reason.empty())
    warnings.push_back(fmt::format("sparks.trail does nothing: {}", reason));
  if (ClipKeys{recipe_}.wind != 0 && !sparks.any() && plume_of(recipe_).has_flames) {
    if (std::string reason = why_ignored(recipe_, "wind"); !reason.empty()) warnings.push_back(std::move(reason));
  }
  if (!(steady_ ? *steady_ : driver_).closes_loop()) {
    warnings.push_back(
        fmt::format("the loop does not close exactly: heat outlives the longest run-in; {} would close it",
                    engine_of(recipe_).cure_for_open_loop));
  }
  // The top level's keyframes may be meant for another layer, but a layer's own are meant for it.
  for (const auto& [path, entry] : Entries::of(recipe_).by_key) {
    if (!entry.is_layers_own || !path.starts_with(animate_table) || path.ends_with(".wind")) continue;
    if (const std::string reason = why_ignored(recipe_, path.substr(animate_table.size())); !reason.empty())
      warnings.push_back(fmt::format("{} does nothing: {}", path, reason));
  }
  for (KeyframeWarning& warning : keyframe_warnings(recipe_)) warnings.push_back(std::move(warning.text));
  if (stage_.start >= stage_.clock.frames)
    warnings.emplace_back(ClipKeys{recipe_}.end ? "start is not before end, so nothing shows"
                                                : "start is not before the clip's end, so nothing shows");
  if (const std::string_view trouble = timeline_.burn().trouble(); !trouble.empty())
    warnings.push_back(fmt::format(R"(burn.from = "path" has no path to follow: {})", trouble));
  const BurnKeys burn{recipe_};
  if (burn.reveal && burn.ignite == 0) warnings.emplace_back("burn.reveal does nothing until burn.ignite is above 0");
  if (burn.consume && burn.die == 0) warnings.emplace_back("burn.consume does nothing until burn.die is above 0");
  return warnings;
}

}  // namespace brazier
