#include "core/scene/motion.h"

#include <cmath>
#include <utility>

#include "core/grid/portable_math.h"
#include "core/grid/sampling.h"

namespace brazier {

Motion::Motion(const Picture& picture)
    : picture_{&picture},
      grid_{grid_within(picture.size, 192, 1024)},
      presence_{grid_},
      near_{grid_, 0.05 * grid_.height + 2, picture.tile},
      far_{grid_, 0.25 * grid_.height + 2, picture.tile},
      rows_{picture.size.width, 2} {
  sums_.fill(presence_);
  enlargers_.fill({grid_, picture.size, picture.tile});
}

void Motion::lay(const Velocity& velocity, float opacity) {
  const bool moves = velocity.x.width() > 0;
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) {
      const float share = opacity * std::min(3 * presence_[y][x], 1.0F);
      if (share <= 0) continue;
      sums_[across][y][x] = mix(sums_[across][y][x], moves ? value_at_cell(velocity.x, x, y, grid_) : 0, share);
      sums_[down][y][x] = mix(sums_[down][y][x], moves ? value_at_cell(velocity.y, x, y, grid_) : 0, share);
      sums_[weight][y][x] = mix(sums_[weight][y][x], 1.0F, share);
    }
  }
}

void Motion::lay_layers(const Frame& frame) {
  for (Plane<float>& sum : sums_) sum.fill(0);
  for (std::size_t i = 0; i < frame.layers.size(); ++i) {
    const LayerFrame& layer = frame.layers[i];
    const HeatMap& field = layer.field;
    const bool has_smoke = field.smoke_alpha.width() > 0;
    for_each_over(presence_, field.size(), [&](float& cell, int x, int y) {
      cell = std::max(field.at(x, y), has_smoke ? field.smoke_alpha[y][x] : 0);
    });
    lay(layer.velocity, picture_->opacity_of(frame, i));
    if (!layer.fuel) continue;
    const Fuel& drawn = layer.fuel->picture;
    for_each_over(presence_, picture_->size, [&](float& cell, int x, int y) {
      cell = static_cast<float>(drawn.mask[area({drawn.width, y}) + x]) / 255;
    });
    lay(layer.fuel_velocity, picture_->opacity_of(frame, i) * layer.fuel_opacity);
  }
}

/// Blurred sums count for little, and so only where nothing is seen. Far from everything, all is at rest.
void Motion::spread() {
  for (Plane<float>& sum : sums_) {
    for (const auto& [blur, share] : {std::pair{&near_, 0.1F}, std::pair{&far_, 0.005F}}) {
      blur->apply(sum, presence_);
      for (int y = 0; y < grid_.height; ++y) {
        kernels::weighted_sum(std::array<const float*, 2>{sum[y], presence_[y]}, std::array{1.0F, share}, 0, sum[y],
                              {0, grid_.width});
      }
    }
  }
  for (int y = 0; y < grid_.height; ++y) {
    for (int x = 0; x < grid_.width; ++x) {
      const float scale = 1 / (sums_[weight][y][x] + 1e-6F);
      sums_[across][y][x] *= scale;
      sums_[down][y][x] *= scale;
    }
  }
}

void Motion::paint(const Frame& frame, std::span<float> rgba) {
  lay_layers(frame);
  spread();
  const auto [width, height] = picture_->size;
  for (Enlarger& enlarger : enlargers_) enlarger.restart();

  const auto pixels_a_frame = static_cast<float>(height * picture_->clock.seconds(1));
  float* pixel = rgba.data();
  for (int y = 0; y < height; ++y) {
    for (int axis = 0; axis < 2; ++axis) enlargers_[axis].row(y, rows_of(sums_[axis]), rows_[axis]);
    for (int x = 0; x < width; ++x, pixel += 4) {
      pixel[0] = rows_[0][x] * pixels_a_frame;
      pixel[1] = 0 - rows_[1][x] * pixels_a_frame;
      pixel[2] = 0;
      pixel[3] = 1;
    }
  }
}

}  // namespace brazier
