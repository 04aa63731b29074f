#include "io/read/resample.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace brazier {
namespace {

/// The run of a picture's pixels that one new pixel is made of. Those between its ends all weigh the same.
struct Footprint {
  int first = 0;
  int last = 0;
  float first_weight = 1;
  float inner_weight = 0;
  float last_weight = 0;

  [[nodiscard]] float weight(int at) const {
    return at == first ? first_weight : at == last ? last_weight : inner_weight;
  }
};

int nearest_source(std::int64_t index, std::int64_t from, std::int64_t to) {
  return static_cast<int>((2 * index + 1) * from / (2 * to));
}

/// Of pixel `index`, where `from` pixels become `to`.
Footprint footprint_of(std::int64_t index, std::int64_t from, std::int64_t to) {
  const auto share = [](std::int64_t part, std::int64_t whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
  };
  if (to >= from) {
    const std::int64_t centre = std::clamp<std::int64_t>((2 * index + 1) * from - to, 0, 2 * to * (from - 1));
    const int first = static_cast<int>(centre / (2 * to));
    const float next = share(centre % (2 * to), 2 * to);
    return {first, next > 0 ? first + 1 : first, 1 - next, 0, next};
  }
  const std::int64_t begin = index * from;
  const std::int64_t end = begin + from;
  return {static_cast<int>(begin / to), static_cast<int>((end - 1) / to), share(to - begin % to, from), share(to, from),
          share((end - 1) % to + 1, from)};
}

/// Red, green and blue times alpha, and alpha.
using Weighed = std::array<float, 4>;

void add_row(const std::uint8_t* pixel, float weight, std::span<Weighed> sums) {
  for (Weighed& sum : sums) {
    const float alpha = weight * static_cast<float>(pixel[3]);
    for (int channel = 0; channel < 3; ++channel) sum[channel] += alpha * static_cast<float>(pixel[channel]);
    sum[3] += alpha;
    pixel += sizeof(Color);
  }
}

Color color_under(const Footprint& footprint, std::span<const Weighed> row) {
  Weighed sum{};
  for (int x = footprint.first; x <= footprint.last; ++x) {
    const float weight = footprint.weight(x);
    for (int channel = 0; channel < 4; ++channel) sum[channel] += weight * row[x][channel];
  }
  if (sum[3] < 0.5F) return {};
  const float straight = 1 / sum[3];
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): nothing here is negative
  const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min(value, 255.0F) + 0.5F); };
  return {byte(sum[0] * straight), byte(sum[1] * straight), byte(sum[2] * straight), byte(sum[3])};
}

void stretch_smoothly(const PixelView& picture, Bitmap& target, const Box& place, const Box& seen) {
  std::vector<Footprint> columns;
  for (int x = seen.left; x < seen.right; ++x)
    columns.push_back(footprint_of(x - place.left, picture.size.width, place.size().width));
  std::vector<Weighed> sums(picture.size.width);
  for (int y = seen.top; y < seen.bottom; ++y) {
    const Footprint rows = footprint_of(y - place.top, picture.size.height, place.size().height);
    std::fill(sums.begin(), sums.end(), Weighed{});
    for (int row = rows.first; row <= rows.last; ++row) add_row(picture.row(row), rows.weight(row), sums);
    std::transform(columns.begin(), columns.end(), &target.row(y)[seen.left],
                   [&](const Footprint& column) { return color_under(column, sums); });
  }
}

void stretch_in_blocks(const PixelView& picture, Bitmap& target, const Box& place, const Box& seen) {
  std::vector<int> columns;
  for (int x = seen.left; x < seen.right; ++x)
    columns.push_back(nearest_source(x - place.left, picture.size.width, place.size().width));
  for (int y = seen.top; y < seen.bottom; ++y) {
    const int row = nearest_source(y - place.top, picture.size.height, place.size().height);
    std::transform(columns.begin(), columns.end(), &target.row(y)[seen.left],
                   [&](int column) { return picture.at(column, row); });
  }
}

}  // namespace

void stretch_onto(const PixelView& picture, Bitmap& target, const Box& place, bool blocky) {
  const Box seen = place.within(Box::whole(target.size()));
  if (seen.empty()) return;
  if (blocky || place.size() == picture.size) return stretch_in_blocks(picture, target, place, seen);
  stretch_smoothly(picture, target, place, seen);
}

Bitmap resized(const PixelView& picture, Size size) {
  Bitmap result{size};
  stretch_onto(picture, result, Box::whole(size));
  return result;
}

Size with_longer_side(Pair extent, double side) {
  const double scale = side / std::max(extent[0], extent[1]);
  const auto pixels = [&](double length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
  return {pixels(extent[0]), pixels(extent[1])};
}

}  // namespace brazier
