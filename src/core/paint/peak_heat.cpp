#include "core/paint/peak_heat.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/engines/engine_list.h"
#include "core/keys/layers.h"

namespace brazier {
namespace {

/// Less heat than this, above the palette's cold end, is not seen.
constexpr float faintest_heat = 0.02F;

bool has_any(const Plane<float>& plane) {
  for (int y = 0; y < plane.height(); ++y) {
    if (!columns_above_zero(plane[y], plane.width()).empty()) return true;
  }
  return false;
}

}  // namespace

PeakHeat::PeakHeat(Recipe recipe, const Look& look, bool shows_bands)
    : recipe_{std::move(recipe)},
      look_{&look},
      shows_bands_{shows_bands},
      enough_{shows_bands ? look.levels.back() : look.exposure_at(0).low + faintest_heat} {}

void PeakHeat::add(const LayerFrame& frame) {
  if (!look_->has_flames) return;
  const HeatMap& field = frame.field;
  was_shown_ = was_shown_ || frame.is_shown;
  had_smoke_ = had_smoke_ || has_any(field.smoke_alpha);
  // Nearly every fire gets there in its first frame, and is never looked at again.
  for (int y = 0; y < field.size().height && peak_ < enough_; ++y) {
    for (int x = 0; x < field.size().width; ++x) peak_ = std::max(peak_, field.at(x, y));
  }
}

std::string PeakHeat::warning(bool saw_whole_clip) const {
  if (!was_shown_ || peak_ >= enough_) return {};
  const std::string& layer = Entries::of(recipe_).layer;
  if (peak_ < faintest_heat) {
    if (had_smoke_ || !saw_whole_clip) return {};
    return in_layer(recipe_,
                    fmt::format("nothing burns: no frame has any heat; try {}", engine_of(recipe_).cure_for_no_heat));
  }
  const double peak = std::ceil(100 * peak_) / 100;
  if (!shows_bands_) {
    if (!saw_whole_clip || look_->range.moves()) return {};
    return fmt::format("{}: the heat never passes {:.2f}, so no flame shows; lower the range",
                       layer_path(layer, "paint.range"), peak);
  }
  const std::vector<float>& levels = look_->levels;
  const auto first = std::upper_bound(levels.begin(), levels.end(), peak_);
  const bool is_one = first + 1 == levels.end();
  return fmt::format(
      "{}: the heat never passes {:.2f} in these frames, so the band{} at {} {} empty; lower the level{}",
      layer_path(layer, "paint.levels"), peak, is_one ? "" : "s", fmt::join(first, levels.end(), ", "),
      is_one ? "is" : "are", is_one ? "" : "s");
}

}  // namespace brazier
