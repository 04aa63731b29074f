#include "core/scene/keyframe_warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/engines/engine_list.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"
#include "core/time/burn_envelope.h"

namespace brazier {
namespace {

/// Whether a leap can be seen. A whole turn cannot, nor a whole lap of a tile.
bool shows(Track::Leap leap, std::string_view key, const Stage& stage) {
  if (key == "fuel.angle" || key.ends_with(".direction")) leap.by.fill(std::remainder(leap.by[0], 360));
  if (key == "fuel.position" && stage.tile) leap.by[0] = std::remainder(leap.by[0], 1);
  return std::max(std::abs(leap.by[0]), std::abs(leap.by[1])) > leap.unseen;
}

}  // namespace

std::vector<KeyframeWarning> keyframe_warnings(const Recipe& layer) {
  const Stage stage = stage_of(layer);
  const double period = stage.clock.period();
  const bool comes_round = !BurnEnvelope{layer, stage}.dies();
  std::vector<KeyframeWarning> warnings;
  for (const auto& [path, entry] : Entries::of(layer).by_key) {
    if (!path.starts_with(animate_table) || follows_sound(entry.value)) continue;
    const std::string key = path.substr(animate_table.size());
    const double last = entry.value.list().back().list()[0].number();
    const std::optional<Track::Leap> leap = Track{layer, key, 0.0, stage}.leap_home();
    if (is_past_loop(last, stage.clock)) {
      warnings.push_back({KeyframeWarning::Kind::past_end, key,
                          fmt::format("{} has a keyframe at {} seconds, which a loop of {:g} never reaches; lengthen "
                                      "the duration, or set loop = false",
                                      path, last, period)});
    } else if (comes_round && leap && shows(*leap, key, stage)) {
      warnings.push_back({KeyframeWarning::Kind::leap, key,
                          fmt::format("{} leaps back to its first value as the loop ends; to go there and back, move "
                                      "its last keyframe to {:g} seconds, or else set loop = false",
                                      path, period / 2)});
    }
  }
  return warnings;
}

}  // namespace brazier
