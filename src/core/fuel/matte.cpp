#include "core/fuel/matte.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/color/color_math.h"

namespace brazier {
namespace {

/// Up to this strength is a JPEG's ringing or the grain of paper.
constexpr int grain = 20;
/// From frame to frame, a background that changes no more than this is the same.
constexpr int waver = grain / 2;
/// A colour this far from the background burns fully, so that yellow on white is as good a fuel as black.
constexpr int distinct = 56;

int color_distance(Color a, Color b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

Box inset_by(Size size, int margin) { return {margin, margin, size.width - margin, size.height - margin}; }

bool has_alpha_below(const PixelView& picture, const Box& part, int least) {
  for (int y = part.top; y < part.bottom; ++y) {
    // With no early way out of a row, the compiler can take many pixels at once.
    const std::uint8_t* alpha = picture.row(y) + 3;
    std::uint8_t lowest = UINT8_MAX;
    for (std::ptrdiff_t x = part.left; x < part.right; ++x) lowest = std::min(lowest, alpha[4 * x]);
    if (lowest < least) return true;
  }
  return false;
}

/// A card that misses the picture's edge by a hair, as when its size was rounded, leaves a sliver this wide at most.
int sliver_of(Size size) { return std::min(longer_side(size) / 128, std::min(size.width, size.height) / 8); }

/// Neither a sliver counts, with the soft pixel beside it, nor what rounding takes off full alpha.
bool has_transparency(const PixelView& picture) {
  constexpr int nearly_opaque = 250;
  const int sliver = sliver_of(picture.size);
  return has_alpha_below(picture, inset_by(picture.size, sliver + 1), nearly_opaque) ||
         has_alpha_below(picture, inset_by(picture.size, sliver), 1);
}

std::vector<Color> edge_of(const PixelView& picture, const Box& part) {
  std::vector<Color> edge;
  for (int x = part.left; x < part.right; ++x)
    edge.insert(edge.end(), {picture.at(x, part.top), picture.at(x, part.bottom - 1)});
  for (int y = part.top; y < part.bottom; ++y)
    edge.insert(edge.end(), {picture.at(part.left, y), picture.at(part.right - 1, y)});
  return edge;
}

/// The middle one by lightness.
Color median_of(std::vector<Color> colors) {
  const auto middle = colors.begin() + std::ssize(colors) / 2;
  std::nth_element(colors.begin(), middle, colors.end(), [](Color a, Color b) { return lightness(a) < lightness(b); });
  return *middle;
}

/// Takes out the colours that look like `color`, and says how many there were.
double take_alike(std::vector<Color>& colors, Color color) {
  return static_cast<double>(std::erase_if(colors, [&](Color other) { return color_distance(color, other) <= grain; }));
}

/// Whether the picture is something on a background, and not a photograph or a texture. A logo may touch the edge. A
/// mask, or a logo with no margins, may take up much of it, but has only one other colour.
bool is_on_background(const PixelView& picture, std::vector<Color> edge, Color background) {
  constexpr double least_of_edge = 0.7;
  constexpr double least_in_two_colors = 0.9;
  constexpr std::int64_t side = 64;
  const auto edge_pixels = static_cast<double>(edge.size());
  if (take_alike(edge, background) >= least_of_edge * edge_pixels) return true;
  std::vector<Color> samples;
  for (std::int64_t i = 0; i < side * side; ++i) {
    samples.push_back(picture.at(static_cast<int>(i % side * picture.size.width / side),
                                 static_cast<int>(i / side * picture.size.height / side)));
  }
  const double paper = take_alike(samples, background);
  const double ink = samples.empty() ? 0 : take_alike(samples, median_of(samples));
  return paper + ink >= least_in_two_colors * side * side;
}

/// Whether a frame's background is the usual one on its way to or from black, or a green screen's to any colour. A
/// lighter grey is not: that is a mask, which has filled the frame.
bool is_fade_of(Color usual, Color background) {
  const bool is_screen = std::max({usual.r, usual.g, usual.b}) - std::min({usual.r, usual.g, usual.b}) > distinct;
  return is_screen || lightness(background) < lightness(usual);
}

/// What `auto` comes to for a picture with no transparency.
Matte opaque_matte(const PixelView& picture) {
  const Box whole = Box::whole(picture.size);
  const Matte alpha{FuelChannel::alpha};
  const bool has_sliver = has_alpha_below(picture, whole, UINT8_MAX);
  const Box card = has_sliver ? inset_by(picture.size, sliver_of(picture.size) + 1).within(whole) : whole;
  if (card.empty()) return alpha;
  const std::vector<Color> edge = edge_of(picture, card);
  const Color background = median_of(edge);
  const Matte difference{FuelChannel::difference, background};
  const bool is_blank_card = has_sliver && difference.bounds(picture).empty();
  return is_on_background(picture, edge, background) && !is_blank_card ? difference : alpha;
}

int pitch_of(const PixelView& picture, int pitch) {
  for (int y = 0; y < picture.size.height && pitch > 1; ++y) {
    if (y % pitch != 0) {
      if (std::memcmp(picture.row(y), picture.row(y - 1), picture.size.width * sizeof(Color)) == 0) continue;
      pitch = std::gcd(pitch, y);
    }
    for (int x = 1; x < picture.size.width; ++x) {
      if (picture.at(x, y) != picture.at(x - 1, y)) pitch = std::gcd(pitch, x);
    }
  }
  return pitch;
}

Color with_alpha(Color color, int alpha) {
  color.a = static_cast<std::uint8_t>(std::clamp(alpha, 0, 255));
  return color;
}

}  // namespace

MatteSurvey::MatteSurvey(const PixelView& first, const FuelKeys& keys)
    : channel_{keys.channel},
      fit_{keys.fit},
      whole_{Box::whole(first.size)},
      pitch_{std::gcd(first.size.width, first.size.height)} {
  add(first);
}

void MatteSurvey::add(const PixelView& frame) {
  pitch_ = pitch_of(frame, pitch_);
  Matte own{channel_};
  if (channel_ == FuelChannel::difference) own = Matte{channel_, median_of(edge_of(frame, whole_))};
  if (channel_ == FuelChannel::automatic) {
    has_transparency_ = has_transparency_ || fit_ == FuelFit::cover || has_transparency(frame);
    own = has_transparency_ ? Matte{FuelChannel::alpha} : opaque_matte(frame);
  }
  auto vote = std::find_if(votes_.begin(), votes_.end(), [&](const Vote& cast) {
    return cast.matte.channel() == own.channel() && color_distance(cast.matte.background(), own.background()) <= waver;
  });
  if (vote == votes_.end()) vote = votes_.insert(vote, {own});
  ++vote->frames;
  if (vote->bounds != whole_) vote->bounds = vote->bounds.joined(vote->matte.bounds(frame));
}

MatteSurvey::Finding MatteSurvey::finding(bool has_flames) const {
  const Matte alpha{FuelChannel::alpha};
  // Frames before the first with transparency were opaque.
  if (has_transparency_) return {alpha, votes_.size() == 1 ? votes_.front().bounds : whole_};

  // A background that wavers has split its vote.
  const auto is_alike = [](const Matte& a, const Matte& b) {
    return a.channel() == b.channel() && color_distance(a.background(), b.background()) <= grain;
  };
  const Vote* usual = &votes_.front();
  std::size_t most = 0;
  for (const Vote& vote : votes_) {
    std::size_t support = vote.frames;
    for (const Vote& other : votes_) support += is_alike(vote.matte, other.matte) ? other.frames : 0;
    if (support > most) usual = &vote;
    most = std::max(most, support);
  }
  Box bounds;
  bool fades = false;
  for (const Vote& vote : votes_) {
    const bool is_fade = &vote != usual && usual->matte.channel() == FuelChannel::difference &&
                         vote.matte.channel() == FuelChannel::difference &&
                         is_fade_of(usual->matte.background(), vote.matte.background());
    fades = fades || is_fade;
    bounds = bounds.joined(is_fade || is_alike(vote.matte, usual->matte) ? vote.bounds : whole_);
  }
  if (bounds.empty() && !has_flames && channel_ == FuelChannel::automatic) return {alpha, whole_};
  return {Matte{usual->matte.channel(), usual->matte.background(), fades}, bounds};
}

Matte Matte::for_frame(const PixelView& frame) const {
  if (!fades_) return *this;
  const Matte own = opaque_matte(frame);
  const bool is_fade = own.channel_ == channel_ && color_distance(own.background_, background_) > waver &&
                       is_fade_of(background_, own.background_);
  return is_fade ? own : *this;
}

int Matte::strength(Color color) const {
  const auto as_seen = [&](auto value) { return static_cast<int>(std::lround(value)) * color.a / 255; };
  switch (channel_) {
    case FuelChannel::light: return as_seen(lightness(color));
    case FuelChannel::dark: return as_seen(255 - lightness(color));
    case FuelChannel::difference: return color_distance(color, background_) * color.a / 255;
    default: return color.a;
  }
}

Box Matte::bounds(const PixelView& picture) const {
  const auto burns = [&](int x, int y) { return strength(picture.at(x, y)) > grain; };
  return box_where(picture.size, burns, [&](int y) { return picture.is_flat(y) && !burns(0, y); });
}

/// A pixel on the rim is a mix of the background and its boldest neighbour. Giving it that neighbour's colour, and its
/// share as alpha, leaves no pale fringe around a logo that came on white.
Color Matte::cut_from_background(const PixelView& picture, int x, int y) const {
  const int own = strength(picture.at(x, y));
  if (own <= grain) return {};
  Color boldest = picture.at(x, y);
  bool is_rim = false;
  for (int row = std::max(0, y - 1); row <= std::min(picture.size.height - 1, y + 1); ++row) {
    for (int column = std::max(0, x - 1); column <= std::min(picture.size.width - 1, x + 1); ++column) {
      const Color near = picture.at(column, row);
      is_rim = is_rim || strength(near) <= grain;
      if (strength(near) > strength(boldest)) boldest = near;
    }
  }
  const int solidity = 255 * (own - grain) / (distinct - grain);
  return is_rim ? with_alpha(boldest, std::min(solidity, 255 * own / strength(boldest)))
                : with_alpha(picture.at(x, y), solidity);
}

void Matte::cut_out(const PixelView& picture, std::span<Color> cut, bool crisp) const {
  auto next = cut.begin();
  for (int y = 0; y < picture.size.height; ++y) {
    for (int x = 0; x < picture.size.width; ++x) {
      const Color color = picture.at(x, y);
      if (channel_ != FuelChannel::difference) {
        *next++ = with_alpha(color, strength(color));
      } else if (crisp) {
        *next++ = strength(color) > grain ? color : Color{};
      } else {
        *next++ = cut_from_background(picture, x, y);
      }
    }
  }
}

}  // namespace brazier
