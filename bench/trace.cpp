// Traces three levels of a 1024x1024 fire. Alone, it races libpotrace. Given a file's name, it saves the field there
// and prints its time and each level with its area, for isolines.py.

#include <fstream>

#include "brazier/fire.h"
#include "core/trace/curve_fitter.h"
#include "race.h"
#include "support/potrace.h"

namespace brazier::bench {
namespace {

constexpr Size canvas{1024, 1024};
constexpr std::array levels{0.4F, 0.53F, 0.7F};
constexpr float tolerance = 0.5F;

Plane<float> fire_field() {
  Fire fire{Recipe::parse("engine = 'noise'\nsize = [1024, 1024]\ncell = 1\nnoise.formula = '(noise + ramp) / 2'")};
  Plane<float> heat{canvas};
  const Field field = fire.field();
  for (int y = 0; y < canvas.height; ++y) std::copy_n(&field.heat[area({canvas.width, y})], canvas.width, heat[y]);
  return heat;
}

double area_of(const Rings& rings) {
  double sum = 0;
  for (std::size_t i = 0; i < rings.ends.size(); ++i) sum += signed_area(rings.ring(i));
  return sum;
}

void time_isolines(const Plane<float>& heat, const char* path) {
  std::ofstream file{path, std::ios::binary};
  for (int y = 0; y < canvas.height; ++y)
    file.write(reinterpret_cast<const char*>(heat[y]), sizeof(float) * canvas.width);
  Isolines isolines;
  std::span<const Rings> rings;
  fmt::print("{}\n", best_seconds([&] { rings = isolines.trace(heat, levels, canvas); }));
  for (std::size_t i = 0; i < levels.size(); ++i) fmt::print("{} {}\n", levels[i], area_of(rings[i]));
}

/// potrace is handed its bitmaps ready made, while our time includes making them.
void race_potrace(const Plane<float>& heat) {
  Isolines isolines;
  CurveFitter fitter;
  std::span<const Rings> rings;
  std::array<Band, levels.size()> bands;
  std::vector<test::PotraceBitmap> bitmaps;
  bitmaps.reserve(levels.size());
  for (const float level : levels) bitmaps.emplace_back(heat, level);
  std::array<test::PotraceBitmap::Traced, levels.size()> traced;

  const Work ours = [&] {
    rings = isolines.trace(heat, levels, canvas);
    for (std::size_t i = 0; i < levels.size(); ++i)
      fitter.fit(rings[i], {canvas, tolerance, heat, levels, i}, bands[i]);
  };
  const Work theirs = [&] {
    for (std::size_t i = 0; i < levels.size(); ++i) traced[i] = bitmaps[i].trace(tolerance);
  };
  ours();
  theirs();
  std::size_t our_segments = 0;
  int their_segments = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    require_agreement(std::abs(area_of(rings[i]) / traced[i].area - 1) < 0.005, "curves");
    our_segments += bands[i].segments.size();
    their_segments += traced[i].segments;
  }
  race("isolines and curves, 3 levels, 1024x1024", "libpotrace", ours, theirs);
  fmt::print("| segments in those curves, at half a pixel | {}, to libpotrace's {} |\n", our_segments, their_segments);
}

}  // namespace
}  // namespace brazier::bench

int main(int count, char** arguments) {
  using namespace brazier::bench;
  if (count > 1) {
    time_isolines(fire_field(), arguments[1]);
  } else {
    race_potrace(fire_field());
  }
}
