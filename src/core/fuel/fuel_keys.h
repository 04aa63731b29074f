#pragma once

#include "core/keys/key_table.h"

namespace brazier {

enum class Shape { automatic, bar, disc, ring, rectangle, outline, wave };
enum class FuelDrawing { automatic, none, color, image };
enum class FuelFit { contain, cover };
enum class FuelChannel { automatic, alpha, difference, light, dark };

struct FuelKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::affects_fuel | trait::staging;

  Shape shape = choice<Shape>("fuel.shape", {"auto", "bar", "disc", "ring", "rectangle", "outline", "wave"},
                              "A shape to burn. auto is the engine's own fuel.");
  std::string text =
      KeyTable::text("fuel.text", "", 2000, "A text to burn. It is wrapped to fit, and never read as markup.");
  std::string image = value(Key::Type::file, {"fuel.image", trait::may_name_file}, "", {},
                            "A picture to burn. It may move: an animation, a video, a sprite sheet, or numbered files "
                            "such as walk_%02d.png.")
                          .text();
  /// Where it is laid out. Fuel that travels is laid out in the middle, where the canvas cuts none of it off.
  std::optional<Pair> position =
      is_animated({"fuel.position", trait::animates})
          ? Pair{0.5, 0.5}
          : pair_or_auto({"fuel.position", trait::animates}, {-1, 2, unit::fractions},
                         "The centre of the fuel. auto leaves room above it for the flames.");
  std::optional<Pair> size =
      pair_or_auto("fuel.size", {0, 64, unit::heights},
                   "The width and height of a shape, or of the box that a text or picture is fitted in.");
  double thickness = number("fuel.thickness", 0.04, {0.002, 1, unit::heights},
                            "The width of the line of a ring, an outline or a wave.");
  std::string font = KeyTable::text({"fuel.font", trait::may_name_file}, "Sans Bold", 4096,
                                    "A font's family, with a style if you like, or a font file.");
  FuelChannel channel =
      choice<FuelChannel>("fuel.channel", {"auto", "alpha", "difference", "light", "dark"},
                          "What burns in a picture. auto is its alpha if it has any transparency, "
                          "its difference from its background if its edge is one colour, and otherwise "
                          "all of it.");
  FuelDrawing draw = choice<FuelDrawing>("fuel.draw", {"auto", "none", "color", "image"},
                                         "Draws the fuel over the fire, in fuel.color or in a picture's own pixels. "
                                         "auto draws a text or a picture, and a shape only if the engine is none.");
  std::optional<Color> color =
      color_or_auto("fuel.color", "The colour of drawn fuel. auto is a char that suits the palette.");
  FuelFit fit =
      choice<FuelFit>("fuel.fit", {"contain", "cover"},
                      "contain shows all of a picture. cover fills the canvas with it, whatever fuel.position "
                      "and fuel.size say, and all of it burns unless it has transparency.");
  std::optional<Size> grid =
      integer_pair_or_auto("fuel.grid", {1, 256}, "The columns and rows of a picture that is a sheet of frames.");
  std::string animation =
      KeyTable::text("fuel.animation", "", 200,
                     "Which of an atlas's animations burns. When empty, it is the one that loops, or else the first.");
  std::optional<double> fps =
      number_or_auto("fuel.fps", {0.01, 240, "frames a second"},
                     "The pace of a picture that moves. auto is the file's own, or else the clip's.");
  double angle = number({"fuel.angle", trait::animates}, 0, {-36000, 36000, "degrees clockwise"},
                        "Turns the fuel. The flames keep their own way.");
  double scale = number({"fuel.scale", trait::animates}, 1, {0, 16}, "Enlarges or shrinks the fuel.");
  Pair pivot = pair("fuel.pivot", {0, 0}, {-4, 4, unit::heights},
                    "The point that the fuel turns and grows about, from its centre: such as a sword's hilt. "
                    "fuel.position still places the centre, as it is before any turn.");
  double shadow =
      number("fuel.shadow", 0, {0, 0.1, unit::heights},
             "Darkens the fire this far around the light parts of drawn fuel, so that white letters can be read.");
  bool fixed = flag("fuel.fixed", false, "A text or picture that is typed over the recipe leaves this fuel as it is.");

  /// `draw`, with auto settled. A layer with no flames is there to be drawn.
  [[nodiscard]] FuelDrawing drawing(bool has_flames = true) const {
    if (draw != FuelDrawing::automatic) return draw;
    return !image.empty() ? FuelDrawing::image : !text.empty() || !has_flames ? FuelDrawing::color : FuelDrawing::none;
  }
};

}  // namespace brazier
