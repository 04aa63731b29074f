#include "io/read/footage_time.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/engines/clip_keys.h"
#include "core/keys/entries.h"
#include "core/keys/frame_rate.h"

namespace brazier {
namespace {

/// A clip grows to fit its fuel up to this. Beyond it, the wait and the file are the user's to ask for.
constexpr double longest_fitted_clip = 60;
/// Of a picture whose length is known only at its end, this much is read anyway, so that it can be told.
constexpr double always_read = 10;

constexpr double most_fps = 240;

/// Whether the user has typed or saved one. A preset's counts only if it times an action.
bool has_duration(const Recipe& recipe) {
  const Entries& entries = Entries::of(recipe);
  if (entries.find("duration") == nullptr) return false;
  const auto is_keyed = [](const auto& entry) { return entry.first.find(animate_table) != std::string::npos; };
  return entries.is_given("duration") || !ClipKeys{recipe}.loop ||
         std::any_of(entries.by_key.begin(), entries.by_key.end(), is_keyed);
}

double period_of(const Recipe& recipe) { return recipe.frame_count() / recipe.frame_rate().per_second(); }

double nearest_laps(double length, double period) { return std::max(1.0, std::round(period / length)); }

bool divides(double length, double period, double fps) {
  return std::abs(nearest_laps(length, period) * length - period) * fps <= 0.501;
}

/// The first multiple of `length`, from about `period` on, that is whole frames; if none is near, the nearest to it.
double duration_for(double length, double period, double fps) {
  const double nearest = nearest_laps(length, period);
  constexpr int most_tries = 6;
  for (int more = 0; more < most_tries && (more == 0 || more * length <= period); ++more) {
    const double frames = (nearest + more) * length * fps;
    if (std::abs(frames - std::round(frames)) < 0.01) return (nearest + more) * length;
  }
  return nearest * length;
}

}  // namespace

double most_seconds_shown(const Recipe& recipe) {
  return (has_duration(recipe) ? period_of(recipe) : longest_fitted_clip) + 1 / recipe.frame_rate().per_second();
}

double seconds_to_read(const Recipe& recipe, std::optional<double> stated) {
  if (!stated) return std::max(most_seconds_shown(recipe), always_read);
  if (*stated <= most_seconds_shown(recipe)) return most_seconds_shown(recipe);
  return period_of(recipe) + 1 / recipe.frame_rate().per_second();
}

void even_out(std::vector<double>& ends, double tick) {
  const auto even = [&, length = ends.back()](std::size_t i) {
    return length * static_cast<double>(i + 1) / static_cast<double>(ends.size());
  };
  for (std::size_t i = 0; i < ends.size(); ++i) {
    if (std::abs(ends[i] - even(i)) >= tick) return;
  }
  for (std::size_t i = 0; i < ends.size(); ++i) ends[i] = even(i);
}

std::optional<FrameRate> steady_rate(std::span<const double> ends, double tick, std::optional<FrameRate> nominal) {
  const auto count = static_cast<double>(ends.size());
  const double mean = count / ends.back();
  std::vector<double> shown(ends.size());
  std::adjacent_difference(ends.begin(), ends.end(), shown.begin());
  const auto [shortest, longest] = std::minmax_element(shown.begin(), shown.end());
  const bool is_even = *longest - *shortest <= 2 * tick + 1e-6;
  // A phone drops frames in the dark, and a screen recorder while nothing moves. The usual frame is what counts.
  std::nth_element(shown.begin(), shown.begin() + std::ssize(shown) / 2, shown.end());
  const double rate = std::min(is_even ? mean : 1 / shown[shown.size() / 2], most_fps);
  if (!(rate >= 1)) return std::nullopt;

  const auto is_near = [&](double fps) {
    return is_even ? std::abs(count / fps - ends.back()) <= tick : std::abs(fps / rate - 1) < 0.05;
  };
  if (nominal && is_near(nominal->per_second())) return nominal;
  const double whole = std::round(rate);
  if (!is_even || is_near(whole)) return FrameRate{static_cast<int>(whole), 1};
  return parse_frame_rate(is_near(whole / 1.001) ? whole / 1.001 : rate);
}

Recipe with_duration_for(const Recipe& recipe, std::span<const Lap> laps) {
  std::vector<double> lengths;
  for (const Lap& lap : laps) {
    if (!lap.goes_on && lap.ends.back() <= most_seconds_shown(recipe)) lengths.push_back(lap.ends.back());
  }
  if (lengths.empty() || has_duration(recipe)) return recipe;
  const double fps = recipe.frame_rate().per_second();
  const auto in_frames = [&](double seconds) { return std::max(1.0, std::round(seconds * fps)) / fps; };
  const auto suits_all = [&](double seconds) {
    return std::all_of(lengths.begin(), lengths.end(),
                       [&](double lap) { return divides(lap, in_frames(seconds), fps); });
  };
  const double longest = *std::max_element(lengths.begin(), lengths.end());
  const double first = duration_for(longest, period_of(recipe), fps);
  // Several pictures come round together later, if at all.
  double duration = first;
  while (duration <= 4 * first && !suits_all(duration)) duration += longest;
  if (duration > std::min(4 * first, longest_fitted_clip)) duration = first;
  if (std::lround(duration * fps) == recipe.frame_count()) return recipe;
  Recipe fitted = recipe;
  fitted.set("duration", fmt::format("{:.6f}", in_frames(duration)));
  return fitted;
}

std::vector<double> ends_in_clip(const Lap& lap, const Recipe& recipe, std::vector<std::string>& warnings) {
  const double fps = recipe.frame_rate().per_second();
  const double period = period_of(recipe);
  const bool loops = ClipKeys{recipe}.loop;
  std::vector<double> ends = lap.ends;
  if (lap.goes_on && (loops || !has_duration(recipe))) {
    warnings.push_back(fmt::format(
        "{} lasts {}, and only its first {:g} s are shown; {}", lap.name,
        lap.seconds ? fmt::format("{:g} s", *lap.seconds) : "longer than the clip", period,
        lap.seconds ? fmt::format("duration = {:g} would fit", *lap.seconds) : "a longer duration shows more"));
  }
  if (lap.goes_on || !loops) return ends;
  const double length = ends.back();
  if (divides(length, period, fps)) {
    for (double& end : ends) end *= period / (nearest_laps(length, period) * length);
    return ends;
  }
  warnings.push_back(
      fmt::format("{} lasts {:g} s, which does not divide the loop of {:g} s, so it jumps where the loop "
                  "starts again; duration = {:g} would fit",
                  lap.name, length, period, duration_for(length, period, fps)));
  return ends;
}

}  // namespace brazier
