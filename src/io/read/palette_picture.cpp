#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <span>

#include "brazier/error.h"
#include "core/grid/plane.h"
#include "io/read/bitmap.h"
#include "io/read/palette_file.h"

namespace brazier {
namespace {

constexpr std::size_t most_in_grid = 256;
constexpr int most_in_strip = 1024;
/// A picture this many times as long as it is wide is a strip, even if its rows differ, as a dithered gradient's do.
constexpr int strip_aspect = 4;

/// The largest equal cells within which the picture is flat.
Size swatch_of(const Bitmap& picture) {
  Size swatch = picture.size();
  for (int y = 0; y < picture.size().height; ++y) {
    for (int x = 0; x < picture.size().width; ++x) {
      if (x % swatch.width != 0 && picture.at(x, y) != picture.at(x - 1, y)) swatch.width = std::gcd(swatch.width, x);
      if (y % swatch.height != 0 && picture.at(x, y) != picture.at(x, y - 1))
        swatch.height = std::gcd(swatch.height, y);
    }
  }
  // Squares are likelier than oblongs: the colours repeat.
  const int side = std::min(swatch.width, swatch.height);
  const bool is_strip = swatch.width == picture.size().width || swatch.height == picture.size().height;
  const bool spans_strip = side == std::min(picture.size().width, picture.size().height);
  return is_strip && spans_strip && longer_side(swatch) % side == 0 ? Size{side, side} : swatch;
}

/// A run of columns or of rows.
struct Run {
  int first = 0;
  int length = 0;

  [[nodiscard]] int middle() const { return first + length / 2; }
};

int channel_distance(Color a, Color b) {
  if (a.a == 0 && b.a == 0) return 0;
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// Finds the swatches along one side of a picture, whatever their widths. It calls columns and rows alike lines.
class SwatchFinder {
 public:
  SwatchFinder(const Bitmap& picture, bool of_rows, int noise) : picture_{picture}, of_rows_{of_rows}, noise_{noise} {}

  /// None for a gradient, and where single pixels are the swatches.
  [[nodiscard]] std::vector<Run> swatches() const {
    std::vector<Run> runs = flat_runs();
    if (runs.size() == 1) return runs;
    // Narrow swatches leave no room to tell a border from a swatch, so they count only if they are crisp.
    constexpr int least_pitch = 6;
    const bool is_crisp = std::all_of(runs.begin(), runs.end(), [](Run run) { return run.length > 1; });
    if (is_crisp && lines() < least_pitch * std::ssize(runs)) return are_swatches(runs) ? runs : std::vector<Run>{};
    std::vector<Run> found;
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (is_border(runs, i)) continue;
      if (!found.empty() && apart(found.back().middle(), runs[i].middle()) <= noise_) {
        found.back().length = runs[i].first + runs[i].length - found.back().first;
      } else {
        found.push_back(runs[i]);
      }
    }
    return lines() >= least_pitch * std::ssize(found) && are_swatches(found) ? found : std::vector<Run>{};
  }

 private:
  static constexpr int narrowest = 3;

  [[nodiscard]] int lines() const { return of_rows_ ? picture_.size().height : picture_.size().width; }

  /// How much two lines differ at most, at some places along them.
  [[nodiscard]] int apart(int a, int b) const {
    const int length = of_rows_ ? picture_.size().width : picture_.size().height;
    int most = 0;
    for (int at = 0; at < length; at += 1 + length / 512) {
      most = std::max(most, of_rows_ ? channel_distance(picture_.at(at, a), picture_.at(at, b))
                                     : channel_distance(picture_.at(a, at), picture_.at(b, at)));
    }
    return most;
  }

  [[nodiscard]] std::vector<Run> flat_runs() const {
    std::vector<Run> runs{{0, 0}};
    for (int line = 0; line < lines(); ++line) {
      if (apart(runs.back().first, line) > noise_) runs.push_back({line, 0});
      ++runs.back().length;
    }
    return runs;
  }

  /// Whether a run is what scaling or compression has made of a border: a mere line, or a short tint of a long run.
  [[nodiscard]] bool is_border(const std::vector<Run>& runs, std::size_t index) const {
    constexpr std::size_t reach = 4;
    const Run run = runs[index];
    if (run.length < narrowest) return true;
    const auto is_tint_of = [&](Run other) {
      return other.length >= 2 * run.length && apart(run.middle(), other.middle()) <= 2 * noise_ + 4;
    };
    const std::span nearby = std::span{runs}.subspan(index - std::min(index, reach));
    return std::any_of(nearby.begin(), nearby.begin() + std::min<std::ptrdiff_t>(std::ssize(nearby), 2 * reach + 1),
                       is_tint_of);
  }

  /// A gradient has flat runs too, but they differ little, or lie far apart.
  [[nodiscard]] bool are_swatches(const std::vector<Run>& runs) const {
    if (runs.size() < 2 || runs.size() > most_in_grid) return false;
    int covered = runs.front().length;
    std::size_t clear_steps = 0;
    for (std::size_t i = 1; i < runs.size(); ++i) {
      const int border = runs[i].first - runs[i - 1].first - runs[i - 1].length;
      if (border > std::max(8, std::min(runs[i].length, runs[i - 1].length) / 2)) return false;
      covered += runs[i].length;
      clear_steps += apart(runs[i - 1].middle(), runs[i].middle()) > 2 * noise_ + 4 ? 1 : 0;
    }
    const int margin = std::max(runs.front().first, lines() - runs.back().first - runs.back().length);
    return margin <= std::max(2, lines() / 32) && 5 * covered >= 2 * lines() && 2 * clear_steps >= runs.size();
  }

  const Bitmap& picture_;
  bool of_rows_;
  int noise_;  ///< the most by which a flat colour varies
};

/// Compression leaves a flat colour uneven, and so does the ringing of a sharp filter.
std::vector<Run> swatches_along(const Bitmap& picture, bool of_rows, bool lossy) {
  const std::vector<Run> exact = lossy ? std::vector<Run>{} : SwatchFinder{picture, of_rows, 1}.swatches();
  return exact.empty() ? SwatchFinder{picture, of_rows, 8}.swatches() : exact;
}

std::vector<int> middles_of(const std::vector<Run>& runs) {
  std::vector<int> middles;
  std::transform(runs.begin(), runs.end(), std::back_inserter(middles), [](Run run) { return run.middle(); });
  return middles;
}

std::vector<int> middles_of(int cells, int pixels) {
  std::vector<int> middles(cells);
  for (int cell = 0; cell < cells; ++cell) middles[cell] = static_cast<int>((cell + 0.5) * pixels / cells);
  return middles;
}

std::vector<Color> colors_at(const Bitmap& picture, const std::vector<int>& columns, const std::vector<int>& rows) {
  std::vector<Color> colors;
  for (const int y : rows) {
    for (const int x : columns) colors.push_back(picture.at(x, y));
  }
  // A grid's last row need not be full.
  while (columns.size() > 1 && rows.size() > 1 && colors.size() > 1 && colors.back().a == 0) colors.pop_back();
  return colors;
}

/// Whether equal cells explain the swatches: they are all alike, or are the odd repeat among cells of some size.
bool are_cells(const std::vector<Run>& runs, int cell, int pixels, bool is_square) {
  const auto is_even = [&](Run run) { return run.length * std::ssize(runs) == pixels; };
  if (std::all_of(runs.begin(), runs.end(), is_even)) return true;
  return cell > 2 && (is_square ? 2 : 3) * std::ptrdiff_t{pixels / cell} <= 4 * std::ssize(runs);
}

}  // namespace

std::vector<Color> palette_in_picture(const Bitmap& picture, bool lossy, std::string_view name) {
  const auto [width, height] = picture.size();
  const Size swatch = swatch_of(picture);
  const std::vector<Run> columns = swatches_along(picture, false, lossy);
  const std::vector<Run> rows = swatches_along(picture, true, lossy);
  const std::size_t count = columns.size() * rows.size();
  const bool is_square = swatch.width == swatch.height;
  if (count > 1 && count <= most_in_grid &&
      !(are_cells(columns, swatch.width, width, is_square) && are_cells(rows, swatch.height, height, is_square)))
    return colors_at(picture, middles_of(columns), middles_of(rows));

  Size grid{width / swatch.width, height / swatch.height};
  if (area(grid) > most_in_grid) {
    if (grid.height == 1 || width >= strip_aspect * height) {
      grid = {std::min(grid.width, most_in_strip), 1};
    } else if (grid.width == 1 || height >= strip_aspect * width) {
      grid = {1, std::min(grid.height, most_in_strip)};
    } else {
      throw Error{fmt::format("{} is not a palette: expected a strip of colours, or a grid of up to {} flat swatches",
                              name, most_in_grid)};
    }
  }
  return colors_at(picture, middles_of(grid.width, width), middles_of(grid.height, height));
}

}  // namespace brazier
