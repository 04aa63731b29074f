#include "core/recipe/refit.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/engines/clip_keys.h"
#include "core/fuel/fuel_keys.h"
#include "core/fuel/pose.h"
#include "core/keys/layers.h"
#include "core/recipe/rescale.h"

namespace brazier {
namespace {

/// The canvas's width before and after, in canvas heights.
struct Widths {
  double before;
  double after;
};

/// What a layer takes up on the canvas that it was made for. Lengths are in canvas heights.
struct Footprint {
  Footprint(const Recipe& layer, double width) : layer{layer}, fuel{layer} {
    const Pair size = fuel.size.value_or(Pair{});
    const Pair position = fuel.position.value_or(Pair{0.5, 0.5});
    centre = {position[0] * width, position[1]};
    const bool turns = fuel.angle != 0 || Entries::of(layer).keyframes("fuel.angle") != nullptr;
    half = fuel.scale * (turns ? distance_between({}, size) / 2 + distance_between({}, fuel.pivot) : size[0] / 2);

    const double sway = std::max(0.06, 0.12 * half);
    const Plume plume = plume_of(layer);
    if (!plume.has_flames) return;
    const double sideways = plume.reach * sine_of_turns(plume.heading);
    flames = plume.outward ? Pair{plume.reach, plume.reach} : Pair{std::max(sway, -sideways), std::max(sway, sideways)};
  }

  [[nodiscard]] bool has_own_fuel() const {
    return fuel.shape == Shape::automatic && fuel.text.empty() && fuel.image.empty();
  }
  [[nodiscard]] bool is_wall(double width) const {
    return ClipKeys{layer}.tile || fuel.fit == FuelFit::cover || (fuel.size && (*fuel.size)[0] >= width);
  }
  [[nodiscard]] bool is_frame(double width) const {
    return fuel.shape == Shape::outline && fuel.size && (*fuel.size)[0] > width / 2 && centre[0] == width / 2;
  }

  Recipe layer;
  FuelKeys fuel;
  Pair centre{};
  double half = 0;  ///< of the fuel's width
  Pair flames{};    ///< how far they get past it, to the left and to the right
};

using Subject = std::vector<Footprint>;

void put(Entries& entries, const Recipe& layer, std::string_view key, Pair value) {
  const Value pair = scaled(find_key(key), Value::List{value[0], value[1]}, 1);
  entries.put(layer_path(Entries::of(layer).layer, key), pair);
}

void shrink(Entries& entries, const Recipe& layer, double factor) {
  rescale(entries, layer, [&](const Key& key) {
    return key.unit.starts_with(unit::heights) && key.affects != Key::Affects::output ? factor : 1;
  });
}

void refit_wall(Entries& entries, const Footprint& wall, Widths widths) {
  const Pair size = wall.fuel.size.value_or(Pair{});
  if (size[0] >= widths.before && size[0] < widths.after)
    put(entries, wall.layer, "fuel.size", {size[0] * widths.after / widths.before, size[1]});
}

/// Its margins stay as they were, against the canvas's shorter side.
void refit_frame(Entries& entries, const Footprint& frame, Widths widths) {
  const double factor = std::min(1.0, widths.after) / std::min(1.0, widths.before);
  const Pair size = *frame.fuel.size;
  shrink(entries, frame.layer, factor);
  put(entries, frame.layer, "fuel.size",
      {widths.after - factor * (widths.before - size[0]), 1 - factor * (1 - size[1])});
}

void refit_subject(Entries& entries, const Subject& subject, Widths widths, OwnFlames own_flames) {
  Extent bounds{subject.front().centre, subject.front().centre};
  for (const Footprint& part : subject) {
    bounds.low = {std::min(bounds.low[0], part.centre[0] - part.half), std::min(bounds.low[1], part.centre[1])};
    bounds.high = {std::max(bounds.high[0], part.centre[0] + part.half), std::max(bounds.high[1], part.centre[1])};
  }
  const Pair middle = bounds.centre();
  const double ratio = widths.after / widths.before;
  const Pair room{middle[0], widths.before - middle[0]};

  double factor = 1;
  for (const Footprint& part : subject) {
    const double offset = part.centre[0] - middle[0];
    for (int side = 0; side < 2; ++side) {
      // What was cut off, or burnt out at the edge, may be so again.
      const double need = std::min(room[side], (side == 0 ? -offset : offset) + part.half + part.flames[side]);
      if (need > 0) factor = std::min(factor, ratio * room[side] / need);
    }
    // Letters that were left to fit themselves get smaller, though not by the whole ratio, as they can wrap.
    if (!part.fuel.text.empty() && !part.fuel.size) factor = std::min(factor, std::sqrt(ratio));
    if (own_flames == OwnFlames::shrink && part.has_own_fuel())
      factor = std::min(factor, std::min(1.0, widths.after) / std::min(1.0, widths.before));
  }

  for (const Footprint& part : subject) {
    shrink(entries, part.layer, factor);
    const bool is_in_middle = distance_between(part.centre, middle) < 1e-6;
    if (!part.fuel.position || is_in_middle || Entries::of(part.layer).keyframes("fuel.position") != nullptr) continue;
    put(entries, part.layer, "fuel.position",
        {(ratio * middle[0] + factor * (part.centre[0] - middle[0])) / widths.after,
         middle[1] + factor * (part.centre[1] - middle[1])});
  }
}

/// From left to right.
std::vector<Subject> subjects_among(Subject parts) {
  std::stable_sort(parts.begin(), parts.end(),
                   [](auto& a, auto& b) { return a.centre[0] - a.half < b.centre[0] - b.half; });
  std::vector<Subject> subjects;
  double right = 0;
  for (Footprint& part : parts) {
    const bool is_apart = subjects.empty() || part.centre[0] - part.half > right;
    right = std::max(is_apart ? part.centre[0] : right, part.centre[0] + part.half);
    if (is_apart) subjects.emplace_back();
    subjects.back().push_back(std::move(part));
  }
  return subjects;
}

double width_of(Size canvas) { return static_cast<double>(canvas.width) / canvas.height; }

}  // namespace

Recipe refitted(const Recipe& recipe, Size canvas, OwnFlames own_flames) {
  const Widths widths{width_of(recipe.size()), width_of(canvas)};
  Entries entries = Entries::of(recipe);
  entries.put("size", Value::List{canvas.width, canvas.height});
  // A size in whole pixels seldom has just the same shape.
  constexpr double same_shape = 0.02;
  if (std::abs(widths.after / widths.before - 1) < same_shape) return Entries::as_recipe(std::move(entries));

  Subject parts;
  for (const Recipe& layer : layers_of(recipe)) {
    Footprint part{layer, widths.before};
    if (part.is_wall(widths.before)) {
      refit_wall(entries, part, widths);
    } else if (part.is_frame(widths.before)) {
      refit_frame(entries, part, widths);
    } else {
      parts.push_back(std::move(part));
    }
  }
  for (const Subject& subject : subjects_among(std::move(parts))) refit_subject(entries, subject, widths, own_flames);
  return Entries::as_recipe(std::move(entries));
}

}  // namespace brazier
