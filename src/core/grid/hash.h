#pragma once

// All randomness is a hash of the seed and of where and when, so that the order of work cannot change the fire.

#include <cstdint>
#include <cstring>

#include "core/grid/plane.h"

namespace brazier {

using Hash = std::uint64_t;

/// Folds numbers into a hash, each through the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
constexpr Hash hash(Hash state, auto first, auto... rest) {
  state = (state ^ static_cast<Hash>(first) * 0xD1B54A32D192ED03) + 0x9E3779B97F4A7C15;
  state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9;
  state = (state ^ (state >> 27)) * 0x94D049BB133111EB;
  state ^= state >> 31;
  if constexpr (sizeof...(rest) > 0) return hash(state, rest...);
  return state;
}

/// From 0 up to, but never, 1.
constexpr double uniform(Hash value) { return static_cast<double>(value >> 11) * 0x1p-53; }

/// From -1 up to, but never, 1.
constexpr double uniform_signed(Hash value) { return 2 * uniform(value) - 1; }

/// From 0 to `count` - 1.
constexpr std::uint32_t below(Hash value, std::uint32_t count) {
  return static_cast<std::uint32_t>(((value >> 32) * count) >> 32);
}

/// Tells whether two planes hold the same, without keeping both.
template <class T>
Hash hash_plane(Hash state, const Plane<T>& plane) {
  const std::size_t bytes = plane.width() * sizeof(T);
  for (int y = 0; y < plane.height(); ++y) {
    for (std::size_t at = 0; at < bytes; at += sizeof(Hash)) {
      Hash word = 0;
      std::memcpy(&word, reinterpret_cast<const char*>(plane[y]) + at, std::min(sizeof(Hash), bytes - at));
      state = hash(state, word);
    }
  }
  return state;
}

}  // namespace brazier
