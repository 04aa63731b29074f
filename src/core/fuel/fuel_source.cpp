#include "core/fuel/fuel_source.h"

#include "core/fuel/fuel_mask.h"
#include "core/fuel/fuel_places.h"
#include "core/fuel/line_breaks.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

/// A sweep lays a pose for each cell that the fuel moves, within these bounds on the work.
constexpr double most_poses = 64;
constexpr double most_canvases = 3;

}  // namespace

FuelSource::FuelSource(const Recipe& recipe, const Stage& stage, Plane<float> own)
    : stage_{stage},
      keys_{recipe},
      is_drawn_{keys_.draw != FuelDrawing::none},
      position_{recipe, "fuel.position", keys_.position.value_or(Pair{}), stage},
      angle_{recipe, "fuel.angle", keys_.angle, stage},
      scale_{recipe, "fuel.scale", keys_.scale, stage},
      is_position_keyed_{Entries::of(recipe).keyframes("fuel.position") != nullptr},
      own_{std::move(own)},
      shape_{place_shape(keys_, stage)} {}

void FuelSource::set(const Fuel& fuel) {
  check_fuel(fuel);
  kind_ = !fuel.mask.empty() ? Kind::picture : keys_.shape == Shape::automatic ? Kind::own : Kind::shape;
  footage_ = kind_ == Kind::picture ? fuel.footage : Footage{};
  // A shape or a picture is laid out in its place, but an engine knows only one place for its own fuel.
  is_posed_ =
      travels() || is_position_keyed_ || keys_.angle != 0 || keys_.scale != 1 || (kind_ == Kind::own && keys_.position);
  ++revision_;
  posed_picture_.mask.clear();
  for (Still& kept : stills_) kept.index = -1;

  Still& first = stills_[0];
  first.index = 0;
  first.plane = own_;
  if (kind_ == Kind::shape) first.plane = shape_plane(shape_, stage_, own_.size());
  if (kind_ == Kind::picture) sample_fuel(fuel, first.plane);
  if (kind_ == Kind::picture && is_drawn_) copy_picture(fuel, first.picture);
  first.bounds = fuel_bounds(first.plane);

  extent_ = kind_ == Kind::shape ? extent_of(shape_, stage_) : extent_of(first.bounds, own_.size(), stage_);
  const bool is_placed = kind_ == Kind::picture && keys_.position && !(keys_.text.empty() && keys_.image.empty());
  centre_ = is_placed ? Pair{(*keys_.position)[0] * stage_.aspect, (*keys_.position)[1]} : extent_.centre();
}

Pose FuelSource::pose_at(double seconds) const {
  if (!is_posed_) return {};
  const Pair position = position_.pair_at(seconds);
  const bool is_moved = is_position_keyed_ || (kind_ == Kind::own && keys_.position);
  const Pair centre = is_moved ? Pair{position[0] * stage_.aspect, position[1]} : centre_;
  const double turns = angle_.at(seconds) / 360;
  return {{centre_[0] + keys_.pivot[0], centre_[1] + keys_.pivot[1]},
          {centre[0] + keys_.pivot[0], centre[1] + keys_.pivot[1]},
          cosine_of_turns(turns),
          sine_of_turns(turns),
          scale_.at(seconds)};
}

int FuelSource::picture_at(double seconds) const {
  const std::vector<double>& ends = footage_.ends;
  if (ends.empty()) return 0;
  // Files count in milliseconds, so a picture that is due a shade after a frame is meant for that frame.
  constexpr double slack = 1e-3;
  seconds += slack;
  if (stage_.clock.loop) seconds = std::fmod(seconds + stage_.clock.period(), stage_.clock.period());
  seconds = std::fmod(std::max(seconds, 0.0), ends.back());
  return static_cast<int>(std::upper_bound(ends.begin(), ends.end() - 1, seconds) - ends.begin());
}

FuelSource::Still& FuelSource::still(int index) {
  Still& kept = stills_[index % stills_.size()];
  if (kept.index == index) return kept;
  kept.index = -1;
  footage_.read(index, kept.picture);
  check_fuel(kept.picture);
  kept.plane.resize(own_.width(), own_.height());
  kept.picture.mask.empty() ? kept.plane.fill(0) : sample_fuel(kept.picture, kept.plane);
  kept.bounds = fuel_bounds(kept.plane);
  kept.index = index;
  return kept;
}

FuelSource::State FuelSource::state(double seconds, double step) const {
  const Pose pose = pose_at(seconds);
  const bool sweeps = travels() && step > 0 && !position_.jumps(seconds - step, seconds) &&
                      !angle_.jumps(seconds - step, seconds) && !scale_.jumps(seconds - step, seconds);
  return {revision_, picture_at(seconds), pose, sweeps ? pose_at(seconds - step) : pose};
}

double FuelSource::travel(double seconds, double step) const {
  if (!travels()) return 0;
  const State now = state(seconds, step);
  double most = 0;
  for (int i = 0; i < 4; ++i) {
    const Pair corner = extent_.corner(i);
    most = std::max(most, distance_between(now.pose.to_canvas(corner), now.swept_from.to_canvas(corner)));
  }
  return most;
}

void FuelSource::lay(const Still& rest, const Pose& pose) {
  if (kind_ == Kind::shape) return lay_posed(shape_, pose, stage_, posed_);
  lay_posed(rest.plane, extent_of(rest.bounds, own_.size(), stage_), pose, stage_, posed_);
}

const Plane<float>& FuelSource::swept(double seconds, double step) {
  const State now = state(seconds, step);
  const Still& rest = still(now.picture);
  if (!is_posed_) return rest.plane;
  if (now == posed_state_) return posed_;
  posed_.resize(own_.width(), own_.height());
  posed_.fill(0);
  const double share_of_canvas = (extent_.high[0] - extent_.low[0]) * (extent_.high[1] - extent_.low[1]) *
                                 now.pose.scale * now.pose.scale / stage_.aspect;
  const double affordable = std::clamp(most_canvases / (share_of_canvas + 1e-9), 1.0, most_poses);
  const int poses = static_cast<int>(std::min(1 + travel(seconds, step) * own_.height(), affordable));
  for (int i = 0; i < poses; ++i) lay(rest, pose_at(seconds - step * i / poses));
  posed_bounds_ = travels() ? Box{} : fuel_bounds(posed_);
  posed_state_ = now;
  return posed_;
}

const Fuel& FuelSource::picture(double seconds, bool blocky) {
  const Still& rest = still(picture_at(seconds));
  if (!is_posed_ && kind_ == Kind::picture) return rest.picture;
  if (!is_posed_ && kind_ == Kind::shape) {
    if (posed_picture_.mask.empty()) posed_picture_ = shape_mask(shape_, stage_, stage_.canvas);
    return posed_picture_;
  }
  posed_picture_.width = stage_.canvas.width;
  posed_picture_.height = stage_.canvas.height;
  posed_picture_.mask.assign(area(stage_.canvas), 0);
  posed_picture_.colors.assign(kind_ == Kind::picture && !rest.picture.colors.empty() ? 3 * area(stage_.canvas) : 0, 0);
  if (kind_ == Kind::shape) lay_posed(shape_, pose_at(seconds), stage_, posed_picture_);
  if (kind_ == Kind::picture)
    lay_posed(rest.picture, extent_of(rest.bounds, own_.size(), stage_), pose_at(seconds), stage_, blocky,
              posed_picture_);
  return posed_picture_;
}

const Plane<float>& FuelSource::at_rest() { return travels() ? still(0).plane : swept(0, 0); }

Route FuelSource::route(const Fuel& fuel, std::optional<Pair> origin) const {
  const Size grid = Route::grid_for(stage_.canvas);
  Plane<float> plane = kind_ == Kind::own     ? own_
                       : kind_ == Kind::shape ? shape_plane(shape_, stage_, grid)
                                              : Plane<float>{grid};
  if (kind_ == Kind::picture) sample_fuel(fuel, plane);
  return {plane,
          stage_.aspect,
          {origin, fuel.strokes, !keys_.text.empty(), runs_right_to_left(keys_.text), travels() ? Pose{} : pose_at(0)}};
}

Pair FuelSource::to_rest(const Pose& pose, Pair place) const {
  if (!travels()) return place;
  const Pair rest = pose.to_rest({place[0] * stage_.aspect, place[1]});
  return {rest[0] / stage_.aspect, rest[1]};
}

Pair FuelSource::to_canvas(const Pose& pose, Pair rest) const {
  if (!travels()) return rest;
  const Pair place = pose.to_canvas({rest[0] * stage_.aspect, rest[1]});
  return {place[0] / stage_.aspect, place[1]};
}

std::optional<Pair> FuelSource::pick(double seconds, Hash random) {
  if (is_posed_ && !travels()) {
    const Plane<float>& posed = swept(seconds, 0);
    return place_on_fuel(posed, posed_bounds_, random);
  }
  const Still& rest = still(picture_at(seconds));
  return place_on_fuel(rest.plane, rest.bounds, random);
}

}  // namespace brazier
