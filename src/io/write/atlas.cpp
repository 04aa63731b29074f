#include "io/write/atlas.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace brazier {
namespace {

using nlohmann::json;

json size_json(Size size) { return {{"w", size.width}, {"h", size.height}}; }

json box_json(const Box& box) {
  return {{"x", box.left}, {"y", box.top}, {"w", box.size().width}, {"h", box.size().height}};
}

std::string godot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += letter;
  }
  return quoted + '"';
}

}  // namespace

std::string atlas_json(const Atlas& atlas) {
  json file;
  // PixiJS knows it by one name, and Unreal by the other.
  const json anchor{{"x", atlas.anchor[0]}, {"y", atlas.anchor[1]}};
  for (const AtlasAnimation& animation : atlas.animations) {
    // PixiJS's frames and Phaser's animations are global to a game, so their names start with the sheet's.
    const std::string full_name = animation.name.empty() ? atlas.name : atlas.name + '_' + animation.name;
    // Numbers of one length keep the frames in order when they are sorted by name.
    const std::size_t digits = std::to_string(animation.count - 1).size();
    json phaser_frames;
    for (int i = 0; i < animation.count; ++i) {
      const std::string name = fmt::format("{}_{:0{}}", full_name, i, digits);
      file["frames"][name] = {{"frame", box_json(atlas.layout.box_of(animation.first + i))},
                              {"rotated", false},
                              {"trimmed", atlas.kept.size() != atlas.canvas},
                              {"spriteSourceSize", box_json(atlas.kept)},
                              {"sourceSize", size_json(atlas.canvas)},
                              {"anchor", anchor},
                              {"pivot", anchor}};
      file["animations"][animation.name.empty() ? atlas.name : animation.name].push_back(name);
      phaser_frames.push_back({{"key", atlas.name}, {"frame", name}});
    }
    file["anims"].push_back({{"key", full_name},
                             {"type", "frame"},
                             {"frameRate", atlas.fps},
                             {"repeat", animation.repeats ? -1 : 0},
                             {"frames", std::move(phaser_frames)}});
  }
  file["meta"] = {{"app", "Brazier"},
                  {"image", atlas.image},
                  {"format", "RGBA8888"},
                  {"premultipliedAlpha", atlas.pixels == SheetPixels::premultiplied},
                  {"size", size_json(atlas.layout.size)},
                  {"scale", "1"},
                  {"frameRate", atlas.fps},
                  {"columns", atlas.layout.columns},
                  {"rows", (atlas.layout.frames + atlas.layout.columns - 1) / atlas.layout.columns}};
  for (const AtlasPass& pass : atlas.passes) {
    file["meta"]["passes"][pass.name] = pass.image;
    if (pass.scale) file["meta"][pass.name + "Scale"] = *pass.scale;
  }
  return file.dump(1, '\t', false, json::error_handler_t::replace) + '\n';
}

std::string godot_sprite_frames(const Atlas& atlas) {
  const auto [width, height] = atlas.kept.size();
  std::string text = fmt::format(R"([gd_resource type="SpriteFrames" load_steps={} format=3]

[ext_resource type="Texture2D" path={} id="1"]
)",
                                 atlas.layout.frames + 2, godot_string(atlas.image));
  std::vector<std::string> frames;
  for (int i = 0; i < atlas.layout.frames; ++i) {
    const Box box = atlas.layout.box_of(i);
    text += fmt::format(R"(
[sub_resource type="AtlasTexture" id="f{}"]
atlas = ExtResource("1")
region = Rect2({}, {}, {}, {})
margin = Rect2({}, {}, {}, {})
filter_clip = true
)",
                        i, box.left, box.top, width, height, atlas.kept.left, atlas.kept.top,
                        atlas.canvas.width - width, atlas.canvas.height - height);
    frames.push_back(fmt::format("{{\n\"duration\": 1.0,\n\"texture\": SubResource(\"f{}\")\n}}", i));
  }
  // Not "{:#}", which gives "30." or "30.0" by the version of fmt.
  std::string speed = fmt::to_string(atlas.fps);
  if (speed.find('.') == std::string::npos) speed += ".0";
  std::vector<std::string> animations;
  for (const AtlasAnimation& animation : atlas.animations) {
    animations.push_back(fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &\"{}\",\n\"speed\": {}\n}}",
                                     fmt::join(std::span{frames}.subspan(animation.first, animation.count), ", "),
                                     animation.repeats, animation.name.empty() ? "default" : animation.name, speed));
  }
  // SpriteFrames has no anchor, so the offset that would put it on a centred sprite's position is left as metadata.
  return text + fmt::format(R"(
[resource]
animations = [{}]
metadata/offset = Vector2({:.1f}, {:.1f})
)",
                            fmt::join(animations, ", "), (0.5 - atlas.anchor[0]) * atlas.canvas.width,
                            (0.5 - atlas.anchor[1]) * atlas.canvas.height);
}

}  // namespace brazier
