#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace brazier {

struct Fuel;

/// Pictures of fuel that follow one another and then start again, such as a walk cycle.
struct Footage {
  /// When each picture ends, in seconds, rising. Empty for fuel that stands still.
  std::vector<double> ends;
  /// Fills in a picture's size, mask and colours. All have one size. It may be called from any thread, and for any
  /// picture, though mostly for the next. It may throw Error.
  std::function<void(int index, Fuel& picture)> read;
};

/// R, G, B and straight A for each pixel of the canvas, in rows from the top with no padding.
using BackdropPixels = std::shared_ptr<const std::vector<std::uint8_t>>;
/// Gives what is behind the fire in a frame of the clip. It is called one at a time, mostly for the next frame, and may
/// throw Error. A picture that stands still should be the same pointer each time.
using Backdrop = std::function<BackdropPixels(int frame)>;

/// The middle of one line of a drawing, from where the pen came down: x and y, in fractions of the canvas.
using Stroke = std::vector<std::array<double, 2>>;

/// What burns, as a picture that is stretched over the whole canvas. It may have any size; the canvas's own is best
/// when the fuel is drawn. Rows run from the top and have no padding.
struct Fuel {
  int width = 0;
  int height = 0;
  /// One byte a pixel: 0 does not burn and 255 burns fully.
  std::vector<std::uint8_t> mask;
  /// Empty, or three bytes a pixel (R, G, B) for `fuel.draw = "image"`. The mask is their alpha.
  std::vector<std::uint8_t> colors;
  /// For fuel that moves. The mask and colours above are then those of its first picture.
  Footage footage{};
  /// For a recipe with layers: empty, or a fuel for each layer, back to front. When it is empty, or a layer's has no
  /// pixels, a layer that names no fuel of its own burns this one.
  std::vector<Fuel> layers{};
  /// What the fire is laid over, and lights. Empty for nothing. It counts only in the fuel that a Fire is made with.
  Backdrop backdrop{};
  /// For `burn.from = "path"`: the lines that made the mask, in their order. What they miss is followed by its shape.
  std::vector<Stroke> strokes{};
};

}  // namespace brazier
