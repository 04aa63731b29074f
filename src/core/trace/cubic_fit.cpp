#include "core/trace/cubic_fit.h"

#include <array>

#include "core/trace/geometry.h"

namespace brazier {
namespace {

/// A curve is fitted to this many samples, however long the line, and only then held against every vertex.
constexpr int samples = 12;
constexpr int most_steps = 4;

/// How far to move the two control points: each along its arm, then across it.
using Moves = std::array<float, 4>;

/// Least squares, damped so that what the samples leave open stays as it is.
class NormalEquations {
 public:
  void add(const Moves& effects, float miss) {
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j < 4; ++j) matrix_[i][j] += effects[i] * effects[j];
      moves_[i] += effects[i] * miss;
    }
  }

  Moves solve() {
    constexpr float damping = 5e-4F;
    for (int i = 0; i < 4; ++i) {
      matrix_[i][i] = 1 / (matrix_[i][i] + damping);
      for (int below = i + 1; below < 4; ++below) {
        const float share = matrix_[below][i] * matrix_[i][i];
        for (int j = i + 1; j < 4; ++j) matrix_[below][j] -= share * matrix_[i][j];
        moves_[below] -= share * moves_[i];
      }
    }
    for (int i = 3; i >= 0; --i) {
      for (int j = i + 1; j < 4; ++j) moves_[i] -= matrix_[i][j] * moves_[j];
      moves_[i] *= matrix_[i][i];
    }
    return moves_;
  }

 private:
  std::array<Moves, 4> matrix_{};
  Moves moves_{};
};

/// From a knot to its control point. At a smooth join it can only stretch; at a corner it can swing too.
struct Arm {
  Arm(const Knot& knot, float way, Point guess, float reach)
      : root{knot.point},
        axis{knot.is_corner() ? direction(guess - knot.point) : way * knot.heading},
        swing{knot.is_corner() ? to_the_right(axis) : Point{}},
        span{reach} {}

  [[nodiscard]] Point tip() const { return root + span * (along * axis + across * swing); }

  void move(float by_along, float by_across) {
    along = std::clamp(along + by_along / span, 0.05F, 0.9F);
    across = std::clamp(across + by_across / span, -0.5F, 0.5F);
  }

  Point root;
  Point axis;
  Point swing;
  float span;  ///< the line's length; `along` and `across` are shares of it
  float along = 1.0F / 3;
  float across = 0;
};

/// One step from `t` toward the curve's nearest point to `target`.
float nearer(const Cubic& curve, float t, Point target) {
  const Point velocity = curve.velocity(t);
  return t + dot(target - curve.at(t), velocity) / (dot(velocity, velocity) + 1e-12F);
}

class Fit {
 public:
  explicit Fit(std::span<const Vertex> line) : line_{line}, span_{line.back().along - line.front().along} {
    auto next = line.begin() + 1;
    for (int i = 0; i < samples; ++i) {
      times_[i + 1] = static_cast<float>(i + 1) / (samples + 1);
      const float along = line.front().along + times_[i + 1] * span_;
      while (next->along < along) ++next;
      const Vertex& last = *(next - 1);
      targets_[i] = between(last.point, next->point, (along - last.along) / (next->along - last.along + 1e-20F));
    }
    times_.back() = 1;
  }

  std::optional<Segment> between_knots(const Knot& from, const Knot& to, const Corridor& corridor) {
    Arm first{from, 1, targets_[2], span_};
    Arm second{to, -1, targets_[samples - 3], span_};
    const auto segment = [&] {
      return Segment{within(corridor.canvas(), first.tip()), within(corridor.canvas(), second.tip()), to.point};
    };
    Cubic curve{from.point, segment()};
    slide_samples(curve);
    for (int step = 1;; ++step) {
      const Moves moves = best_moves(first, second);
      first.move(moves[0], moves[1]);
      second.move(moves[2], moves[3]);
      curve = {from.point, segment()};
      const float last_miss = worst_miss_;
      slide_samples(curve);
      if (step < most_steps && worst_miss_ < 0.8F * last_miss && worst_miss_ > corridor.tolerance() / 4) continue;
      if (worst_miss_ <= corridor.tolerance() && runs_evenly() && keeps_to_line(curve)) return segment();
      return std::nullopt;
    }
  }

 private:
  /// Pairs each sample with the point of the curve that is nearest to it.
  void slide_samples(const Cubic& curve) {
    std::array<float, samples> squares{};
    for (int i = 0; i < samples; ++i) {
      const float t = std::min(std::max(nearer(curve, times_[i + 1], targets_[i]), 0.0F), 1.0F);
      times_[i + 1] = t;
      normals_[i] = to_the_right(direction(curve.velocity(t)));
      const Point miss = targets_[i] - curve.at(t);
      misses_[i] = dot(miss, normals_[i]);
      squares[i] = dot(miss, miss);
    }
    worst_miss_ = std::sqrt(*std::max_element(squares.begin(), squares.end()));
  }

  [[nodiscard]] Moves best_moves(const Arm& first, const Arm& second) const {
    NormalEquations equations;
    for (int i = 0; i < samples; ++i) {
      const float t = times_[i + 1];
      const Point early = 3 * t * (1 - t) * (1 - t) * normals_[i];
      const Point late = 3 * t * t * (1 - t) * normals_[i];
      equations.add({dot(early, first.axis), dot(early, first.swing), dot(late, second.axis), dot(late, second.swing)},
                    misses_[i]);
    }
    return equations.solve();
  }

  /// A long stretch of the curve with no sample on it could be a loop or a hook.
  [[nodiscard]] bool runs_evenly() const {
    const auto is_uneven = [](float a, float b) { return b < a || b - a > 0.25F; };
    return std::adjacent_find(times_.begin(), times_.end(), is_uneven) == times_.end();
  }

  [[nodiscard]] bool keeps_to_line(const Cubic& curve) const {
    const float samples_a_pixel = (samples + 1) / span_;
    return std::all_of(line_.begin() + 1, line_.end() - 1, [&](const Vertex& vertex) {
      const float place = (vertex.along - line_.front().along) * samples_a_pixel;
      const int i = std::min(static_cast<int>(place), samples);
      const float guess = times_[i] + (place - static_cast<float>(i)) * (times_[i + 1] - times_[i]);
      const float t = std::clamp(nearer(curve, guess, vertex.point), 0.0F, 1.0F);
      const Point stray = curve.at(t) - vertex.point;
      const float room = cross(curve.velocity(guess), stray) > 0 ? vertex.leeway.right : vertex.leeway.left;
      return dot(stray, stray) <= room * room;
    });
  }

  std::span<const Vertex> line_;
  float span_;
  std::array<Point, samples> targets_;
  std::array<float, samples + 2> times_{};  ///< the curve's t at its start, at each sample and at its end
  std::array<Point, samples> normals_;
  std::array<float, samples> misses_{};  ///< from the curve to each sample, along the normal
  float worst_miss_ = 0;
};

}  // namespace

std::optional<Segment> fit_cubic(std::span<const Vertex> line, const Knot& from, const Knot& to,
                                 const Corridor& corridor) {
  return Fit{line}.between_knots(from, to, corridor);
}

}  // namespace brazier
