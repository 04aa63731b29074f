#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "brazier/fire.h"
#include "core/scene/compositor.h"
#include "core/scene/emission.h"
#include "core/scene/motion.h"
#include "core/scene/relief.h"

namespace brazier {

/// Paints what engines and compositors need of a frame, as four floats a pixel. Each thread needs its own.
class PassPainter {
 public:
  explicit PassPainter(const Picture& picture);

  void paint(const Frame& frame, Pass pass, std::span<float> rgba);
  /// `colors` is the picture's own, which gives all but the light beyond white.
  void paint_linear(const Frame& frame, Compositor& colors, std::span<float> rgba);

 private:
  Firelight& firelight(const Frame& frame);
  Emission& emission();
  void paint_light(const Frame& frame, std::span<float> rgba);
  void paint_haze(const Frame& frame, std::span<float> rgba);
  void paint_normals(const Frame& frame, std::span<float> rgba);

  /// The same layers on nothing, and unlit.
  Picture bare_;
  /// Nothing is known to lie beyond the canvas, so light and haze must end within it.
  bool is_sprite_;
  // Each is made when it is first needed.
  std::optional<Emission> emission_;
  std::optional<Firelight> firelight_;
  std::optional<Haze> haze_;
  std::optional<Compositor> compositor_;
  std::optional<Relief> relief_;
  std::optional<Motion> motion_;
};

/// A pass as bytes for a texture. Emission and light are in sRGB; haze and motion are 0.5 + value / (2 scale); and a
/// normal is 0.5 + n / 2.
void encode_pass(Pass pass, std::span<const float> values, float scale, std::span<std::uint8_t> rgba);

}  // namespace brazier
