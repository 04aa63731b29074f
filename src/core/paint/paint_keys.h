#pragma once

#include "core/keys/key_table.h"

namespace brazier {

enum class Style { smooth, bands, pixel };
enum class PaletteOrder { as_is, reversed, lightness };

struct PaintKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::affects_paint;

  Value palette =
      value(Key::Type::palette, {"paint.palette", trait::may_name_file}, "auto", {},
            "The colours, from cold to hot. auto is flame or blast for the volume engine, and fire for the others.");
  Style style = choice<Style>(
      {"paint.style", trait::affects_fuel}, {"smooth", "bands", "pixel"},
      "smooth is a gradient. bands is flat, antialiased shapes. pixel is blocks, in the palette's own colours only.");
  Value levels = value(Key::Type::levels, "paint.levels", Value::List{0.11, 0.36, 0.6, 0.82}, {0, 1},
                       "The heats at which bands, and all vector output, cut the field.");
  Pair range = pair({"paint.range", trait::animates}, {0, 1}, {0, 1},
                    "The heats that take the palette's two ends, in the smooth and pixel styles.");
  Value colors =
      value(Key::Type::colors, "paint.colors", Value::List{}, {},
            "A colour for each band, or its place in the palette from 0 to 1. Without them, band i of n is at "
            "(i + 1) / n. palette takes its own colours, unblended, as a palette file does by itself.",
            {"palette"});
  PaletteOrder order = choice<PaletteOrder>("paint.order", {"as-is", "reversed", "lightness"},
                                            "Takes the palette as it is, reversed, or sorted from dark to light.");
  double fade =
      number("paint.fade", 0.25, {0, 1},
             "The share of an opaque palette over which it fades in from its cold end, unless that end is the "
             "background's colour. 0 fills the canvas.");
  double additive = number("paint.additive", 0, {0, 1},
                           "How far flames add their light to what is behind them, where at 0 they cover it. Smoke "
                           "always covers.");
  double dither = number("paint.dither", 0, {0, 1},
                         "Pixel style: how widely neighbouring colours are mixed in an ordered pattern.");
  int shades = integer("paint.shades", 256, {2, 256}, "The steps in the gradient. Fewer make smaller files.");
  int threshold =
      integer("paint.threshold", 200, {0, 255}, "The retro palette: above this step its colour jumps to very bright.");
};

}  // namespace brazier
