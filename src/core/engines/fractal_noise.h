#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/grid/columns.h"
#include "core/grid/stage.h"
#include "core/kernels/resample.h"

namespace brazier {

/// Perlin's gradient noise in octaves, which drifts upward, changes as it goes, and loops.
///
/// Speed: along a lattice row the noise is A(x) + B(x) * dy. A and B are filled once for each lattice row, so a sample
/// costs four multiplications and additions an octave. That needs evenly spaced columns; rows may be anywhere.
///
/// Looping: the noise turns from each slice of time into the next. After a loop's Q slices, slice k + Q is slice k
/// moved up by one loop's drift. So it repeats in time at any speed, and never repeats up the picture.
class FractalNoise {
 public:
  /// Lengths are in any one unit.
  struct Shape {
    double feature_width = 1;  ///< of the first octave; each further one has half the size
    double feature_height = 1;
    int octaves = 1;
    double gain = 0.5;      ///< each octave's strength, over that of the one before
    double drift = 0;       ///< upward, a second
    double churn = 1;       ///< slices a second
    double fine_boost = 1;  ///< a further factor on the strength of the fourth octave and all after it
  };

  struct Layout {
    int count = 1;
    double spacing = 1;  ///< they are centred on x = 0
    double period = 0;   ///< the width after which the noise repeats, or 0
  };

  /// For noise with a period: how many columns it has moved to the right.
  struct Slide {
    double by_now;
    double in_a_loop;
  };

  FractalNoise(const Shape& shape, const Layout& columns, const Clock& clock, Hash seed);

  void set_time(double seconds) { set_time(seconds, {0, count_}, {0, 0}); }
  /// Until the next call, only the columns in `window` will be asked for.
  void set_time(double seconds, Columns window, Slide slide);
  /// Writes bias + scale * noise into some columns of a row of a Plane. The noise has a mean of 0 and a standard
  /// deviation near 1. Rows cost least from the top down.
  void row(double y, float scale, float bias, float* out, Columns columns);
  /// The same into all of `out`, whose row i is at y = (first + i + 0.5) * spacing. Wide rows cost less this way.
  void rows(int first, double spacing, float scale, float bias, Plane<float>& out);

 private:
  static constexpr int max_octaves = 8;

  /// One row of noise, as a weighted sum of the rows of terms that are held.
  struct Sum {
    std::array<const float*, std::size_t{8} * max_octaves> terms;
    std::array<float, std::size_t{8} * max_octaves> weights;
    std::size_t count;

    void write(float bias, float* out, Columns columns) const;
  };

  struct Slice {
    Hash seed = 0;
    float weight = 0;
  };

  /// Slices that share lattice rows, and so can be added up at the corners. Only across the end of a loop are the two
  /// slices of a moment not in step.
  struct Lattice {
    std::array<Slice, 2> slices{};
    double offset = 0;
    int shift = 0;                       ///< to the right, in columns
    std::array<std::int64_t, 2> held{};  ///< the lattice rows in `terms`, by parity
    Plane<float> terms;                  ///< A and B of each
  };

  struct Octave {
    double strength = 1;
    double rows_per_unit = 1;
    std::int64_t first_column = 0;
    int lattice_columns = 0;
    std::int64_t period = 0;
    kernels::Taps for_a;
    kernels::Taps for_b;
    std::array<Lattice, 2> lattices;
    int lattices_in_use = 1;
  };

  [[nodiscard]] bool holds_terms_for(double y) const;
  void prepare(double y, float scale, Sum& sum);
  void lay_out(Octave& octave, double feature_width, const Layout& columns, Hash seed);
  void fill_terms(const Octave& octave, Lattice& lattice, std::int64_t lattice_row);

  Shape shape_;
  int count_;
  int columns_in_period_;
  Columns window_;
  Clock clock_;
  Hash seed_;
  std::vector<Octave> octaves_;
  Plane<float> gradients_;
  Plane<float> unshifted_;
};

}  // namespace brazier
