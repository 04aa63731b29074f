#pragma once

// The files that tell a game engine how to play a sprite sheet.

#include <optional>
#include <string>
#include <vector>

#include "io/write/sheet_layout.h"

namespace brazier {

/// A run of the sheet's frames.
struct AtlasAnimation {
  std::string name;  ///< empty where it is the only one
  int first;
  int count;
  bool repeats;
};

/// A sheet with the same layout, which lies beside the atlas.
struct AtlasPass {
  std::string name;
  std::string image;
  std::optional<double> scale;  ///< of its vectors, in cells
};

struct Atlas {
  std::string name;   ///< of the only animation, and the start of each frame's
  std::string image;  ///< the sheet's file, which lies beside the atlas
  SheetLayout layout;
  Size canvas;
  Box kept;  ///< the part of the canvas that the frames show
  Pair anchor;
  double fps;
  std::vector<AtlasAnimation> animations;
  SheetPixels pixels;
  std::vector<AtlasPass> passes{};
};

/// TexturePacker's "JSON hash", with its animations for PixiJS and for Phaser.
std::string atlas_json(const Atlas& atlas);

/// A SpriteFrames resource in Godot 4's text format.
std::string godot_sprite_frames(const Atlas& atlas);

}  // namespace brazier
