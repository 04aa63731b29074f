#include "io/read/sound_meter.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

// The bands' edges, in hertz.
constexpr double lowest_heard = 20;
constexpr double top_of_bass = 150;
constexpr double foot_of_middle = 250;
constexpr double top_of_middle = 2500;
constexpr double foot_of_treble = 4000;

/// From one level to the next: a beat falls to half in an eighth of a second.
constexpr float sound_fall = 0.972F;
/// -70 dB, which is above a recording's dither.
constexpr float silence = 3e-4F;
/// A band with less than this share of the whole has only what leaks from its neighbours, and is not raised further.
constexpr float faintest_band = 0.04F;

float loudest_in(const std::vector<float>& loudness) {
  return loudness.empty() ? 0 : *std::max_element(loudness.begin(), loudness.end());
}

struct Dynamics {
  float quiet;
  float loud;
};

/// Pauses do not count, and one bang does not flatten the rest.
Dynamics dynamics_of(const std::vector<float>& loudness) {
  std::vector<float> sounding;
  const float pause = 0.01F * loudest_in(loudness);
  std::copy_if(loudness.begin(), loudness.end(), std::back_inserter(sounding), [&](float one) { return one >= pause; });
  const auto percentile = [&](std::ptrdiff_t percent) {
    const auto at = sounding.begin() + (std::ssize(sounding) - 1) * percent / 100;
    std::nth_element(sounding.begin(), at, sounding.end());
    return *at;
  };
  return {percentile(10), percentile(98)};
}

}  // namespace

/// By the bilinear transform.
SoundMeter::Filters::Filters(const Lanes& cutoffs) {
  for (std::size_t band = 0; band < bands; ++band) {
    in[band] = 1;
    if (cutoffs[band] == 0) continue;
    const double turns = std::min(std::abs(cutoffs[band]), 0.35) / 2;
    const double k = sine_of_turns(turns) / cosine_of_turns(turns);
    const double scale = 1 / (1 + std::numbers::sqrt2 * k + k * k);
    in[band] = cutoffs[band] < 0 ? scale : k * k * scale;
    in_before[band] = (cutoffs[band] < 0 ? -2 : 2) * in[band];
    in_earlier[band] = in[band];
    out_before[band] = 2 * (k * k - 1) * scale;
    out_earlier[band] = (1 - std::numbers::sqrt2 * k + k * k) * scale;
  }
}

void SoundMeter::Filters::pass(Lanes& samples) {
  for (std::size_t band = 0; band < bands; ++band) {
    const double given = samples[band];
    const double out = samples[band] = in[band] * given + next[band];
    next[band] = in_before[band] * given - out_before[band] * out + after_next[band];
    after_next[band] = in_earlier[band] * given - out_earlier[band] * out;
  }
}

SoundMeter::SoundMeter(int rate, int channels) : rate_{rate} {
  const Filters feet{{-lowest_heard / rate, 0, -foot_of_middle / rate, -foot_of_treble / rate}};
  const Filters tops{{0, top_of_bass / rate, top_of_middle / rate, 0}};
  for (int channel = 0; channel < channels; ++channel) filters_.insert(filters_.end(), {feet, tops, feet, tops});
}

/// Each channel is measured by itself, since in a mix they may cancel.
void SoundMeter::add(std::span<const float> samples) {
  for (auto sample = samples.begin(); sample != samples.end();) {
    for (auto filters = filters_.begin(); filters != filters_.end(); ++sample) {
      Filters::Lanes lanes;
      lanes.fill(std::isfinite(*sample) ? std::clamp(*sample, -4.0F, 4.0F) : 0);
      for (std::size_t stage = 0; stage < stages; ++stage) (filters++)->pass(lanes);
      for (std::size_t band = 0; band < bands; ++band) energy_[band] += lanes[band] * lanes[band];
      ++in_slot_;
    }
    if (++heard_ * SoundLevels::per_second >= (std::ssize(loudness_[0]) + 1) * std::int64_t{rate_}) close_slot();
  }
}

void SoundMeter::close_slot() {
  for (std::size_t band = 0; band < bands; ++band) {
    const auto now = static_cast<float>(std::sqrt(energy_[band] / static_cast<double>(in_slot_)));
    const float fallen = loudness_[band].empty() ? 0 : sound_fall * loudness_[band].back();
    loudness_[band].push_back(std::max({now, fallen, 1e-3F * silence}));
  }
  energy_ = {};
  in_slot_ = 0;
  // In a pause the filters would ring on into numbers so small that they are slow.
  for (Filters& filters : filters_) {
    for (std::size_t band = 0; band < bands; ++band) {
      if (std::abs(filters.next[band]) < 1e-20) filters.next[band] = filters.after_next[band] = 0;
    }
  }
}

bool SoundMeter::is_silent() const { return loudest_in(loudness_[0]) < silence; }

SoundLevels SoundMeter::levels() const {
  const float least_loud = faintest_band * dynamics_of(loudness_[0]).loud;
  SoundLevels levels;
  for (std::size_t band = 0; band < bands; ++band) {
    const Dynamics own = dynamics_of(loudness_[band]);
    const float loud = std::max(own.loud, least_loud);
    // A steady tone is loud all through, and its ripple is no beat.
    const float quiet = std::min(own.quiet, 0.5F * loud);
    for (const float loudness : loudness_[band]) {
      const float level = std::clamp((loudness - quiet) / (loud - quiet), 0.0F, 1.0F);
      levels.bands[band].push_back(static_cast<std::uint8_t>(std::lround(UINT8_MAX * level)));
    }
  }
  return levels;
}

}  // namespace brazier
