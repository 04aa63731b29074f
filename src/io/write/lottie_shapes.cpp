#include "io/write/lottie_shapes.h"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace brazier::lottie {
namespace {

void begin_group(std::string& out, const std::string& name) {
  Json group{{"ty", "gr"}};
  if (!name.empty()) group["nm"] = name;
  out += (out.empty() ? "" : ",") + opening(group, "it");
}

/// lottie-web gives the fill's "cl" to its SVG path as a class, so the same style recolours this and our SVG.
void end_group(std::string& out, Color color, const std::string& name) {
  // Some players round a channel and some cut it off, so it is written a little above its value.
  const auto share = [](std::uint8_t channel, double steps) {
    return std::round(steps * std::min((channel + 0.25) / 255, 1.0));
  };
  const auto channel = [&](std::uint8_t value) { return short_number(share(value, 1000) / 1000); };
  Json fill{{"ty", "fl"},
            {"c", fixed({channel(color.r), channel(color.g), channel(color.b), 1})},
            {"o", fixed(short_number(share(color.a, 10000) / 100))},
            {"r", 1}};
  if (!name.empty()) fill.update(Json{{"nm", "fill"}, {"cl", "brazier-" + name}});
  Json place{{"ty", "tr"}};
  place.update(transform(1));
  out += fill.dump() + ',' + place.dump() + "]}";
}

/// Each vertex has the handle that leads in to it and the one that leads out, both relative to it.
void append_curve(std::string& out, const Curve& curve, const Lattice& lattice) {
  const auto list = [&](std::string_view opening, std::size_t control) {
    out += opening;
    for (std::size_t i = 0; i < curve.controls.size(); i += 3) {
      const Steps steps =
          lattice.snap(curve.controls[i + control]) - (control == 1 ? Steps{} : lattice.snap(curve.controls[i + 1]));
      fmt::format_to(std::back_inserter(out), FMT_COMPILE("[{},{}],"), steps.x, steps.y);
    }
    out.back() = ']';
  };
  list(R"({"c":true,"v":[)", 1);
  list(R"(,"i":[)", 0);
  list(R"(,"o":[)", 2);
  out += '}';
}

void append_path(std::string& out, const Curve& curve, const Lattice& lattice) {
  out += R"({"ty":"sh","ks":{"a":0,"k":)";
  append_curve(out, curve, lattice);
  out += "}},";
}

struct Keyframe {
  float time;
  const Curve* curve;
  bool holds = false;
};

/// A keyframe that holds takes the path up to the next, so the end of a hidden stretch needs none.
std::vector<Keyframe> keyframes_of(const Morph& morph) {
  std::vector<Keyframe> keyframes;
  for (auto key = morph.keys.begin(); key != morph.keys.end(); ++key) {
    const auto next = key + 1;
    const bool is_last = next == morph.keys.end();
    const bool jumps = !is_last && next->time == key->time;
    if (jumps && key->curve.is_point()) {
      // rlottie shows the first keyframe at its own time, even when another has that time too.
      if (keyframes.empty()) keyframes.push_back({0, &key->curve});
      keyframes.back().holds = true;
    } else {
      keyframes.push_back(
          {key->time, &key->curve, is_last || jumps || (key->curve.is_point() && next->curve.is_point())});
    }
  }
  return keyframes;
}

void append_path(std::string& out, const Morph& morph, const Lattice& lattice, double ticks_a_frame) {
  if (morph.keys.size() == 1) return append_path(out, morph.keys.front().curve, lattice);
  out += R"({"ty":"sh","ks":{"a":1,"k":[)";
  for (const auto& [time, curve, holds] : keyframes_of(morph)) {
    fmt::format_to(std::back_inserter(out), R"({{"t":{},{},"s":[)", std::round(100 * time * ticks_a_frame) / 100,
                   holds ? R"("h":1)" : R"("o":{"x":0,"y":0},"i":{"x":1,"y":1})");
    append_curve(out, *curve, lattice);
    out += "]},";
  }
  out.back() = ']';
  out += "}},";
}

}  // namespace

Json short_number(double value) { return value == std::floor(value) ? Json(std::lround(value)) : Json(value); }

Json fixed(Json value) { return {{"a", 0}, {"k", std::move(value)}}; }

Json transform(double scale, Json opacity, Point position) {
  const Json percent = short_number(100 * scale);
  return {{"a", fixed({0, 0})},
          {"p", fixed({short_number(position.x), short_number(position.y)})},
          {"s", fixed({percent, percent})},
          {"r", fixed(0)},
          {"o", std::move(opacity)}};
}

std::string opening(const Json& object, std::string_view list) {
  std::string text = object.dump();
  text.pop_back();
  return fmt::format(R"({},"{}":[)", text, list);
}

void append_group(std::string& groups, const Band& band, const std::string& name, const Lattice& lattice) {
  if (band.ring_count() == 0) return;
  begin_group(groups, name);
  for (std::size_t i = 0; i < band.ring_count(); ++i) append_path(groups, Curve::of(band.ring(i)), lattice);
  end_group(groups, band.color, name);
}

void append_group(std::string& groups, std::span<const Morph> morphs, Color color, const std::string& name,
                  const Lattice& lattice, double ticks_a_frame) {
  if (morphs.empty()) return;
  begin_group(groups, name);
  for (const Morph& morph : morphs) append_path(groups, morph, lattice, ticks_a_frame);
  end_group(groups, color, name);
}

std::size_t rlottie_points(const Band& band) {
  return band.ring_count() == 0 ? 0 : 3 * band.segments.size() + band.ring_count() + 2;
}

std::size_t rlottie_points(std::span<const Morph> morphs) {
  std::size_t points = morphs.empty() ? 0 : 2;
  constexpr std::size_t of_moving_path = 1024;
  for (const Morph& morph : morphs) points += morph.keys.size() > 1 ? of_moving_path : 3 * morph.vertices() + 1;
  return points;
}

}  // namespace brazier::lottie
