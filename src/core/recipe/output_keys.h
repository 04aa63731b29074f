#pragma once

// The options of the raster outputs. Only the writers in brazier::io read them.

#include "core/keys/key_table.h"

namespace brazier {

enum class SheetPixels { straight, premultiplied, additive, heat };

constexpr int max_sheet_side = 16384;
constexpr int max_grid_side = 256;

struct SheetKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::affects_output | trait::clip;

  std::optional<Size> grid = integer_pair_or_auto(
      "sheet.grid", {1, max_grid_side},
      "Columns and rows: a flipbook of exactly these cells. The clip is retimed to fill them, and none is blank.");
  std::optional<Size> size = integer_pair_or_auto(
      "sheet.size", {1, max_sheet_side, unit::pixels},
      "The sheet's exact width and height. Frames take the size of its cells, less the padding and the extruded edge.");
  SheetPixels pixels = choice<SheetPixels>(
      "sheet.pixels", {"straight", "premultiplied", "additive", "heat"},
      "straight is ordinary alpha. premultiplied has its colours multiplied by alpha. additive is that on solid black. "
      "heat is a grey for each place in the palette, to colour in a shader.");
  bool trim = flag("sheet.trim", false, "Cuts off the margins that are empty in every frame.");
  std::optional<int> columns =
      integer_or_auto("sheet.columns", {1, max_sheet_side}, "Frames in a row. auto makes the sheet nearly square.");
  int padding = integer("sheet.padding", 2, {0, 256, unit::pixels}, "The empty gap between frames.");
  int extrude = integer("sheet.extrude", 1, {0, 256, unit::pixels},
                        "Repeats each frame's edge outwards, so that filtering shows no seam there.");
  bool power_of_two = flag("sheet.power_of_two", false, "Rounds the sheet's width and height up to powers of two.");
  int max_size = integer("sheet.max_size", 4096, {1, max_sheet_side, unit::pixels},
                         "The largest texture that your game can load. A wider or taller sheet is refused.");
  std::optional<Pair> anchor =
      pair_or_auto("sheet.anchor", {0, 1, unit::fractions},
                   "The point that stands on the sprite's position. auto is the middle of the fuel's lower edge.");
  double ignite = number("sheet.ignite", 0, {0, 3600, unit::seconds},
                         "Above 0, the sheet also holds an animation \"ignite\", which catches in this time and leads "
                         "into \"loop\".");
  double die = number("sheet.die", 0, {0, 3600, unit::seconds},
                      "Above 0, it also holds \"die\", which follows \"loop\" and goes out over this last part of it.");

  /// What a cell has beyond its frame, both sides together.
  [[nodiscard]] int gutter() const { return 2 * extrude + padding; }
  [[nodiscard]] int animations() const { return 1 + (ignite > 0 ? 1 : 0) + (die > 0 ? 1 : 0); }
};

struct VideoKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::affects_output | trait::clip;

  std::optional<int> quality =
      integer_or_auto("video.quality", {0, 100},
                      "WebP, WebM and MP4: less makes smaller files. A WebP is lossless at 100. auto is 100 for WebP, "
                      "and 75 for the others.");
};

}  // namespace brazier
