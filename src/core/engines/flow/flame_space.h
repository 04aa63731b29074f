#pragma once

#include <optional>

#include "brazier/shapes.h"
#include "core/engines/flow/flow_keys.h"
#include "core/engines/flow/surround.h"
#include "core/grid/box.h"
#include "core/grid/plane.h"
#include "core/grid/stage.h"
#include "core/grid/velocity.h"
#include "core/keys/key_table.h"

namespace brazier {

/// The grid that `flow` works on. It is turned, or bent around the fuel, so that flames always go up it, and it is
/// never so coarse that they lose their shape: a 16-pixel sprite is simulated large, and then shrunk. A field that has
/// every pixel of a large canvas is simulated smaller.
///
/// A long canvas that is turned is a thin, slanting band in a large box. The space is then wound: its sides join, and
/// the band goes round it like the thread of a screw.
class FlameSpace {
 public:
  /// There is room to turn_to() any of `directions`, from the least to the most. Air that `swirls` rules out winding.
  FlameSpace(const Stage& stage, const FlowKeys& keys, Pair directions, bool swirls);
  /// For flames that go outward, and no further than `reach`. Lengths are in canvas heights.
  FlameSpace(const Stage& stage, const FlowKeys& keys, const Surround& surround, double reach);

  /// The canvas, in cells as fine as the space's.
  [[nodiscard]] Size canvas() const { return canvas_; }
  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] double cells_per_height() const { return canvas_.height; }
  /// Cells of the space to one of the field, each way.
  [[nodiscard]] int fineness() const { return fineness_; }
  /// The field is finer than the space, and must be drawn by a SharpLight.
  [[nodiscard]] bool is_coarse() const { return canvas_.height < field_.height; }
  /// The most rows that a flame can cross inside the canvas.
  [[nodiscard]] double longest_way() const;
  /// Its left and right edges join.
  [[nodiscard]] bool wraps() const { return wraps_; }
  /// A direction on the canvas, as one in the space.
  [[nodiscard]] Pair turned(Pair direction) const;

  /// Around a box, a row's true length over its length in the space: it is below 1 where the columns crowd together.
  [[nodiscard]] double spread_at(double y) const;
  [[nodiscard]] bool is_upright() const { return !surround_ && sine_ == 0 && cosine_ == 1 && size_ == canvas_; }
  /// The cell that it turns about.
  [[nodiscard]] Pair middle() const { return {(size_.width - 1) / 2.0, (size_.height - 1) / 2.0}; }
  /// In degrees clockwise from up. Planes that were made for it before no longer fit.
  void turn_to(double direction);

  /// From a plane of the size canvas() to one of size().
  void from_canvas(const Plane<float>& in, Plane<float>& out);
  /// The other way. `in` may be left with any contents and size.
  void to_canvas(Plane<float>& in, Plane<float>& out);
  /// The same, and on to the field, unless is_coarse().
  void to_field(Plane<float>& in, Plane<float>& field);
  /// Motion in the space, in cells in that many seconds, as a velocity. It is left with any contents and size.
  void to_velocity(Plane<float>& right, Plane<float>& down, double seconds, Velocity& velocity);
  /// A velocity that is at a cell of the space, as cells a second to the right and down in it.
  [[nodiscard]] Point in_cells(Point velocity, int x, int y) const;

 private:
  /// Where one cell to the right, and one down, lead on the canvas. In cells.
  [[nodiscard]] std::array<Point, 2> axes_at(int x, int y) const;
  void wind_if_thin();
  void turn(const Plane<float>& in, bool into_space, Plane<float>& out) const;
  void map_surround();

  Size field_;
  int fineness_;
  Size canvas_;
  double sine_ = 0;
  double cosine_ = 1;
  Size size_;
  bool wraps_;
  std::optional<double> slant_;  ///< if it is wound: how far the band goes to the right for each row down
  Plane<float> upright_;

  std::optional<Surround> surround_;
  Plane<Point> in_canvas_;  ///< where each cell of the space lies, counted in cells
  Plane<Point> in_space_;   ///< and the other way
};

}  // namespace brazier
