#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/grid/enlarger.h"
#include "core/paint/frame.h"
#include "core/paint/glow.h"
#include "core/paint/look.h"
#include "core/paint/smoke_painter.h"

namespace brazier {

/// Turns one layer's frames into pixels a row at a time, so that its work stays in the cache. Each thread needs its
/// own.
class Painter {
 public:
  /// `look` must outlive the painter.
  explicit Painter(const Look& look);

  /// Rows of a frame must be asked for from 0 down.
  void paint_row(const LayerFrame& frame, int y, std::uint8_t* rgba);
  /// The parts of that row, each on nothing. Flames come with their glow and sparks, and return shade_row().
  const std::uint8_t* paint_flames(const LayerFrame& frame, int y, std::uint8_t* rgba);
  void paint_smoke(const LayerFrame& frame, int y, std::uint8_t* rgba);
  /// One byte a pixel: indices into Look::table. Glow, smoke and drawn fuel are left out. Valid until the next call.
  const std::uint8_t* shade_row(const LayerFrame& frame, int y);

 private:
  /// Whether each pixel is one cell of whole heat and nothing more, so that its colour is one look-up away.
  [[nodiscard]] bool is_direct(const LayerFrame& frame) const;
  void color_every_cell(const LayerFrame& frame);
  const std::uint8_t* shade_blocks(const LayerFrame& frame, int y);

  const Look* look_;
  Size canvas_;
  Look::Exposure exposure_;
  Enlarger enlarger_;
  std::optional<Glow> glow_;
  std::optional<SmokePainter> smoke_;
  Plane<float> heat_;  ///< three rows, for the slope that antialiases bands
  Plane<std::uint8_t> shades_;
  Plane<std::uint8_t> cell_shades_;
  Plane<std::uint8_t> every_cell_{256, 1};
  kernels::ColorTable cell_colors_;
  std::vector<int> cell_of_column_;
  int held_cell_row_ = -1;
  const std::uint8_t* held_blocks_ = nullptr;
};

}  // namespace brazier
