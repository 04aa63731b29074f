#include "core/engines/flow/flame_space.h"

#include <cassert>
#include <cmath>
#include <numeric>

#include "core/grid/portable_math.h"
#include "core/kernels/resample.h"

namespace brazier {
namespace {

int fineness_for(Size field, const FlowKeys& keys) {
  const double fewest_rows = keys.min_rows.value_or(FlowKeys::full_rows);
  constexpr double most_columns = 4096;
  return static_cast<int>(std::max(1.0, std::min(std::ceil(fewest_rows / field.height), most_columns / field.width)));
}

/// Finer than this, a run-in takes many seconds and shows little more.
Size simulated_size(Size field, int fineness, const FlowKeys& keys) {
  constexpr int most_whole_rows = 360;
  constexpr double most_rows = 720;
  constexpr double most_cells = 1'000'000;
  if (!keys.needs_every_pixel() || field.height <= most_whole_rows)
    return {field.width * fineness, field.height * fineness};
  const double for_width =
      std::min(std::sqrt(static_cast<double>(area(field)) / most_cells), 1.0 * field.height / most_whole_rows);
  const int shrink = static_cast<int>(std::ceil(std::max({2.0, field.height / most_rows, for_width})));
  return {(field.width + shrink - 1) / shrink, (field.height + shrink - 1) / shrink};
}

/// Exact at right angles, so that those cost no sharpness.
double snapped(double value) { return std::round(value * 1e9) / 1e9; }

float value_or_zero(const Plane<float>& plane, int x, int y) {
  return x >= 0 && y >= 0 && x < plane.width() && y < plane.height() ? plane[y][x] : 0;
}

/// Those of some columns x at which start + x * slope lies between `low` and `high`, or a few more.
Columns crossing(Columns columns, double start, double slope, double low, double high) {
  if (slope == 0) return start < low || start > high ? Columns{} : columns;
  const double a = (low - start) / slope;
  const double b = (high - start) / slope;
  const auto kept = [&](double x) {
    return static_cast<int>(std::max<double>(columns.begin, std::min<double>(x, columns.end)));
  };
  return {kept(std::min(a, b)), kept(std::max(a, b) + 1)};
}

Box box_not_zero(const Plane<float>& plane) {
  Box box;
  for (int y = 0; y < plane.height(); ++y) {
    const Columns columns = kernels::columns_not_zero(plane[y], plane.width());
    box = box.joined({columns.begin, y, columns.end, y + 1});
  }
  return box;
}

/// Rows under a Surround's box, in canvas heights. Air that comes through them is hot by the time that it shows.
constexpr double inward_depth = 0.12;

void read_at(const Plane<Point>& places, const Plane<float>& in, bool wrap, Plane<float>& out) {
  out.resize(places.width(), places.height());
  out.fill(0);
  const Box filled = box_not_zero(in);
  const auto highest = static_cast<float>(filled.top - 1);
  const auto lowest = static_cast<float>(filled.bottom);
  for (int y = 0; y < out.height(); ++y) {
    for (int x = 0; x < out.width(); ++x) {
      if (places[y][x].y <= highest || places[y][x].y >= lowest) continue;
      const Point place{std::max(places[y][x].x, -2.0F), std::max(places[y][x].y, -2.0F)};
      const int left = static_cast<int>(place.x + 2) - 2;
      const int top = static_cast<int>(place.y + 2) - 2;
      const int first = wrap && left < 0 ? in.width() - 1 : left;
      const int second = wrap && left + 1 >= in.width() ? 0 : left + 1;
      const auto row = [&](int at) {
        return mix(value_or_zero(in, first, at), value_or_zero(in, second, at), place.x - static_cast<float>(left));
      };
      out[y][x] = mix(row(top), row(top + 1), place.y - static_cast<float>(top));
    }
  }
}

/// Near the middle of a burst, many columns of the space fall in one cell of the canvas. One sample of them would be
/// a speckle, so such a cell takes their mean.
void smooth_crowded(const Plane<Point>& places, const Plane<float>& in, Plane<float>& out) {
  constexpr float most_columns = 48;
  const auto width = static_cast<float>(in.width());
  for (int y = 0; y + 1 < out.height(); ++y) {
    for (int x = 0; x + 1 < out.width(); ++x) {
      const Point place = places[y][x];
      const auto columns_to = [&](Point other) {
        const float apart = std::abs(other.x - place.x);
        return other.y < 0 ? 0 : std::min(apart, width - apart);
      };
      const float reach = columns_to(places[y][x + 1]) + columns_to(places[y + 1][x]);
      const int row = static_cast<int>(place.y);
      if (reach < 2 || reach > width / 8 || place.y < 0 || row + 1 >= in.height()) continue;
      const float radius = std::min(reach, most_columns);
      float sum = 0;
      float total = 0;
      for (int column = static_cast<int>(place.x - radius); static_cast<float>(column) < place.x + radius; ++column) {
        const float weight = std::max(0.0F, radius - std::abs(static_cast<float>(column) - place.x));
        const int at = wrapped(column, in.width());
        sum += weight * mix(in[row][at], in[row + 1][at], place.y - static_cast<float>(row));
        total += weight;
      }
      out[y][x] = sum / total;
    }
  }
}

}  // namespace

FlameSpace::FlameSpace(const Stage& stage, const FlowKeys& keys, Pair directions, bool swirls)
    : field_{stage.grid},
      fineness_{fineness_for(field_, keys)},
      canvas_{simulated_size(field_, fineness_, keys)},
      size_{1, 1},
      wraps_{stage.tile} {
  const auto tries = static_cast<int>(std::ceil(directions[1] - directions[0]));
  for (int i = tries; i >= 0; --i) {
    turn_to(std::min(directions[0] + i, directions[1]));
    const auto span = [&](double across, double down) {
      return static_cast<int>(std::ceil(std::abs(canvas_.width * across) + std::abs(canvas_.height * down)));
    };
    size_ = {std::max(size_.width, span(cosine_, sine_)), std::max(size_.height, span(sine_, cosine_))};
  }
  if (tries == 0 && !swirls) wind_if_thin();
}

FlameSpace::FlameSpace(const Stage& stage, const FlowKeys& keys, const Surround& surround, double reach)
    : FlameSpace{stage, keys, {0, 0}, false} {
  double furthest = 0;
  for (const Pair corner : {Pair{0, 0}, Pair{stage.aspect, 0}, Pair{0, 1}, Pair{stage.aspect, 1}})
    furthest = std::max(furthest, surround.from_canvas(corner).value_or(Pair{})[1]);
  const auto cells = [&](double length) {
    return static_cast<int>(std::clamp(std::ceil(length * canvas_.height), 1.0, 1e9));
  };
  size_ = {cells(surround.length()), cells(std::min(furthest, reach) + inward_depth)};
  wraps_ = true;
  surround_ = surround;
}

void FlameSpace::turn_to(double direction) {
  sine_ = snapped(sine_of_turns(direction / 360));
  cosine_ = snapped(cosine_of_turns(direction / 360));
}

double FlameSpace::spread_at(double y) const {
  return surround_ ? surround_->spread_at((size_.height - y - 0.5) / canvas_.height - inward_depth) : 1;
}

void FlameSpace::wind_if_thin() {
  // Between two turns of the band there is room for flames to die, and for the fuel's softening.
  const double gap = 0.6 * canvas_.height;
  if (sine_ == 0 || cosine_ == 0) return;
  const double along_width = (canvas_.height + gap) / std::abs(sine_);
  const double along_height = (canvas_.width + gap) / std::abs(cosine_);
  const double width = std::ceil(std::min(along_width, along_height));
  // Winding must save a third of the box to be worth it.
  if (1.5 * width > size_.width) return;
  size_.width = static_cast<int>(width);
  wraps_ = true;
  slant_ = along_width < along_height ? -cosine_ / sine_ : sine_ / cosine_;
}

double FlameSpace::longest_way() const {
  return slant_ ? std::min(canvas_.height / std::abs(cosine_), canvas_.width / std::abs(sine_)) : size_.height;
}

void FlameSpace::map_surround() {
  const double cells = canvas_.height;
  const double spacing = surround_->length() / size_.width;
  const double top = size_.height / cells - inward_depth;
  in_canvas_.resize(size_.width, size_.height);
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      const Pair place = surround_->to_canvas((x + 0.5) * spacing, top - (y + 0.5) / cells);
      in_canvas_[y][x] = {static_cast<float>(place[0] * cells - 0.5), static_cast<float>(place[1] * cells - 0.5)};
    }
  }
  in_space_.resize(canvas_.width, canvas_.height);
  for (int y = 0; y < canvas_.height; ++y) {
    for (int x = 0; x < canvas_.width; ++x) {
      const Pair place = surround_->from_canvas({(x + 0.5) / cells, (y + 0.5) / cells}).value_or(Pair{0, top + 1});
      in_space_[y][x] = {static_cast<float>(place[0] / spacing - 0.5),
                         static_cast<float>((top - place[1]) * cells - 0.5)};
    }
  }
}

Pair FlameSpace::turned(Pair direction) const {
  if (surround_) return {0, 0};
  return {cosine_ * direction[0] + sine_ * direction[1], cosine_ * direction[1] - sine_ * direction[0]};
}

/// Each cell of `out` is turned about the middle to find its place in `in`, and read there between four cells.
///
/// A wound space is the large box cut into upright strips, which are laid on one another. On each row the canvas's band
/// is in only one of them, so nothing collides. Going in, a cell is moved by whole widths into that strip; coming out,
/// a place is moved back by whole widths.
void FlameSpace::turn(const Plane<float>& in, bool into_space, Plane<float>& out) const {
  const auto middle = [](int cells) { return (cells - 1) / 2.0; };
  const double sine = into_space ? sine_ : -sine_;
  const bool unwinds = slant_ && !into_space;
  const Box filled = box_not_zero(in);
  out.fill(0);
  for (int y = 0; y < out.height() && !filled.empty(); ++y) {
    const double down = y - middle(out.height());
    // Unless it is wound, a row is a line through `in`, and only a part of that crosses what is filled.
    Columns columns{0, out.width()};
    const Pair first{middle(in.width()) - cosine_ * middle(out.width()) - sine * down,
                     middle(in.height()) - sine * middle(out.width()) + cosine_ * down};
    if (!slant_) {
      columns = crossing(columns, first[0], cosine_, filled.left - 1, filled.right);
      columns = crossing(columns, first[1], sine, filled.top - 1, filled.bottom);
    }
    for (int x = columns.begin; x < columns.end; ++x) {
      double across = x - middle(out.width());
      if (slant_ && into_space) across += size_.width * std::round((*slant_ * down - across) / size_.width);
      double from_x = middle(in.width()) + cosine_ * across - sine * down;
      if (unwinds) from_x -= size_.width * std::floor(from_x / size_.width);
      const double from_y = middle(in.height()) + sine * across + cosine_ * down;
      // A cast rounds towards 0, which is the floor only above 0. Places below -2 read nothing either way.
      const int left = static_cast<int>(from_x + 2) - 2;
      const int right = unwinds ? (left + 1) % size_.width : left + 1;
      const int top = static_cast<int>(from_y + 2) - 2;
      const auto row = [&](int at) {
        return mix(value_or_zero(in, unwinds ? left % size_.width : left, at), value_or_zero(in, right, at),
                   static_cast<float>(from_x - left));
      };
      out[y][x] = mix(row(top), row(top + 1), static_cast<float>(from_y - top));
    }
  }
}

void FlameSpace::from_canvas(const Plane<float>& in, Plane<float>& out) {
  assert(in.size() == canvas_);
  if (surround_) {
    if (in_canvas_.height() == 0) map_surround();
    return read_at(in_canvas_, in, false, out);
  }
  if (is_upright()) {
    out = in;
    return;
  }
  out.resize(size_.width, size_.height);
  turn(in, true, out);
}

void FlameSpace::to_canvas(Plane<float>& in, Plane<float>& out) {
  assert(in.size() == size_);
  if (surround_) {
    // Fuel comes in before any light goes out, and that made the map.
    assert(in_space_.size() == canvas_);
    read_at(in_space_, in, true, out);
    if (is_coarse()) smooth_crowded(in_space_, in, out);
    return;
  }
  if (is_upright()) return std::swap(in, out);
  out.resize(canvas_.width, canvas_.height);
  turn(in, false, out);
}

std::array<Point, 2> FlameSpace::axes_at(int x, int y) const {
  const auto sine = static_cast<float>(sine_);
  const auto cosine = static_cast<float>(cosine_);
  if (!surround_) return {{{cosine, sine}, {-sine, cosine}}};
  const auto between = [](Point from, Point to) { return Point{to.x - from.x, to.y - from.y}; };
  const int upper = std::max(0, y - 1);
  return {between(in_canvas_[y][x], in_canvas_[y][(x + 1) % size_.width]),
          between(in_canvas_[upper][x], in_canvas_[std::min(upper + 1, size_.height - 1)][x])};
}

Point FlameSpace::in_cells(Point velocity, int x, int y) const {
  const auto [across, along] = axes_at(x, y);
  // In the very middle of a burst, the columns have no width.
  const float scale = static_cast<float>(cells_per_height()) / std::max(across.x * along.y - across.y * along.x, 0.1F);
  return {scale * (velocity.x * along.y - velocity.y * along.x),
          scale * (velocity.y * across.x - velocity.x * across.y)};
}

void FlameSpace::to_velocity(Plane<float>& right, Plane<float>& down, double seconds, Velocity& velocity) {
  const auto scale = static_cast<float>(1 / (cells_per_height() * seconds));
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      const auto [across, along] = axes_at(x, y);
      const Point motion{scale * right[y][x], scale * down[y][x]};
      right[y][x] = motion.x * across.x + motion.y * along.x;
      down[y][x] = motion.x * across.y + motion.y * along.y;
    }
  }
  to_canvas(right, velocity.x);
  to_canvas(down, velocity.y);
}

void FlameSpace::to_field(Plane<float>& in, Plane<float>& field) {
  assert(!is_coarse());
  if (fineness_ == 1) return to_canvas(in, field);
  Plane<float>& fine = upright_;
  to_canvas(in, fine);
  field.resize(field_.width, field_.height);
  for (int y = 0; y < field_.height; ++y) {
    for (int x = 0; x < field_.width; ++x) {
      float sum = 0;
      for (int row = y * fineness_; row < (y + 1) * fineness_; ++row) {
        sum = std::accumulate(&fine[row][x * fineness_], &fine[row][(x + 1) * fineness_], sum);
      }
      field[y][x] = sum / static_cast<float>(fineness_ * fineness_);
    }
  }
}

}  // namespace brazier
