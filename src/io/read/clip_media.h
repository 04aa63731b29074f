#pragma once

// A recipe's backdrop and sound, which are looked through once, and which its clip then follows.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/read/backdrop.h"
#include "io/read/soundtrack.h"

namespace brazier {

struct ClipMedia {
  std::string identity;  ///< see identity_of_media()
  std::optional<BackdropSurvey> backdrop{};
  std::optional<Soundtrack> sound{};
  std::optional<double> sound_seconds{};  ///< of a sound that is not the backdrop's
  std::shared_ptr<const SoundLevels> levels{};
  std::vector<std::string> warnings{};
};

/// Equal for recipes that need the same of the same files. Empty for one that names neither.
std::string identity_of_media(const Recipe& recipe);

/// Throws Error for a file that is of no use. What a recipe has been given by following() is not read again.
std::shared_ptr<const ClipMedia> clip_media_of(const Recipe& recipe, const FileSource& files, const Media& host,
                                               const std::function<void()>& check_cancel = {});

/// The recipe with the size, rate and duration that they ask for, as by shaped_to(). It keeps them, for its keys to
/// follow and its writers to use. Throws Error if the clip would be too long.
Recipe following(const Recipe& recipe, const std::shared_ptr<const ClipMedia>& media);

/// Of a recipe that came from following(). Null if it has none.
const Soundtrack* soundtrack_of(const Recipe& recipe);

/// What a recipe that came from following() leaves out of them, because of what its text sets.
std::vector<std::string> warnings_of_media(const Recipe& recipe);

}  // namespace brazier
