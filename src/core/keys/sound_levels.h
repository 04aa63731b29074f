#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/grid/stage.h"

namespace brazier {

/// The parts of a sound that a key can follow.
constexpr std::array<std::string_view, 4> sound_bands{"all", "bass", "middle", "treble"};

/// How loud a piece is as it goes, from 0 where it is quiet to 255 where it is loudest.
struct SoundLevels {
  static constexpr int per_second = 200;

  std::array<std::vector<std::uint8_t>, sound_bands.size()> bands;
  double lap = 0;  ///< the seconds after which it starts again, or 0 for silence after its end
};

/// From 0 to 1 for each frame: the loudest moment while that frame is shown. With no sound
/// there is a steady beat in its place, which never falls to 0.
std::vector<double> levels_by_frame(const SoundLevels* sound, std::string_view band, const Clock& clock);

}  // namespace brazier
