#include "core/time/timeline.h"

#include "core/engines/clip_keys.h"

namespace brazier {
namespace {

double within_lap(double frame, const Clock& clip) {
  return frame - clip.frames * std::floor((frame + frame_slack) / clip.frames);
}

}  // namespace

Timeline::Timeline(const Recipe& recipe, const Stage& stage, Plane<float> own_fuel)
    : stage_{stage},
      clip_{clock_of(recipe)},
      has_end_{ClipKeys{recipe}.end.has_value()},
      wind_{recipe, "wind", ClipKeys{recipe}.wind, stage},
      swirl_{recipe, "swirl", ClipKeys{recipe}.swirl, stage},
      strength_{recipe, "strength", ClipKeys{recipe}.strength, stage},
      fuel_{recipe, stage, std::move(own_fuel)},
      burn_{recipe, stage} {}

Timeline::Cue Timeline::cue(double clip_frame) const {
  // A layer that has only a part of a loop plays it again in each lap, as its file would.
  const bool has_part = has_end_ || (stage_.start > 0 && (burn_.dies() || !burn_.ignites()));
  if (clip_.loop && has_part) clip_frame = within_lap(clip_frame, clip_);
  const bool is_over = has_end_ && clip_frame + frame_slack >= stage_.clock.frames;
  return {std::max(0.0, (is_over ? stage_.clock.frames : clip_frame) - stage_.start),
          clip_frame + frame_slack >= stage_.start && !is_over};
}

Timeline::Cue Timeline::cue_in_any_lap(double clip_frame) const {
  if (!clip_.loop) return cue(std::max(0.0, clip_frame));
  const bool leads_in = burn_.ignites() && !burn_.dies();
  return cue(within_lap(clip_frame, clip_) + (leads_in ? 2.0 * clip_.frames : 0));
}

std::uint64_t Timeline::revision() const {
  std::uint64_t changes = revision_;
  for (const Timeline* solid : solids_) changes += solid->fuel_.revision();
  return changes;
}

void Timeline::set_fuel(const Fuel& fuel) {
  fuel_.set(fuel);
  burn_.fit_to(fuel_, fuel);
  ++revision_;
}

void Timeline::set_strength(double strength) {
  if (static_cast<float>(strength) == live_strength_) return;
  live_strength_ = static_cast<float>(strength);
  ++revision_;
}

void Timeline::set_wind(double wind) {
  if (!wind_.moves() && wind == wind_.at(0)) return;
  wind_.hold_at(wind);
  ++revision_;
}

Controls Timeline::controls(const Moment& moment) const {
  return {moment.in_loop, wind_.at(moment.in_loop), swirl_.at(moment.in_loop),
          fuel_.travel(moment.in_loop, moment.step)};
}

Timeline::Feed Timeline::feed(const Moment& moment) const {
  const bool is_steady = !moment.burns || burn_.is_steady(moment.seconds);
  return {fuel_.state(moment.in_loop, moment.step), strength(moment.in_loop), is_steady ? -1 : moment.seconds};
}

double Timeline::feeding_work(bool has_trails) const {
  constexpr double per_cell = 15;
  const auto moves = [](const Timeline* layer) { return layer->fuel_.travels() || layer->fuel_.has_footage(); };
  const bool changes =
      has_trails || moves(this) || strength_.moves() || std::any_of(solids_.begin(), solids_.end(), moves);
  return changes ? per_cell * static_cast<double>(area(fuel_.grid())) : 0;
}

const Plane<float>& Timeline::burning(const Moment& moment, const Feed& feed) {
  const Plane<float>& whole = fuel_.swept(moment.in_loop, moment.step);
  const bool is_steady = feed.burn_seconds < 0;
  if (is_steady && feed.strength == 1) return whole;
  scaled_fuel_ = whole;
  const BurnEnvelope::Phase phase = burn_.phase(feed.burn_seconds);
  for_each_place(
      whole.size(), feed.fuel.pose, arrivals_, [&](int x, int y) { return whole[y][x] > 0; },
      [&](int x, int y, Pair place, const Arrivals& arrivals) {
        scaled_fuel_[y][x] *= feed.strength * (is_steady ? 1 : burn_.lit(phase, place, arrivals));
      });
  return scaled_fuel_;
}

const Plane<float>& Timeline::standing(double in_loop, const Feed& feed) {
  const Plane<float>& whole = fuel_.swept(in_loop, 0);
  if (feed.burn_seconds < 0) return whole;
  scaled_fuel_ = whole;
  const BurnEnvelope::Phase phase = burn_.phase(feed.burn_seconds);
  for_each_place(
      whole.size(), feed.fuel.pose, arrivals_, [&](int x, int y) { return whole[y][x] > 0; },
      [&](int x, int y, Pair /*place*/, const Arrivals& arrivals) {
        scaled_fuel_[y][x] *= burn_.charring(phase, arrivals, 1 / static_cast<float>(whole.height())).cover;
      });
  return scaled_fuel_;
}

void Timeline::find_arrivals(Size grid, KeptArrivals& kept) const {
  kept.cells.resize(grid.width, grid.height);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) kept.cells[y][x] = burn_.arrivals(centre_of(x, y, grid));
  }
  kept.revision = revision_;
}

Launch Timeline::launch(Hash random, Birth birth) {
  Launch launch{
      .start = {}, .wind = wind_.at(birth.in_loop), .strength = strength(birth.in_loop), .seconds = birth.in_loop};
  // Behind a front only a thin edge may be alight, so a particle looks for it.
  constexpr int attempts = 24;
  const auto is_alight = [&](Pair place) {
    return !burn_.has_fronts() || !birth.burns || burn_.lit(birth.seconds, place) > 0.6F;
  };
  std::optional<Pair> place = birth.burns ? burn_.pick_at_head(birth.seconds, random) : std::nullopt;
  const bool is_at_head = place.has_value();
  if (!is_at_head) place = fuel_.pick(birth.in_loop, random);
  for (int attempt = 1; place && attempt < attempts && !is_alight(*place); ++attempt)
    place = fuel_.pick(birth.in_loop, hash(random, 'P', attempt));
  if (!place || !is_alight(*place)) return launch;
  constexpr double glance = 0.01;
  const FuelSource::State fuel = fuel_.state(birth.in_loop, glance);
  const Pair start = fuel_.to_canvas(fuel.pose, *place);
  const Pair before = fuel_.to_canvas(fuel.swept_from, *place);
  const Pair centre = fuel_.centre(fuel.pose);
  launch.start = start;
  launch.on_fuel = *place;
  launch.from_centre = {start[0] * stage_.aspect - centre[0], start[1] - centre[1]};
  if (is_at_head) {
    // Outward is then from the head itself.
    const double turns = uniform(hash(random, 'H'));
    launch.from_centre = {1e-3 * sine_of_turns(turns), 1e-3 * cosine_of_turns(turns)};
  }
  launch.velocity = {(start[0] - before[0]) * stage_.aspect / glance, (start[1] - before[1]) / glance};
  return launch;
}

}  // namespace brazier
