#include "core/trace/cubic_fit.h"

#include <array>

#include "core/kernels/project.h"
#include "core/trace/geometry.h"

namespace brazier {
namespace {

/// A curve is fitted to this many samples, however long the line, and only then held against every vertex.
constexpr int samples = kernels::Projection::size;
constexpr int most_steps = 3;

using Column = kernels::Projection::Column;
/// How far to move the two control points: each along its arm, then across it.
using Moves = std::array<float, 4>;

// Two short loops below are kept rolled, since g++ then turns them into vector code.

/// In four running sums, which the compiler can keep in one vector without changing the result.
float sum_of_products(const Column& a, const Column& b) {
  std::array<float, 4> sums{};
  for (int i = 0; i < samples; i += 4) {
#pragma GCC unroll 1
    for (int lane = 0; lane < 4; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/// The moves whose effects best make up the misses. It is damped, so what the samples leave open stays as it is.
Moves least_squares(const std::array<Column, 4>& effects, const Column& misses) {
  constexpr float damping = 8e-3F;
  std::array<Moves, 4> matrix;  // symmetric, so only its upper half is used
  Moves moves;
  for (int i = 0; i < 4; ++i) {
    for (int j = i; j < 4; ++j) matrix[i][j] = sum_of_products(effects[i], effects[j]);
    moves[i] = sum_of_products(effects[i], misses);
  }
  for (int i = 0; i < 4; ++i) {
    matrix[i][i] = 1 / (matrix[i][i] + damping);
    for (int below = i + 1; below < 4; ++below) {
      const float share = matrix[i][below] * matrix[i][i];
      for (int j = below; j < 4; ++j) matrix[below][j] -= share * matrix[i][j];
      moves[below] -= share * moves[i];
    }
  }
  for (int i = 3; i >= 0; --i) {
    for (int j = i + 1; j < 4; ++j) moves[i] -= matrix[i][j] * moves[j];
    moves[i] *= matrix[i][i];
  }
  return moves;
}

/// From a knot to its control point. At a smooth join it can only stretch; at a corner it can swing too.
struct Arm {
  Arm(const Knot& knot, float way, Point guess, float reach)
      : root{knot.point},
        axis{knot.is_corner() ? direction(guess - knot.point) : way * knot.heading},
        swing{knot.is_corner() ? to_the_right(axis) : Point{}},
        span{std::max(reach, 1e-6F)} {}

  [[nodiscard]] Point tip() const { return root + span * (along * axis + across * swing); }

  void move(float by_along, float by_across) {
    along = std::clamp(along + by_along / span, 0.06F, 0.9F);
    across = std::clamp(across + by_across / span, -0.5F, 0.5F);
  }

  Point root;
  Point axis;
  Point swing;
  float span;  ///< the line's length; `along` and `across` are shares of it
  float along = 1.0F / 3;
  float across = 0;
};

class Fit {
 public:
  Fit(std::span<const Vertex> line, const Knot& from, const Knot& to, Size canvas)
      : line_{line},
        span_{line.back().along - line.front().along},
        canvas_{canvas},
        first_{from, 1, line[(line.size() + 2) / 4].point, span_},
        second_{to, -1, line[line.size() - 1 - (line.size() + 2) / 4].point, span_} {
    auto next = line.begin() + 1;
    for (int i = 0; i < samples; ++i) {
      samples_.t[i] = static_cast<float>(i + 1) / (samples + 1);
      const float along = line.front().along + samples_.t[i] * span_;
      while (next->along < along) ++next;
      const Vertex& last = *(next - 1);
      const Point sample = between(last.point, next->point, (along - last.along) / (next->along - last.along + 1e-20F));
      samples_.x[i] = sample.x;
      samples_.y[i] = sample.y;
    }
    kernels::project(first_.root, segment(), samples_);
  }

  /// A curve stays within its control points, so it cannot leave the canvas.
  [[nodiscard]] Segment segment() const {
    return {within(canvas_, first_.tip()), within(canvas_, second_.tip()), second_.root};
  }

  /// Returns how far the worst sample then is from the curve.
  float improve() {
    std::array<Column, 4> effects;
#pragma GCC unroll 1
    for (int i = 0; i < samples; ++i) {
      const float t = samples_.t[i];
      const Point normal{samples_.normal_x[i], samples_.normal_y[i]};
      const Point early = 3 * t * (1 - t) * (1 - t) * normal;
      const Point late = 3 * t * t * (1 - t) * normal;
      effects[0][i] = dot(early, first_.axis);
      effects[1][i] = dot(early, first_.swing);
      effects[2][i] = dot(late, second_.axis);
      effects[3][i] = dot(late, second_.swing);
    }
    const Moves moves = least_squares(effects, samples_.offset);
    first_.move(moves[0], moves[1]);
    second_.move(moves[2], moves[3]);
    kernels::project(first_.root, segment(), samples_);
    float worst = 0;
    for (const float square : samples_.squared_distance) worst = std::max(worst, square);
    return std::sqrt(worst);
  }

  [[nodiscard]] float root_mean_square_miss() const {
    return std::sqrt(sum_of_products(samples_.offset, samples_.offset) / samples);
  }

  [[nodiscard]] bool keeps_to_line() const {
    Times times{};
    *std::copy(samples_.t.begin(), samples_.t.end(), times.begin() + 1) = 1;
    // A long stretch of the curve with no sample on it could be a loop or a hook.
    const auto is_uneven = [](float a, float b) { return b < a || b - a > 0.3F; };
    if (std::adjacent_find(times.begin(), times.end(), is_uneven) != times.end()) return false;
    for (std::size_t first = 1; first + 1 < line_.size(); first += samples) {
      if (!keeps_to(line_.subspan(first, std::min<std::size_t>(samples, line_.size() - 1 - first)), times))
        return false;
    }
    return true;
  }

 private:
  /// The curve's parameter at its start, at each sample and at its end.
  using Times = std::array<float, samples + 2>;

  [[nodiscard]] bool keeps_to(std::span<const Vertex> vertices, const Times& times) const {
    const float samples_a_pixel = (samples + 1) / span_;
    kernels::Projection batch = samples_;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const float place = (vertices[i].along - line_.front().along) * samples_a_pixel;
      const int before = std::min(static_cast<int>(place), samples);
      batch.x[i] = vertices[i].point.x;
      batch.y[i] = vertices[i].point.y;
      batch.t[i] = times[before] + (place - static_cast<float>(before)) * (times[before + 1] - times[before]);
    }
    kernels::project(first_.root, segment(), batch);
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const float room = batch.offset[i] < 0 ? vertices[i].leeway.right : vertices[i].leeway.left;
      if (batch.squared_distance[i] > room * room) return false;
    }
    return true;
  }

  std::span<const Vertex> line_;
  float span_;
  Size canvas_;
  Arm first_;
  Arm second_;
  kernels::Projection samples_;
};

}  // namespace

std::optional<Segment> fit_cubic(std::span<const Vertex> line, const Knot& from, const Knot& to,
                                 const Corridor& corridor) {
  const float tolerance = corridor.tolerance();
  Fit fit{line, from, to, corridor.canvas()};
  float miss = fit.improve();
  for (int left = most_steps - 1; left > 0 && miss > tolerance / 3; --left) {
    // A step seldom does better than to halve the miss.
    if (miss > tolerance * static_cast<float>(1 << left)) return std::nullopt;
    miss = fit.improve();
  }
  // A short curve is part of a small shape, whose area would suffer if it used all of its leeway all the way.
  const float usual_miss = tolerance / 4 + (line.back().along - line.front().along) / 600;
  if (miss > tolerance || fit.root_mean_square_miss() > usual_miss || !fit.keeps_to_line()) return std::nullopt;
  return fit.segment();
}

}  // namespace brazier
