#include "io/subtitles/line_fire.h"

#include "core/engines/clip_keys.h"
#include "core/grid/portable_math.h"

namespace brazier {
namespace {

/// Each sign has flames of its own, and keeps them when other lines are edited.
Recipe seeded_for(const Sign& sign, Recipe recipe) {
  const Hash seed = hash(ClipKeys{recipe}.seed, static_cast<std::uint32_t>(sign.start));
  recipe.set("seed", std::to_string(static_cast<std::uint32_t>(seed)));
  return recipe;
}

AssScale scaled(const AssScale& scale, double factor) {
  return {{scale.drawing[0] * factor, scale.drawing[1] * factor}, scale.border * factor, scale.blur * factor};
}

}  // namespace

LineFire::LineFire(const Recipe& recipe, Typesetter& typesetter, const Sign& sign, const Window& window)
    : typesetter_{typesetter},
      window_{window},
      canvas_{seeded_for(sign, recipe), window.size, window.letter_height, window.moves_across()},
      fuel_{canvas_},
      simulation_{canvas_.recipe, fuel_.fuel()},
      picture_{canvas_.recipe},
      renderer_{picture_},
      pen_{canvas_.recipe, picture_, scaled(typesetter.scale(), canvas_.pixel)},
      wind_{recipe, "wind", ClipKeys{recipe}.wind, stage_of(recipe)},
      window_moves_{window.moves_across()} {
  const std::vector<Color> bare = bare_colors(typesetter, sign, AssClock{recipe});
  const Look& look = picture_.layers.back().look;
  if (const std::optional<float> heat = legible_heat(bare, look.levels, look.band_colors)) {
    rim_.emplace(*heat, canvas_.letter_height);
    rim_->fit_to(fuel_.letters());
  }
  simulation_.seek(0);
}

std::vector<std::string> LineFire::next(std::int64_t milliseconds) {
  lean_against_motion();
  const Window::Moment& moment = window_.moments[index_++];
  const Pair origin{moment.corner[0] - canvas_.inset[0], moment.corner[1] - canvas_.inset[1]};
  feed(moment, milliseconds, origin);
  simulation_.advance(picture_.clock.seconds(1));
  if (!fuel_.is_lit() && !has_flames_) return {};

  simulation_.capture(frame_);
  // Flames that are in the air would outlast a fade that only took their fuel away.
  for (LayerFrame& layer : frame_.layers) {
    if (const float presence = fuel_.presence(); presence < 1)
      layer.field.transform([&](float heat, int, int) { return heat * presence; });
    if (rim_) rim_->cool(layer.field);
  }
  renderer_.trace(frame_, shapes_);
  const Pair units = typesetter_.scale().drawing;
  std::vector<std::string> drawings;
  for (std::size_t band = 0; band < shapes_.bands.size(); ++band) {
    std::string drawing = pen_.draw(shapes_, band, {origin[0] * units[0], origin[1] * units[1]});
    if (!drawing.empty()) drawings.push_back(std::move(drawing));
  }
  has_flames_ = !drawings.empty();
  return drawings;
}

void LineFire::feed(const Window::Moment& moment, std::int64_t milliseconds, Pair origin) {
  // Through a pause between two lines, the fuel stays as it was.
  if (moment.cues.empty()) return;
  const LineFuel::Changes changes = fuel_.lay(typesetter_, moment.cues, milliseconds, origin);
  if (changes.fuel) simulation_.set_fuel(fuel_.fuel());
  if (changes.letters && rim_) rim_->fit_to(fuel_.letters());
}

/// The canvas travels with the sign, so the air that it passes through is a wind.
void LineFire::lean_against_motion() {
  constexpr double easing = 0.3;
  if (index_ == 0 || !window_moves_) return;
  const double speed =
      (window_.moments[index_].corner[0] - window_.moments[index_ - 1].corner[0]) / picture_.clock.seconds(1);
  trailing_ = mix(trailing_, std::clamp(-speed / canvas_.rise, -max_trailing_wind, max_trailing_wind), easing);
  simulation_.set_wind(
      std::clamp(wind_.at(picture_.clock.seconds(static_cast<double>(index_))) + trailing_, -max_wind, max_wind));
}

}  // namespace brazier
