#pragma once

// The files that tell a game engine how to play a sprite sheet.

#include <string>

#include "io/write/sheet_layout.h"

namespace brazier {

struct Atlas {
  std::string name;   ///< of the animation, and the start of each frame's
  std::string image;  ///< the sheet's file, which lies beside the atlas
  SheetLayout layout;
  Size canvas;
  Box kept;  ///< the part of the canvas that the frames show
  Pair anchor;
  double fps;
  bool repeat;
};

/// TexturePacker's "JSON hash", with an animation for PixiJS and one for Phaser.
std::string atlas_json(const Atlas& atlas);

/// A SpriteFrames resource in Godot 4's text format.
std::string godot_sprite_frames(const Atlas& atlas);

}  // namespace brazier
