#include "core/scene/fuel_drawer.h"

#include <cstring>

#include "core/color/color_math.h"
#include "core/fuel/fuel_keys.h"
#include "core/fuel/fuel_mask.h"
#include "core/paint/flat_styles.h"
#include "core/paint/paint_keys.h"

namespace brazier {
namespace {

/// The mean over a box of the fuel, with its mask as alpha.
Color mean_of(const Fuel& fuel, Cover columns, Cover rows) {
  std::array<std::uint64_t, 3> sums{};
  std::uint64_t cover = 0;
  for (int y = rows.begin; y < rows.end; ++y) {
    for (int x = columns.begin; x < columns.end; ++x) {
      const std::size_t at = static_cast<std::size_t>(y) * fuel.width + x;
      cover += fuel.mask[at];
      for (std::size_t c = 0; c < 3 && !fuel.colors.empty(); ++c)
        sums[c] += std::uint64_t{fuel.colors[3 * at + c]} * fuel.mask[at];
    }
  }
  if (cover == 0) return {};
  const auto mean = [&](std::size_t c) { return static_cast<std::uint8_t>(sums[c] / cover); };
  return {mean(0), mean(1), mean(2),
          static_cast<std::uint8_t>(cover / area({columns.end - columns.begin, rows.end - rows.begin}))};
}

}  // namespace

FuelDrawer::FuelDrawer(const Recipe& recipe, const Stage& stage)
    : canvas_{stage.canvas},
      hard_{PaintKeys{recipe}.style == Style::pixel},
      own_colors_{FuelKeys{recipe}.drawing() == FuelDrawing::image},
      blocks_{hard_ ? stage.grid : stage.canvas},
      block_size_{hard_ ? stage.cell : 1} {
  const FuelKeys keys{recipe};
  if (keys.shadow == 0 || hard_) return;
  constexpr double cells_in_radius = 6;
  const double shrink = std::min(1.0, cells_in_radius / (keys.shadow * canvas_.height));
  light_.resize(static_cast<int>(std::ceil(canvas_.width * shrink)),
                static_cast<int>(std::ceil(canvas_.height * shrink)));
  lightness_ = lightness(keys.color.value_or(Color{}));
  blur_ = {light_.size(), 1.5 * keys.shadow * light_.height(), stage.tile};
  enlarger_ = {light_.size(), canvas_, stage.tile};
}

std::shared_ptr<const DrawnFuel> FuelDrawer::draw(Timeline& timeline, const Moment& moment) {
  const Timeline::Feed feed{timeline.fuel().state(moment.in_loop), 1,
                            timeline.burn().chars(moment.seconds) ? moment.seconds : -1};
  if (feed == latest_) return drawings_.front();
  latest_.reset();
  auto spare = std::find_if(drawings_.begin(), drawings_.end(), [](auto& drawing) { return drawing.use_count() == 1; });
  if (spare == drawings_.end()) spare = drawings_.insert(spare, std::make_shared<DrawnFuel>());
  std::iter_swap(spare, drawings_.begin());

  DrawnFuel& drawn = *drawings_.front();
  fit_to_canvas(timeline.fuel().picture(moment.in_loop, hard_), drawn.picture);
  drawn.scorch.assign(feed.burn_seconds < 0 ? 0 : area(canvas_), 0);
  drawn.ember.assign(drawn.scorch.size(), 0);
  if (feed.burn_seconds >= 0) burn_away(timeline, feed, drawn);
  if (light_.height() > 0) cast_shadow(drawn);
  latest_ = feed;
  return drawings_.front();
}

void FuelDrawer::fit_to_canvas(const Fuel& fuel, Fuel& picture) const {
  const bool colored = own_colors_ && !fuel.colors.empty();
  picture.width = canvas_.width;
  picture.height = canvas_.height;
  picture.mask.assign(area(canvas_), 0);
  picture.colors.resize(colored ? 3 * area(canvas_) : 0);
  if (fuel.mask.empty()) return;
  if (!hard_ && fuel.width == picture.width && fuel.height == picture.height) {
    picture.mask = fuel.mask;
    if (colored) picture.colors = fuel.colors;
    return;
  }
  std::size_t at = 0;
  for (int y = 0; y < picture.height; ++y) {
    const Cover rows{cell_of(y, block_size_, blocks_.height), blocks_.height, fuel.height};
    Color color;
    for (int x = 0, held = -1; x < picture.width; ++x, ++at) {
      const int block = cell_of(x, block_size_, blocks_.width);
      if (block != held) color = mean_of(fuel, {block, blocks_.width, fuel.width}, rows);
      held = block;
      picture.mask[at] = !hard_ ? color.a : color.a < 128 ? 0 : 255;
      if (colored) std::memcpy(&picture.colors[3 * at], &color, 3);
    }
  }
}

int FuelDrawer::first_pixel(int block, int blocks, int pixels) const {
  if (!hard_) return block;
  return block == blocks ? pixels : std::min(pixels, static_cast<int>(std::ceil(block * block_size_ - 0.5)));
}

void FuelDrawer::burn_away(const Timeline& timeline, const Timeline::Feed& feed, DrawnFuel& drawn) {
  const auto as_byte = [](float share) { return static_cast<std::uint8_t>(255.99F * share); };
  const auto left_of = [&](int x) { return first_pixel(x, blocks_.width, canvas_.width); };
  const auto top_of = [&](int y) { return first_pixel(y, blocks_.height, canvas_.height); };
  const float pixel = 1 / static_cast<float>(blocks_.height);
  const BurnEnvelope::Phase phase = timeline.burn().phase(feed.burn_seconds);
  std::vector<std::uint8_t>& mask = drawn.picture.mask;
  const auto has_fuel = [&](int x, int y) { return hard_ || mask[area({canvas_.width, y}) + x] > 0; };
  timeline.for_each_place(blocks_, feed.fuel.pose, arrivals_, has_fuel,
                          [&](int x, int y, Pair /*place*/, const Arrivals& arrivals) {
                            const Charring charring = timeline.burn().charring(phase, arrivals, pixel);
                            const float cover = hard_ ? std::round(charring.cover) : charring.cover;
                            for (int row = top_of(y); row < top_of(y + 1); ++row) {
                              for (std::size_t at = area({canvas_.width, row}) + left_of(x);
                                   at < area({canvas_.width, row}) + left_of(x + 1); ++at) {
                                mask[at] = static_cast<std::uint8_t>(static_cast<float>(mask[at]) * cover);
                                drawn.scorch[at] = as_byte(charring.scorch);
                                drawn.ember[at] = as_byte(charring.ember);
                              }
                            }
                          });
}

/// Only light parts cast one. Dark letters stand out by themselves, and a dark halo would clot them.
void FuelDrawer::cast_shadow(DrawnFuel& drawn) {
  for (int y = 0; y < light_.height(); ++y) {
    const Cover rows{y, light_.height(), canvas_.height};
    for (int x = 0; x < light_.width(); ++x) {
      const Color mean = mean_of(drawn.picture, {x, light_.width(), canvas_.width}, rows);
      const float light = drawn.picture.colors.empty() ? lightness_ : lightness(mean);
      light_[y][x] = smoothstep((light - 60) / 90) * static_cast<float>(mean.a) / 255;
    }
  }
  blur_.apply(light_, light_);
  enlarger_.all(light_, shadow_);
  constexpr float spread = 3;
  constexpr float darkest = 255;
  drawn.shadow.resize(area(canvas_));
  for (int y = 0; y < canvas_.height; ++y) {
    std::transform(shadow_[y], shadow_[y] + canvas_.width, &drawn.shadow[area({canvas_.width, y})], [](float light) {
      const float near = std::clamp(spread * light, 0.0F, 1.0F);
      return static_cast<std::uint8_t>(darkest * near * (2 - near));
    });
  }
}

}  // namespace brazier
