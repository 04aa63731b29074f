#include "core/fuel/route.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <limits>
#include <queue>
#include <utility>

#include "core/fuel/pen.h"
#include "core/grid/sampling.h"

namespace brazier {
namespace {

constexpr double most_route_cells = 600'000;
constexpr std::size_t most_blots = 5000;
/// In cells. Strokes that are longer together are a scribble, whose order nobody could see.
constexpr double longest_drawing = 300'000;
constexpr float widest_nib = 48;
/// A pen that is lifted moves this many times faster.
constexpr double haste_in_air = 5;
constexpr float unreached = std::numeric_limits<float>::infinity();

double length_of(const Stroke& stroke) {
  double length = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) length += distance_between(stroke[i - 1], stroke[i]);
  return length;
}

/// Its points, a cell apart.
Stroke evened(const Stroke& stroke) {
  Stroke even;
  double ahead = 0;
  for (std::size_t i = 1; i < stroke.size(); ++i) {
    const double length = distance_between(stroke[i - 1], stroke[i]);
    for (; ahead < length; ++ahead)
      even.push_back(
          {mix(stroke[i - 1][0], stroke[i][0], ahead / length), mix(stroke[i - 1][1], stroke[i][1], ahead / length)});
    ahead -= length;
  }
  return even;
}

/// Goes over the ink, and notes how far it has gone when it gets to each cell. Lengths are in cells.
class Scribe {
 public:
  explicit Scribe(const Ink& ink) : ink_{&ink}, distances_(ink.cell_count(), unreached) {}

  /// The outline of a filled shape runs along the ink's edge, and what is hidden runs off it.
  [[nodiscard]] bool runs_down_middle(const Stroke& even) const {
    std::size_t inked = 0;
    std::size_t central = 0;
    for (std::size_t i = 1; i < even.size(); ++i) {
      const auto depth_aside = [&](double cells) {
        return ink_->depth_at(
            {even[i][0] + cells * (even[i][1] - even[i - 1][1]), even[i][1] - cells * (even[i][0] - even[i - 1][0])});
      };
      const float beside = std::max(depth_aside(2), depth_aside(-2));
      inked += static_cast<std::size_t>(depth_aside(0) > 0 || beside > 0);
      central += static_cast<std::size_t>(depth_aside(0) > 0 && depth_aside(0) + 0.5F >= beside);
    }
    return 3 * inked > even.size() && 5 * central > 3 * inked;
  }

  void write(const Stroke& even) {
    if (even.empty()) return;
    // A nib does not swell where strokes cross.
    std::vector<float> depths;
    for (const Pair place : even) depths.push_back(ink_->depth_at(place));
    const auto usual = depths.begin() + std::ssize(depths) * 3 / 4;
    std::nth_element(depths.begin(), usual, depths.end());
    const float widest = std::min(1.1F * *usual, widest_nib);
    move_to(even.front());
    const auto stride = static_cast<std::size_t>(1 + widest / 12);
    float dry = 0;
    for (std::size_t i = 0; i < even.size(); i += stride) {
      const bool is_new = dab(even[i], std::min(ink_->depth_at(even[i]), widest) + 1);
      dry = is_new ? 0 : dry + static_cast<float>(stride);
      // It takes no time over what is already written, unless it is only crossing it.
      if (dry < 2 * widest + 3) gone_ += static_cast<float>(stride);
    }
    place_ = even.back();
  }

  /// From a cell of a blot, through all of it at once.
  void flood(int from) {
    move_to(ink_->centre(from));
    distances_[from] = gone_;
    const int last = soak({from});
    gone_ = distances_[last];
    place_ = ink_->centre(last);
  }

  /// Lets what is written run into what the nib missed of a blot. Returns false if none of it is written.
  bool fill_in(const Ink::Blot& blot) {
    std::vector<int> written;
    std::copy_if(blot.cells.begin(), blot.cells.end(), std::back_inserter(written),
                 [&](int cell) { return distances_[cell] != unreached; });
    if (!written.empty()) soak(written);
    return !written.empty();
  }

  [[nodiscard]] Pair place() const { return place_.value_or(Pair{}); }
  [[nodiscard]] std::vector<float>& distances() { return distances_; }

 private:
  void move_to(Pair place) {
    if (place_) gone_ += static_cast<float>(distance_between(*place_, place) / haste_in_air);
    place_ = place;
  }

  /// Returns whether it reached a cell for the first time.
  bool dab(Pair centre, double radius) {
    const auto cell_of = [](double at, int cells) { return static_cast<int>(std::clamp(at, 0.0, cells - 1.0)); };
    const auto [width, height] = ink_->size();
    bool is_new = false;
    for (int y = cell_of(centre[1] - radius, height); y <= cell_of(centre[1] + radius, height); ++y) {
      for (int x = cell_of(centre[0] - radius, width); x <= cell_of(centre[0] + radius, width); ++x) {
        const int cell = ink_->cell(x, y);
        if (ink_->depth(cell) == 0 || distances_[cell] != unreached) continue;
        const double distance = distance_between(centre, {x + 0.5, y + 0.5});
        if (distance > radius) continue;
        distances_[cell] = gone_ + static_cast<float>(distance);
        is_new = true;
      }
    }
    return is_new;
  }

  /// Dijkstra's search: each cell that has not been reached comes after the nearest of `from`. Returns the furthest.
  int soak(const std::vector<int>& from) {
    struct Arrival {
      float gone;  ///< from that one
      int cell;
      float distance;

      bool operator>(const Arrival& other) const {
        return std::tie(gone, cell, distance) > std::tie(other.gone, other.cell, other.distance);
      }
    };
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> queue;
    const auto go_on_from = [&](int cell, float gone) {
      for (std::size_t i = 0; i < ink_->around().size(); ++i) {
        const int next = cell + ink_->around()[i];
        if (ink_->depth(next) > 0 && distances_[next] == unreached)
          queue.push({gone + Ink::step_to(i), next, distances_[cell] + Ink::step_to(i)});
      }
    };
    for (const int cell : from) go_on_from(cell, 0);
    int last = from.front();
    while (!queue.empty()) {
      const Arrival arrival = queue.top();
      queue.pop();
      if (distances_[arrival.cell] != unreached) continue;
      distances_[arrival.cell] = arrival.distance;
      go_on_from(arrival.cell, arrival.gone);
      last = arrival.cell;
    }
    return last;
  }

  const Ink* ink_;
  std::vector<float> distances_;
  float gone_ = 0;
  std::optional<Pair> place_;
};

int nearest_cell(const Ink& ink, const Ink::Blot& blot, Pair place) {
  return *std::min_element(blot.cells.begin(), blot.cells.end(), [&](int a, int b) {
    return distance_between(ink.centre(a), place) < distance_between(ink.centre(b), place);
  });
}

void spread_from(Pair origin, const Ink& ink, Scribe& scribe) {
  std::vector<const Ink::Blot*> left;
  for (const Ink::Blot& blot : ink.blots()) left.push_back(&blot);
  for (Pair place = origin; !left.empty(); place = scribe.place()) {
    auto nearest = left.begin();
    double least = std::numeric_limits<double>::infinity();
    for (auto blot = left.begin(); blot != left.end(); ++blot) {
      // No cell of a blot is nearer than its box.
      const Box& box = (*blot)->bounds;
      const Pair in_box{std::clamp<double>(place[0], box.left, box.right),
                        std::clamp<double>(place[1], box.top, box.bottom)};
      if (distance_between(place, in_box) >= least) continue;
      const double distance = distance_between(place, ink.centre(nearest_cell(ink, **blot, place)));
      if (distance < least) nearest = blot;
      least = std::min(least, distance);
    }
    scribe.flood(nearest_cell(ink, **nearest, place));
    left.erase(nearest);
  }
}

void follow_strokes(std::span<const Stroke> given, const Ink& ink, Scribe& scribe) {
  std::vector<Stroke> strokes{given.begin(), given.end()};
  double length = 0;
  for (Stroke& stroke : strokes) {
    for (Pair& point : stroke) point = {point[0] * ink.size().width, point[1] * ink.size().height};
    length += length_of(stroke);
  }
  if (!(length <= longest_drawing)) return;
  for (const Stroke& stroke : strokes) {
    if (const Stroke even = evened(stroke); scribe.runs_down_middle(even)) scribe.write(even);
  }
}

void write_out(const Route::Plan& plan, const Ink& ink, Scribe& scribe) {
  follow_strokes(plan.strokes, ink, scribe);
  Pen pen{ink, plan.right_to_left};
  for (const Ink::Blot* blot : in_reading_order(ink, plan.right_to_left)) {
    if (scribe.fill_in(*blot)) continue;
    if (blot->is_thin()) {
      for (const Stroke& stroke : pen.strokes_of(*blot)) scribe.write(evened(stroke));
    }
    const Box& box = blot->bounds;
    if (!scribe.fill_in(*blot))
      scribe.flood(nearest_cell(ink, *blot, {1.0 * (plan.right_to_left ? box.right : box.left), 1.0 * box.top}));
  }
}

/// Where a stroke meets a later one, its edge stays in view, and would show the cells as steps. It is blurred into the
/// later one only, since a blur the other way would leave a gap in a thin line.
void soften_seams(const Ink& ink, std::vector<float>& distances) {
  constexpr int passes = 3;
  const std::vector<float> sharp = distances;
  for (int pass = 0; pass < passes; ++pass) {
    const std::vector<float> before = distances;
    for (const Ink::Blot& blot : ink.blots()) {
      for (const int cell : blot.cells) {
        float sum = before[cell];
        for (const int step : ink.around()) sum += before[ink.depth(cell + step) > 0 ? cell + step : cell];
        distances[cell] = std::min(sharp[cell], sum / 9);
      }
    }
  }
}

bool is_mostly_thin(const Ink& ink) {
  std::ptrdiff_t lead = 0;
  for (const Ink::Blot& blot : ink.blots()) lead += (blot.is_thin() ? 1 : -1) * std::ssize(blot.cells);
  // Many dots make a dotted line.
  return lead >= 0 || ink.blots().size() > 3;
}

}  // namespace

Size Route::grid_for(Size canvas) {
  const double cell = std::ceil(std::sqrt(static_cast<double>(area(canvas)) / most_route_cells));
  return {static_cast<int>(std::ceil(canvas.width / cell)), static_cast<int>(std::ceil(canvas.height / cell))};
}

Route::Route(const Plane<float>& fuel, double aspect, const Plan& plan)
    : aspect_{aspect}, pose_{plan.pose}, distances_{fuel.size()} {
  const Ink ink{fuel};
  Scribe scribe{ink};
  std::vector<float>& distances = scribe.distances();
  if (ink.blots().size() > most_blots) {
    trouble_ = "the fuel is more than 5000 separate specks, so the front only crosses it from the left";
    for (const Ink::Blot& blot : ink.blots()) {
      for (const int cell : blot.cells) distances[cell] = static_cast<float>(ink.column(cell));
    }
  } else if (plan.origin) {
    const Pair origin = on_fuel(*plan.origin);
    spread_from({origin[0] * fuel.width(), origin[1] * fuel.height()}, ink, scribe);
  } else {
    write_out(plan, ink, scribe);
  }
  if (!plan.is_text && !is_mostly_thin(ink))
    trouble_ =
        "the fuel is about as wide as it is long, so the front only spreads through it; use a line, an outline or a "
        "text";

  const auto cell_length = static_cast<float>(pose_.scale / fuel.height());
  std::vector<float> to_ink(distances.size(), unreached);
  for (const Ink::Blot& blot : ink.blots()) {
    for (const int cell : blot.cells) {
      stops_.push_back({distances[cell] * cell_length, ink.row(cell) * fuel.width() + ink.column(cell)});
      to_ink[cell] = 0;
    }
  }
  if (stops_.empty()) return;
  std::sort(stops_.begin(), stops_.end());
  soften_seams(ink, distances);
  ink.spread(to_ink, [&](int cell, int nearer) { distances[cell] = distances[nearer]; });
  for (int y = 0; y < fuel.height(); ++y) {
    for (int x = 0; x < fuel.width(); ++x) distances_[y][x] = distances[ink.cell(x, y)] * cell_length;
  }
}

Pair Route::on_fuel(Pair place) const {
  const Pair rest = pose_.to_rest({place[0] * aspect_, place[1]});
  return {rest[0] / aspect_, rest[1]};
}

float Route::distance_to(Pair place) const { return value_at(distances_, on_fuel(place)); }

std::optional<Pair> Route::pick(float from, float to, Hash random) const {
  const auto first = std::lower_bound(stops_.begin(), stops_.end(), Stop{from, 0});
  const auto end = std::lower_bound(first, stops_.end(), Stop{to, 0});
  if (first == end) return std::nullopt;
  const int cell = first[below(hash(random, 'W'), static_cast<std::uint32_t>(end - first))].cell;
  const int row = cell / distances_.width();
  const Pair place = pose_.to_canvas(
      {(cell % distances_.width() + 0.5) / distances_.width() * aspect_, (row + 0.5) / distances_.height()});
  return Pair{place[0] / aspect_, place[1]};
}

}  // namespace brazier
