#include "core/recipe/idle_keys.h"

#include <algorithm>
#include <initializer_list>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"
#include "core/keys/entries.h"
#include "core/keys/words.h"
#include "core/paint/glow.h"
#include "core/paint/paint_keys.h"
#include "core/scene/picture.h"
#include "core/scene/scene_keys.h"
#include "core/time/burn_envelope.h"
#include "core/time/spark_flight.h"

namespace brazier {
namespace {

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) { return contains(keys, key); }

std::string_view why_fuel_is_idle(const Recipe& layer, std::string_view key) {
  const FuelKeys fuel{layer};
  const bool has_text = !fuel.text.empty();
  const bool has_image = !fuel.image.empty();
  if (key == "fuel.font" && !has_text) return "there is no text; give one with fuel.text";
  if (is_among(key, {"fuel.channel", "fuel.fit", "fuel.grid", "fuel.fps", "fuel.animation"}) && !has_image)
    return "there is no picture; give one with fuel.image";
  if (key == "fuel.thickness" && fuel.shape != Shape::ring && fuel.shape != Shape::outline && fuel.shape != Shape::wave)
    return R"(it is for fuel.shape = "ring", "outline" or "wave")";
  if (key == "fuel.size" && fuel.shape == Shape::automatic && !has_text && !has_image)
    return R"(the engine's own fuel has one size; use fuel.scale, or set fuel.shape = "disc" too)";
  if (is_among(key, {"fuel.color", "fuel.shadow"}) && !draws_fuel(layer))
    return R"(the fuel is not drawn; set fuel.draw = "color" too)";
  return {};
}

std::string_view why_burn_is_idle(const Recipe& layer, std::string_view key) {
  const BurnEnvelope burn{layer, stage_of(layer)};
  if (key == "burn.from" && !burn.ignites() && !burn.dies()) return "the fire is always alight; set burn.ignite too";
  if (key == "burn.to" && !burn.dies()) return "the fire never dies; set burn.die too";
  if (key == "burn.origin" && !burn.ignites() && !burn.dies())
    return "the fire is always alight; set burn.ignite or burn.die too";
  return {};
}

std::string_view why_paint_is_idle(const Recipe& layer, std::string_view key) {
  const Style style = PaintKeys{layer}.style;
  if (key == "paint.dither" && style != Style::pixel) return R"(it is for paint.style = "pixel")";
  if (key == "paint.additive" && !plume_of(layer).has_flames && !SparkKeys{layer}.any()) return "there are no flames";
  if (!key.starts_with("glow.")) return {};
  if (!plume_of(layer).has_flames) return "there are no flames to glow";
  if (style == Style::pixel) return R"(the pixel style has no glow; set paint.style = "smooth" or "bands")";
  if (key != "glow.strength" && GlowKeys{layer}.strength == 0) return "there is no glow; set glow.strength too";
  return {};
}

std::string_view why_sparks_are_idle(const Recipe& layer, std::string_view key) {
  if (is_among(key, {"sparks.rate", "sparks.burst"})) return {};
  if (!SparkKeys{layer}.any()) return "there are no sparks; set sparks.rate or sparks.burst too";
  const auto has_keyframes = [&](const char* pose) { return Entries::of(layer).keyframes(pose) != nullptr; };
  if (key == "sparks.momentum" && !has_keyframes("fuel.position") && !has_keyframes("fuel.angle") &&
      !has_keyframes("fuel.scale"))
    return "the fuel stands still; animate fuel.position or fuel.angle";
  return key == "sparks.trail" ? why_no_trails(layer) : "";
}

}  // namespace

std::string why_idle_in_clip(const Recipe& recipe, const Key& key) {
  const bool is_light = key.name == "light.strength";
  if ((!is_light && key.name != "haze.strength") || SceneKeys{recipe}.asks_for(is_light ? Pass::light : Pass::haze))
    return {};
  const Picture picture{recipe};
  if ((is_light ? picture.light : picture.haze).most() == 0 || (is_light ? picture.lights : picture.bends)) return {};
  return is_light
             ? R"(there is nothing for the light to fall on; give a backdrop, draw the fuel, or set passes = ["light"])"
             : R"(there is nothing behind the hot air; give a backdrop, or set passes = ["haze"])";
}

std::string why_idle(const Recipe& layer, const Key& key) {
  const std::string_view name = key.name;
  if (key.is_clip) return {};
  if (name.starts_with("fuel.")) return std::string{why_fuel_is_idle(layer, name)};
  if (name.starts_with("burn.")) return std::string{why_burn_is_idle(layer, name)};
  if (name.starts_with("paint.") || name.starts_with("glow.")) return std::string{why_paint_is_idle(layer, name)};
  if (name.starts_with("sparks.")) return std::string{why_sparks_are_idle(layer, name)};
  if (name == "solid")
    return Entries::of(layer).layer.empty() ? "only other layers go round a solid; list them in layers" : "";
  if (is_among(name, {"wind", "swirl"}) && SparkKeys{layer}.any()) return {};
  // Fronts and sparks have a use for a seed, whatever the engine.
  return is_among(name, {"seed", "variant"}) ? "" : why_ignored(layer, name);
}

}  // namespace brazier
