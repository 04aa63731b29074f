#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "brazier/error.h"
#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "brazier/shapes.h"

namespace brazier {

/// A frame's heat, in rows from the top with no padding. 0 is cold and 1 is the palette's hot end; values outside
/// that are painted as the nearer end. With layers it is the most of any at each place, on the finest of their grids.
struct Field {
  int columns = 0;
  int rows = 0;
  std::span<const float> heat;
};

/// A picture of a frame other than its colours. Each has four floats a pixel: R, G, B and A.
enum class Pass {
  emission,  ///< what flames and sparks give off: scene-linear, premultiplied, and many times white at the core
  light,     ///< the firelight on the scene, scene-linear: multiply a surface's colour by it, and add that
  haze,      ///< R, G: where hot air shows the scene from, in pixels to the right and up. B: its heat, up to 1
  motion,    ///< R, G: how far things move in a frame, in pixels to the right and up. It reaches past their edges
  normal,    ///< R, G, B: the way that the surface faces, to the right, up and out. A is the frame's own
};

/// A burning recipe. It starts on frame 0. The same recipe and fuel give the same field, bit for bit: that is tested on
/// x86-64, on ARM64 and in WebAssembly. Once it has shown a few frames, no call allocates unless a buffer must grow.
/// Use one Fire from one thread at a time; separate ones share nothing.
///
/// A call with a `layer` is for the layer of that name alone, and throws Error if there is none.
class Fire {
 public:
  /// Throws Error when keys do not suit each other, or when the recipe needs a font or a file: see load.h.
  explicit Fire(const Recipe& recipe);
  /// Burns `fuel` in place of the recipe's own. A fuel with no pixels stands for the recipe's own.
  Fire(const Recipe& recipe, const Fuel& fuel);
  /// Asks `keep_going` many times a second during long work, both here and in seek() and advance(), and throws
  /// Cancelled when it returns false. After that the fire needs a seek().
  Fire(const Recipe& recipe, const Fuel& fuel, std::function<bool()> keep_going);
  Fire(Fire&& other) noexcept;
  Fire& operator=(Fire&& other) noexcept;
  ~Fire();

  /// Goes to a frame of the clip, from 0, as if the present fuel, strength and wind had always been. The next frame is
  /// the cheapest to reach. A loop carries on past its last frame.
  void seek(int frame);
  /// Lets time pass, at any pace. With `loop = false` the fire never repeats.
  void advance(double seconds);

  /// These three take effect from now on, with no restart: flames already in the air burn on. The recipe's
  /// `fuel.angle`, `fuel.scale` and keyframes move a new fuel as they did the old.
  void set_fuel(const Fuel& fuel, std::string_view layer = {});
  /// From 0 (out) to 1 (as the recipe says).
  void set_strength(double strength, std::string_view layer = {});
  /// As the key `wind`, and within its range. It holds in place of any keyframes.
  void set_wind(double wind, std::string_view layer = {});

  /// Writes the frame as R, G, B, A bytes with straight alpha, in rows from the top with no padding. `rgba` must hold
  /// exactly 4 * width * height bytes.
  void paint(std::span<std::uint8_t> rgba);
  /// The same with colours multiplied by alpha. With `paint.additive` they pass it, and so add light.
  void paint_premultiplied(std::span<std::uint8_t> rgba);
  /// The frame as floats of scene-linear light, premultiplied. The core of a flame is many times white.
  void paint_linear(std::span<float> rgba);
  /// Any pass, whether or not the recipe lists it.
  void paint_pass(Pass pass, std::span<float> rgba);
  /// Replaces the contents of `shapes` with the frame's outlines, reusing its memory. Glow and sparks are left out.
  void trace(Shapes& shapes);
  /// Valid until the next call that is not const.
  [[nodiscard]] Field field(std::string_view layer = {});
  /// What burns, from 0 to 1, as the engine sees it. Its grid spans the canvas, and may be finer than the field's.
  /// Valid until the next call that is not const.
  [[nodiscard]] Field fuel(std::string_view layer = {});

  /// The canvas, in pixels.
  [[nodiscard]] Size size() const;
  /// What is legal in the recipe but probably not meant, such as a loop that cannot close: a sentence each.
  [[nodiscard]] std::span<const std::string> warnings() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace brazier
