#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/paint/painter.h"
#include "core/scene/picture.h"

namespace brazier {

/// The light that a frame's flames, glow and sparks give off, as much of it as what lies in front lets through.
class Emission {
 public:
  enum class Part {
    all,
    beyond_paint,  ///< only what the painted colours leave out
  };

  /// `picture` has no background, and must outlive this.
  explicit Emission(const Picture& picture);

  /// Linear R, G and B for each pixel, and the flames' alpha.
  void paint(const Frame& frame, std::span<float> rgba, Part part = Part::all);

 private:
  void add_flames(const Frame& frame, std::size_t layer, int y, Part part, float* rgba);
  /// Takes away what pixels_ hide.
  void hide(float opacity, float* rgba);
  [[nodiscard]] const float* heat_row(const LayerFrame& frame, std::size_t layer, int y);

  const Picture* picture_;
  std::vector<Painter> painters_;
  std::vector<Enlarger> enlargers_;
  Plane<Color> pixels_;
  Plane<float> heat_;
};

}  // namespace brazier
