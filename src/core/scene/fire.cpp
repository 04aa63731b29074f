#include "brazier/fire.h"

#include <fmt/format.h>

#include "core/scene/renderer.h"
#include "core/scene/simulation.h"

namespace brazier {
namespace {

Field flattened(Size grid, std::vector<float>& values, const auto& value_at) {
  values.resize(area(grid));
  auto out = values.begin();
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) *out++ = value_at(x, y);
  }
  return {grid.width, grid.height, values};
}

void require_whole_frame(Size size, std::size_t given, std::string_view numbers) {
  if (given == 4 * area(size)) return;
  throw Error{fmt::format("a frame of {}x{} needs {} {}, but the buffer has {}", size.width, size.height,
                          4 * area(size), numbers, given)};
}

}  // namespace

struct Fire::Parts {
  Parts(const Recipe& recipe, const Fuel& fuel, std::function<bool()> keep_going)
      : simulation{recipe, fuel}, picture{recipe, fuel}, renderer{picture} {
    if (keep_going) {
      simulation.watch([keep_going = std::move(keep_going)](double /*frames*/) {
        if (!keep_going()) throw Cancelled{};
      });
    }
    simulation.seek(0);
    warnings = simulation.warnings();
  }

  const Frame& current() {
    if (!is_captured) simulation.capture(frame, wants_velocities);
    is_captured = true;
    return frame;
  }

  Simulation& changing() {
    is_captured = false;
    return simulation;
  }

  Simulation simulation;
  Picture picture;
  Renderer renderer;
  Frame frame;
  bool is_captured = false;
  bool wants_velocities = false;
  std::vector<float> heat;
  std::vector<std::string> warnings;
};

Fire::Fire(const Recipe& recipe) : Fire{recipe, Fuel{}} {}
Fire::Fire(const Recipe& recipe, const Fuel& fuel) : Fire{recipe, fuel, {}} {}
Fire::Fire(const Recipe& recipe, const Fuel& fuel, std::function<bool()> keep_going)
    : parts_{std::make_unique<Parts>(recipe, fuel, std::move(keep_going))} {}
Fire::Fire(Fire&& other) noexcept = default;
Fire& Fire::operator=(Fire&& other) noexcept = default;
Fire::~Fire() = default;

void Fire::seek(int frame) { parts_->changing().seek(frame); }
void Fire::advance(double seconds) { parts_->changing().advance(seconds); }
void Fire::set_fuel(const Fuel& fuel, std::string_view layer) { parts_->changing().set_fuel(fuel, layer); }
void Fire::set_strength(double strength, std::string_view layer) { parts_->changing().set_strength(strength, layer); }
void Fire::set_wind(double wind, std::string_view layer) { parts_->changing().set_wind(wind, layer); }

void Fire::paint(std::span<std::uint8_t> rgba) {
  require_whole_frame(size(), rgba.size(), "bytes");
  parts_->renderer.paint_rgba(parts_->current(), rgba);
}

void Fire::paint_premultiplied(std::span<std::uint8_t> rgba) {
  require_whole_frame(size(), rgba.size(), "bytes");
  parts_->renderer.paint_premultiplied(parts_->current(), rgba);
}

void Fire::paint_linear(std::span<float> rgba) {
  require_whole_frame(size(), rgba.size(), "floats");
  parts_->renderer.paint_linear(parts_->current(), rgba);
}

void Fire::paint_pass(Pass pass, std::span<float> rgba) {
  require_whole_frame(size(), rgba.size(), "floats");
  if (pass == Pass::motion && !parts_->wants_velocities) {
    parts_->wants_velocities = true;
    parts_->is_captured = false;
  }
  parts_->renderer.paint_pass(parts_->current(), pass, rgba);
}

void Fire::trace(Shapes& shapes) { parts_->renderer.trace(parts_->current(), shapes); }

Field Fire::field(std::string_view layer) {
  const Frame& frame = parts_->current();
  const HeatMap& field =
      layer.empty() ? parts_->renderer.field(frame) : frame.layers[parts_->simulation.layer_index(layer)].field;
  return flattened(field.size(), parts_->heat, [&](int x, int y) { return field.at(x, y); });
}

Field Fire::fuel(std::string_view layer) {
  const Plane<float>& fuel = parts_->simulation.fuel(layer);
  return flattened(fuel.size(), parts_->heat, [&](int x, int y) { return fuel[y][x]; });
}

Size Fire::size() const { return parts_->picture.size; }

std::span<const std::string> Fire::warnings() const { return parts_->warnings; }

}  // namespace brazier
