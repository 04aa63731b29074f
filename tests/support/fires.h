#pragma once

// What the unit tests share.

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "brazier/fire.h"

namespace brazier::test {

using Settings = std::initializer_list<std::pair<const char*, std::string>>;

inline Recipe with(Recipe recipe, Settings settings) {
  for (const auto& [key, value] : settings) recipe.set(key, value);
  return recipe;
}

inline std::vector<float> heat_of(Fire& fire) {
  const std::span<const float> heat = fire.field().heat;
  return {heat.begin(), heat.end()};
}

inline std::vector<Color> pixels_of(Fire& fire) {
  std::vector<Color> pixels(static_cast<std::size_t>(fire.size().width) * fire.size().height);
  fire.paint({reinterpret_cast<std::uint8_t*>(pixels.data()), pixels.size() * sizeof(Color)});
  return pixels;
}

/// Bit for bit, and without printing a whole frame on failure.
template <class T>
bool same(const std::vector<T>& a, const std::vector<T>& b) {
  return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

/// Summed over the cells of two fields.
inline double difference(const std::vector<float>& a, const std::vector<float>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus{},
                            [](float x, float y) { return std::abs(x - y); });
}

/// The message of the Error that `act` throws.
std::string refusal(const auto& act) {
  try {
    act();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

/// Runs `check` with each instruction set that this processor has.
void on_every_target(const auto& check) {
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    const std::int64_t target = targets & -targets;
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace brazier::test
