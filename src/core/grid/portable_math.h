#pragma once

// The C library's sine and power differ in their last bits from one system to the next. These use only arithmetic that
// IEEE 754 defines exactly, so the field is the same everywhere. They are good to about twelve digits.

#include <algorithm>
#include <array>

namespace brazier {

constexpr double pi = 3.14159265358979323846;

/// The angle is in whole turns.
double sine_of_turns(double turns);
inline double cosine_of_turns(double turns) { return sine_of_turns(turns + 0.25); }

/// Of length 1, to the right and down, for a heading in turns clockwise from up.
inline std::array<double, 2> way_of(double turns) { return {sine_of_turns(turns), -cosine_of_turns(turns)}; }

/// The angle whose tangent is y / x, in turns. Neither may be below 0.
double turns_of_slope(double y, double x);

/// Not finite where the true result is not a finite real number.
double power(double base, double exponent);

/// 0 up to 0, 1 from 1, and an S-curve between.
template <class T>
constexpr T smoothstep(T x) {
  x = std::clamp(x, T{0}, T{1});
  return x * x * (3 - 2 * x);
}

template <class T>
constexpr T mix(T from, T to, T share) {
  return from + (to - from) * share;
}

/// Three neighbours' weights in a quadratic B-spline, at a share of the way across the middle one.
constexpr std::array<float, 3> quadratic_weights(float t) {
  return {(1 - t) * (1 - t) / 2, 0.5F + t * (1 - t), t * t / 2};
}

}  // namespace brazier
