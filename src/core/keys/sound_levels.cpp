#include "core/keys/sound_levels.h"

#include <algorithm>
#include <cmath>

namespace brazier {
namespace {

/// About two beats a second, and a whole number of them.
SoundLevels steady_beat(double seconds) {
  constexpr double rest = 0.3;
  constexpr double fall = 0.972;
  SoundLevels beat{{}, seconds / std::max(1.0, std::round(2 * seconds))};
  double rise = 1 - rest;
  for (int i = 0; i <= beat.lap * SoundLevels::per_second; ++i, rise *= fall)
    beat.bands[0].push_back(static_cast<std::uint8_t>(UINT8_MAX * (rest + rise)));
  return beat;
}

std::vector<double> loudest_by_frame(const std::vector<std::uint8_t>& levels, double lap, const Clock& clock) {
  const double frame_seconds = clock.seconds(1);
  const int looks = static_cast<int>(std::ceil(frame_seconds * SoundLevels::per_second));
  std::vector<double> loudest(clock.frames);
  for (int frame = 0; frame < clock.frames; ++frame) {
    for (int look = 0; look < looks; ++look) {
      double seconds = clock.seconds(frame + (look + 0.5) / looks);
      if (lap > 0) seconds = std::fmod(seconds, lap);
      const auto at = static_cast<std::size_t>(seconds * SoundLevels::per_second);
      if (at < levels.size()) loudest[frame] = std::max(loudest[frame], levels[at] / double{UINT8_MAX});
    }
  }
  return loudest;
}

}  // namespace

std::vector<double> levels_by_frame(const SoundLevels* sound, std::string_view band, const Clock& clock) {
  if (sound == nullptr) {
    const SoundLevels beat = steady_beat(clock.period());
    return loudest_by_frame(beat.bands[0], beat.lap, clock);
  }
  const std::size_t index = std::find(sound_bands.begin(), sound_bands.end(), band) - sound_bands.begin();
  return loudest_by_frame(sound->bands.at(index), sound->lap, clock);
}

}  // namespace brazier
