#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/scene/compositor.h"
#include "core/scene/picture.h"
#include "core/trace/tracer.h"

namespace brazier {

class PassPainter;

/// Turns frames into pixels or shapes, through all their layers. Each thread needs its own.
class Renderer {
 public:
  /// `picture` must outlive the renderer.
  explicit Renderer(const Picture& picture);
  Renderer(Renderer&& other) noexcept;
  ~Renderer();

  /// R, G, B and straight A for each pixel.
  void paint_rgba(const Frame& frame, std::span<std::uint8_t> rgba);
  /// These three are as Fire's. For Pass::motion, the frame must have been captured with its velocities.
  void paint_premultiplied(const Frame& frame, std::span<std::uint8_t> rgba);
  void paint_linear(const Frame& frame, std::span<float> rgba);
  void paint_pass(const Frame& frame, Pass pass, std::span<float> rgba);
  /// One byte a pixel: an index into Picture::index() if it has one. With layers, the highest shade of any.
  void paint_shades(const Frame& frame, std::span<std::uint8_t> shades);
  void trace(const Frame& frame, Shapes& shapes, const RingObserver& observe = {});
  /// The one layer's; or the most heat of any at each place, on the finest of their grids. Valid until the next call.
  const HeatMap& field(const Frame& frame);

 private:
  Compositor& compositor();
  PassPainter& pass_painter();
  void resolve(const Frame& frame, void (*resolve_row)(const Plane<float>&, std::uint32_t*),
               std::span<std::uint8_t> rgba);

  const Picture* picture_;
  // Each is made when it is first needed.
  std::optional<Compositor> compositor_;
  std::unique_ptr<PassPainter> pass_painter_;
  std::vector<Tracer> tracers_;
  Plane<std::uint32_t> pixels_;
  HeatMap hottest_;
};

}  // namespace brazier
