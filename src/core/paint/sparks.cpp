#include "core/paint/sparks.h"

#include "core/grid/portable_math.h"

namespace brazier {
namespace {

/// A streak is as long as the way that its spark flies in this many seconds.
constexpr double streak_seconds = 1.0 / 15;

/// A spark on a picture, in pixels.
class Streak {
 public:
  Streak(const Spark& spark, Size picture)
      : head_{spark.head.x * static_cast<float>(picture.width), spark.head.y * static_cast<float>(picture.height)},
        along_{spark.tail.x * static_cast<float>(picture.width) - head_.x,
               spark.tail.y * static_cast<float>(picture.height) - head_.y},
        length_squared_{along_.x * along_.x + along_.y * along_.y + 1e-6F},
        radius_{std::max(spark.radius * static_cast<float>(picture.height), 0.5F)} {}

  [[nodiscard]] Point head() const { return head_; }
  [[nodiscard]] float radius() const { return radius_; }
  /// How far its light gets from its line, at a share of the way back along it.
  [[nodiscard]] float reach(float back) const { return 1.35F * radius_ * (1 - 0.8F * back) + 0.75F; }

  /// The least and the greatest x of the part of its line that is within reach of a row.
  [[nodiscard]] std::array<float, 2> crossing(float row) const {
    const float rise = std::abs(along_.y) < 1e-3F ? 1e-3F : along_.y;
    const auto x_at = [&](float y) { return head_.x + along_.x * std::clamp((y - head_.y) / rise, 0.0F, 1.0F); };
    const float first = x_at(row - reach(0));
    const float last = x_at(row + reach(0));
    return {std::min(first, last), std::max(first, last)};
  }

  /// From 0 to 1. A large spark is a hot point in a soft halo; a small one is blunter, or it would flicker as it
  /// crosses pixels.
  [[nodiscard]] float light_at(Point place) const {
    const Point to{place.x - head_.x, place.y - head_.y};
    const float back = std::clamp((to.x * along_.x + to.y * along_.y) / length_squared_, 0.0F, 1.0F);
    const Point off{to.x - back * along_.x, to.y - back * along_.y};
    const float near = 1 - std::sqrt(off.x * off.x + off.y * off.y) / reach(back);
    if (near <= 0) return 0;
    const float point = std::min(1.0F, 1.2F * near * near * near * near + 0.15F * near * near);
    const float across = mix(smoothstep(1.2F * near), point, std::min(0.55F * (radius_ - 0.5F), 1.0F));
    // A streak that is no longer than its head is wide has no room to fade.
    const float fading = length_squared_ / (length_squared_ + 4 * radius_ * radius_);
    return across * (1 - fading * back * (1.25F - 0.25F * back));
  }

 private:
  Point head_;
  Point along_;
  float length_squared_;
  float radius_;
};

}  // namespace

void Sparks::seek(double frame) {
  if (replayed_ != timeline_->revision()) flight_.forget();
  run_to(frame);
  replayed_ = timeline_->revision();
}

void Sparks::run_to(double frame) {
  const Clock& clock = timeline_->stage().clock;
  seconds_ = clock.seconds(frame);
  flight_.run_to({seconds_, clock.seconds_in_loop(frame)});
}

float Sparks::heat_of(const SparkFlight::Flier& flier, Point head) const {
  const Stage& stage = timeline_->stage();
  const BurnEnvelope& burn = timeline_->burn();
  const double used = flier.age / flier.life;
  const double to_side = stage.tile ? 1 : std::min(head.x, 1 - head.x) * stage.aspect;
  const double to_edge = stage.overflow ? 1 : std::min<double>({to_side, head.y, 1 - head.y});
  const double twinkle = 0.88 + 0.12 * sine_of_turns(5 * flier.age + uniform(hash(flier.random, 5)));
  // A spark of the fire comes out of its flames. One that is thrown, or falls, is hottest as it leaves.
  const double kindled = smoothstep(flier.gravity > 0 ? 60 * used : 12 * used);
  // Sparks from before a clip ignited must be there by its end, where it joins the loop.
  const float alight =
      std::max(flier.alight, burn.ignites() && !burn.dies() ? burn.settled(seconds_, flight_.keys().life) : 0);
  return static_cast<float>(kindled * (1 - used * used * used) * twinkle * smoothstep((to_edge - 0.03) / 0.08)) *
         alight * burn.spared(seconds_) * flier.strength;
}

void Sparks::place(std::vector<Spark>& sparks) const {
  const Stage& stage = timeline_->stage();
  sparks.clear();
  sparks.reserve((stage.tile ? 3 : 1) * flight_.most_alive());
  for (const SparkFlight::Flier& flier : flight_.fliers()) {
    const auto point_at = [&](double age) {
      const Pair place = flight_.place(flier, std::max(0.0, age));
      return Point{static_cast<float>(place[0] / stage.aspect), static_cast<float>(place[1])};
    };
    Spark spark{point_at(flier.age), point_at(flier.age - streak_seconds)};
    spark.heat = heat_of(flier, spark.head);
    spark.radius = static_cast<float>(flight_.keys().size / 2 * flier.size * (1 - 0.5 * flier.age / flier.life));
    const float laps = stage.tile ? std::floor(spark.head.x) : 0;
    for (int copy = stage.tile ? -1 : 0; spark.heat > 0 && copy <= (stage.tile ? 1 : 0); ++copy) {
      Spark& placed = sparks.emplace_back(spark);
      placed.head.x += static_cast<float>(copy) - laps;
      placed.tail.x += static_cast<float>(copy) - laps;
    }
  }
}

void draw_sparks(std::span<const Spark> sparks, Size picture, int y, int last_shade, bool hard, std::uint8_t* shades) {
  const auto width = static_cast<float>(picture.width);
  const float pixel = 1 / static_cast<float>(picture.height);
  const float row = static_cast<float>(y) + 0.5F;
  for (const Spark& spark : sparks) {
    // Nearly all are far from the row.
    const float margin = 1.5F * (spark.radius + pixel);
    if (row * pixel < std::min(spark.head.y, spark.tail.y) - margin ||
        row * pixel > std::max(spark.head.y, spark.tail.y) + margin)
      continue;
    const Streak streak{spark, picture};
    if (hard && std::abs(row - streak.head().y) > streak.radius()) continue;
    const float reach = hard ? streak.radius() : streak.reach(0);
    const auto [least, most] = hard ? std::array{streak.head().x, streak.head().x} : streak.crossing(row);
    const auto left = static_cast<int>(std::clamp(least - reach + 0.5F, 0.0F, width));
    const auto right = static_cast<int>(std::clamp(most + reach + 0.5F, 0.0F, width));
    for (int x = left; x < right; ++x) {
      const float light = hard ? 1 : streak.light_at({static_cast<float>(x) + 0.5F, row});
      shades[x] = std::max(shades[x], static_cast<std::uint8_t>(light * spark.heat * static_cast<float>(last_shade)));
    }
  }
}

}  // namespace brazier
