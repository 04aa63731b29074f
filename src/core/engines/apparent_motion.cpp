#include "core/engines/apparent_motion.h"

#include <array>

#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"

namespace brazier {
namespace {

struct Guess {
  float across;
  float down;
  float trust;  ///< decides where the pictures cannot: in the dark, and in an even glow
};

constexpr std::array<Guess, 5> guesses{{{1, 1, 4}, {0, 1, 1}, {0.5F, 0.6F, 1}, {0, 0.5F, 1}, {0, 0, 1}}};

/// Misses are compared over this share of the picture's height, and any below the least are as good as none.
constexpr double gathering_radius = 0.03;
constexpr float least_miss = 1e-6F;

}  // namespace

void ApparentMotion::correct(const Plane<float>& before, const Plane<float>& after, Plane<float>& right,
                             Plane<float>& down) {
  const auto [width, height] = before.size();
  if (miss_.size() != before.size()) gather_ = {before.size(), std::clamp(gathering_radius * height, 2.0, 24.0), false};
  for (Plane<float>* plane : {&miss_, &weight_, &share_across_, &share_down_}) {
    plane->resize(width, height);
    plane->fill(0);
  }
  for (const Guess& guess : guesses) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const float miss = after[y][x] - value_between_cells(before, static_cast<float>(x) - guess.across * right[y][x],
                                                             static_cast<float>(y) - guess.down * down[y][x]);
        miss_[y][x] = miss * miss;
      }
    }
    gather_.apply(miss_, miss_);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const float fit = least_miss / (miss_[y][x] + least_miss);
        const float weight = guess.trust * fit * fit;
        weight_[y][x] += weight;
        share_across_[y][x] += weight * guess.across;
        share_down_[y][x] += weight * guess.down;
      }
    }
  }
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      right[y][x] *= share_across_[y][x] / weight_[y][x];
      down[y][x] *= share_down_[y][x] / weight_[y][x];
    }
  }
}

}  // namespace brazier
