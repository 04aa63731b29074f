#pragma once

// How a picture that moves and the clip that shows it are made to suit each other.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "brazier/recipe.h"

namespace brazier {

/// One pass through a picture's frames.
struct Lap {
  std::string name;
  std::vector<double> ends;       ///< of the frames that were read
  bool goes_on = false;           ///< there are more frames, which the clip does not show
  std::optional<double> seconds;  ///< of them all, if that is known
};

/// How far a picture must be read for a recipe's clip, given the length that its file states.
double seconds_to_read(const Recipe& recipe, std::optional<double> stated);
/// The most that it can be, whatever is stated.
double most_seconds_shown(const Recipe& recipe);

/// A GIF at 30 frames a second has delays of 3, 4 and 3 hundredths. Played so, it would stutter against the clip.
/// `tick` is the unit that the times were rounded to.
void even_out(std::vector<double>& ends, double tick);

/// The rate at which frames that end at these times are best shown: the nominal one, if it is true. None below 1.
std::optional<FrameRate> steady_rate(std::span<const double> ends, double tick, std::optional<FrameRate> nominal);

/// Unless its duration was typed or saved, the recipe takes the nearest one that is whole laps of each. Keyframes keep
/// their times, since they may have been set on the clip as it is fitted.
Recipe with_duration_for(const Recipe& recipe, std::span<const Lap> laps);

/// The lap's ends in this clip. Files round their times, and a clip is whole frames, so within half a frame the lap is
/// made to divide a loop. It warns where that cannot be done.
std::vector<double> ends_in_clip(const Lap& lap, const Recipe& recipe, std::vector<std::string>& warnings);

}  // namespace brazier
