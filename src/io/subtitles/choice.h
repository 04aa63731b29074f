#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "brazier/subtitles.h"
#include "io/subtitles/typesetter.h"

namespace brazier {

/// The lines that the options ask for, in order: at least one. Throws Error, with the names that there are, for a name
/// that no line has.
std::vector<const Cue*> choose_cues(std::span<const Cue> cues, const SubtitleOptions& options, std::string_view file);

}  // namespace brazier
