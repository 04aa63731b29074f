#pragma once

#include <optional>
#include <string>
#include <vector>

#include "brazier/fuel.h"
#include "brazier/recipe.h"
#include "io/read/loading.h"
#include "io/read/media.h"

namespace brazier {

/// What `backdrop` names, as it was found when it was looked through.
struct BackdropSurvey {
  std::string name;
  Size size;                         ///< or as much of it as a canvas can have
  std::optional<FrameRate> rate{};   ///< none for a still, or numbered files
  std::vector<double> ends{};        ///< of its frames
  bool has_own_time = true;          ///< they are seconds, and not frames of the clip
  std::optional<MediaFile> video{};  ///< none for a picture, which may move all the same
  bool has_sound = false;
  bool is_untagged_hd = false;  ///< see VideoSurvey

  /// How long it lasts, in whole frames at that rate. None for a still.
  [[nodiscard]] std::optional<double> seconds_at(FrameRate rate) const;
};

/// Throws Error if it is of no use, or damaged. `judge` may throw for a video before it is gone through.
BackdropSurvey survey_backdrop(const std::string& name, Loading& loading, const std::function<void(VideoClaim)>& judge);

/// Its frames in the recipe's clip, scaled to cover the canvas. Each is decoded as it is asked for, and after the last
/// they start again.
Backdrop play_backdrop(const BackdropSurvey& survey, const Recipe& recipe, Loading& loading);

}  // namespace brazier
