#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "brazier/shapes.h"
#include "core/scene/renderer.h"
#include "io/morph/outline.h"
#include "io/write/patch.h"

namespace brazier {

/// One drawing on its way through the pipeline to one writer, with the tools to paint or trace it. These are reused, so
/// buffers keep their memory and their old contents.
class OutputFrame {
 public:
  /// Both must outlive it.
  OutputFrame(const Picture& picture, const Frame& frame) : picture_{&picture}, frame_{&frame}, renderer_{picture} {}

  const HeatMap& field() { return renderer_.field(*frame_); }
  /// Fills `pixels` with a shade for each: see Renderer.
  std::span<std::uint8_t> paint_shades();
  /// Fills `pixels` with R, G, B and straight A for each.
  std::span<std::uint8_t> paint_rgba();
  /// Fills `pixels` with R, G and B, each multiplied by A, and A.
  std::span<std::uint8_t> paint_premultiplied();
  // As in Renderer: four floats a pixel.
  void paint_linear(std::span<float> rgba) { renderer_.paint_linear(*frame_, rgba); }
  void paint_pass(Pass pass, std::span<float> rgba) { renderer_.paint_pass(*frame_, pass, rgba); }
  /// Shades where that loses nothing, and RGBA otherwise.
  std::span<std::uint8_t> paint() { return picture_->index().empty() ? paint_rgba() : paint_shades(); }
  /// Fills `shapes`; and for a morph, `outlines` too.
  const Shapes& trace(bool for_morph = false);

  int drawing = 0;
  std::vector<std::uint8_t> pixels;
  std::vector<float> floats;
  Shapes shapes;
  std::vector<Outlines> outlines;  ///< of each band
  // For what Writer::encode() hands to Writer::write().
  std::string packet;
  std::vector<std::string> packets;
  std::vector<Patch> patches;

 private:
  const Picture* picture_;
  const Frame* frame_;
  Renderer renderer_;
};

}  // namespace brazier
