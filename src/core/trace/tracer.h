#pragma once

#include "brazier/shapes.h"
#include "core/frame.h"
#include "core/grid/enlarger.h"
#include "core/paint/look.h"
#include "core/trace/isolines.h"
#include "core/trace/vector_keys.h"

namespace brazier {

/// Turns frames into the geometry that every vector format shares. Each thread needs its own.
class Tracer {
 public:
  /// `look` must outlive the tracer.
  Tracer(const Recipe& recipe, const Look& look);

  void trace(const Frame& frame, Shapes& shapes);

 private:
  void outline(const Plane<float>& heat, float level, Band& band);

  const Look* look_;
  VectorKeys keys_;
  Size fine_;
  Enlarger enlarger_;
  Plane<float> heat_;
  Plane<float> fuel_;
  Isolines isolines_;
  Rings rings_;
};

}  // namespace brazier
