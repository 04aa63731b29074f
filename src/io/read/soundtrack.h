#pragma once

#include <memory>
#include <string>

#include "core/keys/sound_levels.h"
#include "io/read/loading.h"
#include "io/read/media.h"

namespace brazier {

constexpr double max_sound_seconds = 2 * 3600;

/// The sound that goes with a clip, from its first frame.
struct Soundtrack {
  MediaFile file;
  SoundStream::Facts facts;
  double lap = 0;  ///< as in SoundLevels
};

/// What was heard in the whole of a sound.
struct Hearing {
  double seconds = 0;
  std::shared_ptr<SoundLevels> levels;  ///< null if it is silent
};

/// The file that `sound` names. Throws Error unless it is of a kind that can hold one.
MediaFile sound_file(const std::string& name, Loading& loading);

/// Throws Error if it is damaged or too long.
Hearing listen_to(SoundStream& sound, const std::string& name, Loading& loading);

}  // namespace brazier
