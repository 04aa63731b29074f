// No flames: a layer that only draws its fuel, or only throws sparks from it.

#include "core/engines/engine_kind.h"

namespace brazier {
namespace {

class NoEngine final : public Engine {
 public:
  NoEngine(const Recipe& /*recipe*/, const Stage& stage, const Host& /*host*/) : grid_{stage.grid} {}

  [[nodiscard]] Plane<float> own_fuel() const override { return Plane<float>{grid_}; }
  void take(const Inputs& /*inputs*/) override {}
  void draw(HeatMap& field) override { field.values.resize(grid_.width, grid_.height); }
  void draw_velocity(Velocity& velocity) override { velocity = {}; }

 private:
  Size grid_;
};

std::string_view why_idle_without_flames(const Recipe& /*recipe*/, std::string_view key) {
  const bool needs_flames = key == "wind" || key == "seed" || key.starts_with("glow.");
  return needs_flames ? R"(engine = "none" has no flames; choose another engine)" : "";
}

}  // namespace

extern const EngineKind no_engine{
    .info = {"none", "No flames: it only draws its fuel, or throws sparks from it."},
    .declare_keys = [](std::vector<KeyDeclaration>& /*declarations*/) {},
    .make = make_engine<NoEngine>,
    .auto_cell = cell_for_smooth_field,
    .bytes = bytes_of_planes<3>,
    .plume = [](const Recipe& /*recipe*/) { return Plume{.has_flames = false}; },
    .why_idle = why_idle_without_flames,
};

}  // namespace brazier
