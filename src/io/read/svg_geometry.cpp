#include "io/read/svg_geometry.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/fuel/pose.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

constexpr int pieces_of_curve = 32;

void skip_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,"), text.size()));
}

std::optional<double> take_svg_number(std::string_view& text) {
  skip_separators(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::optional<double> number = take_decimal(text);
  if (!number || !(text.starts_with('e') || text.starts_with('E'))) return number;
  std::string_view rest = text.substr(text.substr(1).starts_with('+') ? 2 : 1);
  // In "1e2.5", the point starts another number.
  std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789", 1));
  const std::size_t length = digits.size();
  const std::optional<double> exponent = take_decimal(digits);
  if (!exponent) return number;
  text = rest.substr(length);
  return *number * power(10, std::clamp(*exponent, -99.0, 99.0));
}

Affine turned_by(double degrees) {
  const double cosine = cosine_of_turns(degrees / 360);
  const double sine = sine_of_turns(degrees / 360);
  return {{cosine, sine, -sine, cosine, 0, 0}};
}

Affine one_transform(std::string_view name, std::vector<double> numbers) {
  const bool has_one = numbers.size() == 1;
  numbers.resize(6);
  const auto& n = numbers;
  if (name == "matrix") return {{n[0], n[1], n[2], n[3], n[4], n[5]}};
  if (name == "translate") return Affine::scale_and_move({1, 1}, {n[0], n[1]});
  if (name == "scale") return Affine::scale_and_move({n[0], n[has_one ? 0 : 1]}, {});
  if (name == "rotate")
    return Affine::scale_and_move({1, 1}, {n[1], n[2]}) * turned_by(n[0]) *
           Affine::scale_and_move({1, 1}, {-n[1], -n[2]});
  const double slope = turned_by(n[0]).m[1] / turned_by(n[0]).m[0];
  return {{1, name == "skewY" ? slope : 0, name == "skewX" ? slope : 0, 1, 0, 0}};
}

/// From the x axis towards the y axis.
double turns_towards(Pair way) {
  const double turns = turns_of_slope(std::abs(way[1]), std::abs(way[0]));
  return std::copysign(way[0] < 0 ? 0.5 - turns : turns, way[1]);
}

class PathReader {
 public:
  explicit PathReader(std::string_view data) : data_{data} {}

  std::vector<Stroke> strokes() {
    char command = 0;
    for (skip_separators(data_); !data_.empty() && points_ < most_svg_points; skip_separators(data_)) {
      if (data_.front() >= 'A') {
        command = data_.front();
        data_.remove_prefix(1);
      } else if (command == 'M' || command == 'm') {
        command = command == 'M' ? 'L' : 'l';
      } else if (command == 'Z' || command == 'z') {
        break;
      }
      if (!obey(command)) break;
    }
    return std::move(strokes_);
  }

 private:
  bool obey(char command) {
    constexpr std::string_view commands = "MLHVCSQTAZmlhvcsqtaz";
    constexpr std::array counts{2, 2, 1, 1, 6, 4, 4, 2, 7, 0};
    const std::size_t index = commands.find(command);
    if (index == not_found) return false;
    const char kind = commands[index % counts.size()];
    if (kind != 'M' && strokes_.empty()) return false;
    std::array<double, 7> n{};
    for (int i = 0; i < counts[index % counts.size()]; ++i) {
      // An arc's flags need nothing between them.
      skip_separators(data_);
      const bool is_flag = kind == 'A' && (i == 3 || i == 4) && !data_.empty();
      const std::optional<double> number = is_flag ? data_.front() - '0' : take_svg_number(data_);
      if (!number) return false;
      if (is_flag) data_.remove_prefix(1);
      n[i] = *number;
    }
    const Pair base = index < counts.size() ? Pair{} : place_;
    const auto point = [&](int i) { return Pair{base[0] + n[i], base[1] + n[i + 1]}; };
    const auto mirrored = [&](std::string_view after) {
      return after.find(last_kind_) == not_found ? place_
                                                 : Pair{2 * place_[0] - handle_[0], 2 * place_[1] - handle_[1]};
    };
    switch (kind) {
      case 'M': strokes_.emplace_back(); [[fallthrough]];
      case 'L': line_to(point(0)); break;
      case 'H': line_to({base[0] + n[0], place_[1]}); break;
      case 'V': line_to({place_[0], base[1] + n[0]}); break;
      case 'C': curve(std::array{place_, point(0), point(2), point(4)}); break;
      case 'S': curve(std::array{place_, mirrored("CS"), point(0), point(2)}); break;
      case 'Q': curve(std::array{place_, point(0), point(2)}); break;
      case 'T': curve(std::array{place_, mirrored("QT"), point(0)}); break;
      case 'A': arc_to(point(5), {std::abs(n[0]), std::abs(n[1])}, n[2], n[3] != 0, n[4] != 0); break;
      default: line_to(strokes_.back().front());
    }
    last_kind_ = kind;
    return true;
  }

  void line_to(Pair place) {
    strokes_.back().push_back(place_ = place);
    ++points_;
  }

  template <std::size_t count>
  void curve(const std::array<Pair, count>& controls) {
    handle_ = controls[count - 2];
    for (int piece = 1; piece <= pieces_of_curve; ++piece) {
      const double share = static_cast<double>(piece) / pieces_of_curve;
      std::array<Pair, count> p = controls;
      for (std::size_t left = count - 1; left > 0; --left) {
        for (std::size_t i = 0; i < left; ++i)
          p[i] = {mix(p[i][0], p[i + 1][0], share), mix(p[i][1], p[i + 1][1], share)};
      }
      line_to(p[0]);
    }
  }

  /// It is worked out where the ellipse is a circle of radius 1 and the chord's middle is the origin.
  void arc_to(Pair end, Pair radii, double degrees, bool is_large, bool is_clockwise) {
    const Pair half = turned_by(-degrees)({(end[0] - place_[0]) / 2, (end[1] - place_[1]) / 2});
    const double half_chord = distance_between({}, {half[0] / radii[0], half[1] / radii[1]});
    if (!std::isnormal(half_chord)) return line_to(end);
    // Radii that are too small to reach are enlarged.
    for (double& radius : radii) radius *= std::max(1.0, half_chord);
    const Pair to{half[0] / radii[0], half[1] / radii[1]};
    const double aside =
        (is_large != is_clockwise ? 1 : -1) * std::sqrt(std::max(0.0, 1 / (half_chord * half_chord) - 1));
    const Pair centre{-aside * to[1], aside * to[0]};
    const double first = turns_towards({-to[0] - centre[0], -to[1] - centre[1]});
    double sweep = turns_towards({to[0] - centre[0], to[1] - centre[1]}) - first;
    sweep -= is_clockwise ? std::floor(sweep) : std::ceil(sweep);
    const Affine to_page = Affine::scale_and_move({1, 1}, {(place_[0] + end[0]) / 2, (place_[1] + end[1]) / 2}) *
                           turned_by(degrees) * Affine::scale_and_move(radii, {});
    for (int piece = 1; piece < 2 * pieces_of_curve; ++piece) {
      const double turns = first + sweep * piece / (2 * pieces_of_curve);
      line_to(to_page({centre[0] + cosine_of_turns(turns), centre[1] + sine_of_turns(turns)}));
    }
    line_to(end);
  }

  std::string_view data_;
  std::vector<Stroke> strokes_;
  std::size_t points_ = 0;
  Pair place_{};
  Pair handle_{};  ///< the last curve's last control point
  char last_kind_ = 'M';
};

}  // namespace

Affine Affine::operator*(const Affine& inner) const {
  const Affine linear{{m[0], m[1], m[2], m[3], 0, 0}};
  const Pair x = linear({inner.m[0], inner.m[1]});
  const Pair y = linear({inner.m[2], inner.m[3]});
  const Pair origin = (*this)({inner.m[4], inner.m[5]});
  return {{x[0], x[1], y[0], y[1], origin[0], origin[1]}};
}

std::vector<double> svg_numbers(std::string_view text) {
  std::vector<double> numbers;
  for (std::optional<double> number; numbers.size() < 2 * most_svg_points && (number = take_svg_number(text));)
    numbers.push_back(*number);
  return numbers;
}

Affine svg_transform(std::string_view text) {
  Affine whole;
  for (std::size_t close = 0; (close = text.find(')')) != not_found; text.remove_prefix(close + 1)) {
    std::string_view call = text.substr(0, close);
    skip_separators(call);
    const std::size_t open = call.find('(');
    if (open == not_found) break;
    whole = whole * one_transform(trimmed(call.substr(0, open)), svg_numbers(call.substr(open + 1)));
  }
  return whole;
}

std::vector<Stroke> svg_path(std::string_view data) { return PathReader{data}.strokes(); }

}  // namespace brazier
