#include "core/scene/motion.h"

#include <cmath>

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

Size grid_for_motion(Size canvas) {
  const double cell = std::max({1.0, canvas.height / 128.0, canvas.width / 1024.0});
  return {static_cast<int>(std::ceil(canvas.width / cell)), static_cast<int>(std::ceil(canvas.height / cell))};
}

/// At the centre of a cell of another grid over the same canvas.
float sample_between(const Plane<float>& plane, int x, int y, Size grid) {
  const auto place = [](int cell, int cells, int own) {
    return std::clamp((cell + 0.5) * own / cells - 0.5, 0.0, own - 1.0);
  };
  const double across = place(x, grid.width, plane.width());
  const double down = place(y, grid.height, plane.height());
  const auto left = static_cast<int>(across);
  const auto top = static_cast<int>(down);
  const auto in_row = [&](int row) {
    return mix(plane[row][left], plane[row][std::min(left + 1, plane.width() - 1)], static_cast<float>(across - left));
  };
  return mix(in_row(top), in_row(std::min(top + 1, plane.height() - 1)), static_cast<float>(down - top));
}

void fill_from(Plane<float>& plane, Size from, const auto& value_at) {
  for (int y = 0; y < plane.height(); ++y) {
    for (int x = 0; x < plane.width(); ++x)
      plane[y][x] =
          value_at((2 * x + 1) * from.width / (2 * plane.width()), (2 * y + 1) * from.height / (2 * plane.height()));
  }
}

}  // namespace

Motion::Motion(const Picture& picture)
    : picture_{&picture},
      grid_{grid_for_motion(picture.size)},
      presence_{grid_},
      weights_{grid_},
      joined_{Plane<float>{grid_}, Plane<float>{grid_}},
      blur_{grid_, 0.03 * grid_.height + 1, picture.tile},
      rows_{picture.size.width, 2} {}

void Motion::lay(const Velocity& velocity, float opacity) {
  blur_.apply(presence_, presence_);
  const bool moves = velocity.x.width() > 0;
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) {
      // Where nothing is seen, all that moves counts alike.
      const float share = opacity * std::clamp(2.5F * presence_[y][x], moves ? 1e-4F : 0, 1.0F);
      weights_[y][x] = mix(weights_[y][x], 1.0F, share);
      joined_.x[y][x] = mix(joined_.x[y][x], moves ? sample_between(velocity.x, x, y, grid_) : 0, share);
      joined_.y[y][x] = mix(joined_.y[y][x], moves ? sample_between(velocity.y, x, y, grid_) : 0, share);
    }
  }
}

void Motion::join(const Frame& frame) {
  for (Plane<float>* plane : {&weights_, &joined_.x, &joined_.y}) plane->fill(0);
  for (std::size_t i = 0; i < frame.layers.size(); ++i) {
    const LayerFrame& layer = frame.layers[i];
    const HeatMap& field = layer.field;
    const bool has_smoke = field.smoke_alpha.width() > 0;
    fill_from(presence_, field.size(),
              [&](int x, int y) { return std::max(field.at(x, y), has_smoke ? field.smoke_alpha[y][x] : 0); });
    lay(layer.velocity, picture_->opacity_of(frame, i));
    if (!layer.fuel) continue;
    const Fuel& drawn = layer.fuel->picture;
    fill_from(presence_, picture_->size, [&](int x, int y) {
      return static_cast<float>(drawn.mask[area({drawn.width, y}) + x]) / 255;
    });
    lay(layer.fuel_velocity, picture_->opacity_of(frame, i) * layer.fuel_opacity);
  }
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) {
      joined_.x[y][x] /= weights_[y][x] + 1e-12F;
      joined_.y[y][x] /= weights_[y][x] + 1e-12F;
    }
  }
}

void Motion::paint(const Frame& frame, std::span<float> rgba) {
  const LayerFrame& first = frame.layers.front();
  const bool is_alone = frame.layers.size() == 1 && !first.fuel && first.velocity.x.width() > 0;
  if (!is_alone) join(frame);
  const Velocity& velocity = is_alone ? first.velocity : joined_;
  const auto [width, height] = picture_->size;
  if (enlarged_from_ != velocity.x.size()) enlargers_.fill({velocity.x.size(), picture_->size, picture_->tile});
  enlarged_from_ = velocity.x.size();
  for (Enlarger& enlarger : enlargers_) enlarger.restart();

  const auto pixels_a_frame = static_cast<float>(height * picture_->clock.seconds(1));
  float* pixel = rgba.data();
  for (int y = 0; y < height; ++y) {
    for (int axis = 0; axis < 2; ++axis) {
      const Plane<float>& plane = axis == 0 ? velocity.x : velocity.y;
      enlargers_[axis].row(
          y, [&](int source, float* out) { std::copy_n(plane[source], plane.width(), out); }, rows_[axis]);
    }
    for (int x = 0; x < width; ++x, pixel += 4) {
      pixel[0] = rows_[0][x] * pixels_a_frame;
      pixel[1] = 0 - rows_[1][x] * pixels_a_frame;
      pixel[2] = 0;
      pixel[3] = 1;
    }
  }
}

}  // namespace brazier
