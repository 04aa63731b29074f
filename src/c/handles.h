#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brazier/brazier.h"
#include "brazier/fire.h"

struct brazier_recipe {
  brazier::Recipe recipe;
  std::vector<std::string> files{};  ///< that it was loaded from, which no output may replace
};

/// A fire, with the buffers that it reuses from frame to frame.
struct brazier_fire {
  /// `monitor` may be null.
  brazier_fire(const brazier::Recipe& recipe, const brazier::Fuel& first_fuel, const brazier_monitor* monitor,
               std::vector<std::string> earlier_warnings = {});

  brazier::Fire fire;
  brazier::FrameRate frame_rate;
  int frame_count;
  std::vector<std::string> warnings;
  brazier::Fuel fuel;
  std::vector<std::uint8_t> rgba;
  brazier::Shapes shapes;
  std::vector<brazier_band> bands;
  std::vector<brazier_band_group> groups;
};
