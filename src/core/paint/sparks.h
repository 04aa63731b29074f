#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/paint/frame.h"
#include "core/time/spark_flight.h"

namespace brazier {

/// The sparks as they are seen at any moment.
class Sparks {
 public:
  /// `timeline` must outlive it.
  Sparks(const Recipe& recipe, Timeline& timeline) : timeline_{&timeline}, flight_{recipe, timeline} {}

  /// As if the timeline had always been as it is now.
  void seek(double frame);
  /// On from the last moment, with the sparks that are in the air.
  void run_to(double frame);
  void place(std::vector<Spark>& sparks) const;

 private:
  [[nodiscard]] float heat_of(const SparkFlight::Flier& flier, Point head) const;

  Timeline* timeline_;
  SparkFlight flight_;
  std::optional<std::uint64_t> replayed_;  ///< the timeline's revision, if all in the air were launched by it
  double seconds_ = 0;
};

/// Raises the shades of row `y` of a picture where sparks cross it. `hard` sparks are whole pixels.
void draw_sparks(std::span<const Spark> sparks, Size picture, int y, int last_shade, bool hard, std::uint8_t* shades);

}  // namespace brazier
