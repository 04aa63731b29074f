#include "io/write/sheet_layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <tuple>

#include "brazier/error.h"
#include "core/grid/plane.h"
#include "core/keys/words.h"
#include "core/scene/scene_keys.h"

namespace brazier {
namespace {

constexpr double memory_limit = 1e9;

Size scaled(Size size, int times, int over) {
  return {std::max(1, size.width * times / over), std::max(1, size.height * times / over)};
}

Size sheet_size(Size cell, int frames, int columns, bool power_of_two) {
  const auto side = [&](std::uint64_t pixels) {
    return static_cast<int>(std::min<std::uint64_t>(power_of_two ? std::bit_ceil(pixels) : pixels, INT32_MAX));
  };
  const std::uint64_t rows = (frames + columns - 1) / columns;
  return {side(std::uint64_t{1} * columns * cell.width), side(rows * cell.height)};
}

int squarest_columns(Size cell, int frames, bool power_of_two) {
  const auto cost = [&](int columns) {
    const Size size = sheet_size(cell, frames, columns, power_of_two);
    return std::tuple{longer_side(size), area(size), longer_side(sheet_size(cell, frames, columns, false))};
  };
  int best = 1;
  for (int columns = 2; columns <= std::min(frames, max_sheet_side); ++columns) {
    if (cost(columns) <= cost(best)) best = columns;
  }
  return best;
}

/// The sheet is held as pixels, as filtered rows and compressed, while its passes wait their turn. Each frame has its
/// entry in the atlas.
double memory_of(const SheetLayout& layout, const Job& job) {
  constexpr double bytes_an_entry = 4096;
  const auto passes = static_cast<double>(SceneKeys{job.recipe}.passes.list().size());
  return (3 + passes) * sizeof(Color) * static_cast<double>(area(layout.size)) + bytes_an_entry * layout.frames;
}

bool fits(const SheetLayout& layout, int max_size, const Job& job) {
  return longer_side(layout.size) <= max_size && memory_of(layout, job) <= memory_limit;
}

/// The largest number from 1 to `most` that `will_do`, or 0.
int largest(int most, const auto& will_do) {
  int least = 0;
  while (least < most) {
    const int middle = (least + most + 1) / 2;
    will_do(middle) ? least = middle : most = middle - 1;
  }
  return least;
}

/// They count on no trimming, since what it will save is not known until the last frame.
std::vector<std::string> settings_that_fit(const Job& job, int frames) {
  const SheetKeys keys{job.recipe};
  const Size canvas = job.recipe.size();
  std::vector<std::string> settings;

  SheetKeys any_columns = keys;
  any_columns.columns.reset();
  if (fits({any_columns, canvas, frames}, keys.max_size, job)) settings.emplace_back("sheet.columns=auto");

  SheetKeys no_gaps = keys;
  no_gaps.padding = no_gaps.extrude = 0;
  if (!keys.size && fits({no_gaps, canvas, frames}, keys.max_size, job))
    settings.emplace_back("both sheet.padding=0 and sheet.extrude=0");

  const auto canvas_at = [&](int side) { return scaled(canvas, side, longer_side(canvas)); };
  const int side = largest(longer_side(canvas), [&](int n) {
    return fits({keys, canvas_at(n), frames}, keys.max_size, job);
  });
  const Size smaller = keys.size ? SheetLayout{keys, canvas_at(side), frames}.size : canvas_at(side);
  if (side > 0)
    settings.push_back(fmt::format("{}=[{},{}]", keys.size ? "sheet.size" : "size", smaller.width, smaller.height));

  const int lap = job.drawings();
  const int fewer = largest(lap, [&](int n) {
    return fits({keys, canvas, keys.animations() * n}, keys.max_size, job);
  });
  if (!keys.grid && fewer > 0 && lap == job.recipe.frame_count()) {
    const double fps = job.recipe.frame_rate().per_second();
    // The duration may be up to half a frame longer than the frames that it rounds to.
    const double slower = std::floor(fps * (fewer + 0.49) / (lap + 0.5));
    if (slower >= 1) settings.push_back(fmt::format("fps={}", slower));
    settings.push_back(fmt::format("duration={}", std::floor(1000 * fewer / fps) / 1000));
  }

  const SheetLayout whole{keys, canvas, frames};
  if (fits(whole, max_sheet_side, job))
    settings.push_back(fmt::format("sheet.max_size={}", std::bit_ceil<unsigned>(longer_side(whole.size))));
  return settings;
}

}  // namespace

SheetLayout::SheetLayout(const SheetKeys& keys, Size frame, int frames)
    : frame{frame},
      frames{frames},
      margin{keys.extrude + keys.padding / 2},
      cell{frame.width + keys.gutter(), frame.height + keys.gutter()},
      columns{keys.grid      ? keys.grid->width
              : keys.columns ? std::min(*keys.columns, frames)
                             : squarest_columns(cell, frames, keys.power_of_two)},
      size{sheet_size(cell, frames, columns, keys.power_of_two)} {}

Box SheetLayout::box_of(int index) const {
  return Box::at(index % columns * cell.width + margin, index / columns * cell.height + margin, frame);
}

void check_fit(const SheetLayout& layout, const Job& job) {
  const SheetKeys keys{job.recipe};
  if (fits(layout, keys.max_size, job)) return;
  const std::string problem =
      longer_side(layout.size) > keys.max_size
          ? fmt::format("sheet.max_size is {}", keys.max_size)
          : fmt::format("that takes about {:.1f} GB of memory, where the limit is 1 GB", memory_of(layout, job) / 1e9);
  const std::vector<std::string> settings = settings_that_fit(job, layout.frames);
  throw Error{fmt::format("{} needs a sheet of {}{}x{} pixels, and {}; {}", job.path, keys.trim ? "at least " : "",
                          layout.size.width, layout.size.height, problem,
                          settings.empty() ? "make the clip both smaller and shorter"
                                           : "it would fit with " + one_of(settings)),
              "sheet.max_size"};
}

void warn_of_waste(const SheetLayout& layout, const Job& job) {
  const SheetKeys keys{job.recipe};
  const double filled =
      static_cast<double>(area(layout.frame)) * layout.frames / static_cast<double>(area(layout.size));
  if (!keys.power_of_two || keys.grid || filled > 0.5) return;
  std::vector<std::string> cures;
  const auto offer = [&](const SheetLayout& other, const std::string& setting) {
    if (area(other.size) < area(layout.size))
      cures.push_back(fmt::format("{}x{} with {}", other.size.width, other.size.height, setting));
  };
  SheetKeys no_gaps = keys;
  no_gaps.padding = no_gaps.extrude = 0;
  offer({no_gaps, layout.frame, layout.frames}, "sheet.padding=0 and sheet.extrude=0");

  const int own = longer_side(layout.frame);
  const auto layout_at = [&](int side) { return SheetLayout{keys, scaled(layout.frame, side, own), layout.frames}; };
  const int side = largest(own, [&](int n) { return area(layout_at(n).size) < area(layout.size); });
  const Size canvas = scaled(job.recipe.size(), side, own);
  if (side >= 0.85 * own) offer(layout_at(side), fmt::format("size=[{},{}]", canvas.width, canvas.height));
  if (cures.empty()) return;
  job.warn(fmt::format("sheet.power_of_two rounds {} up to {}x{}, of which its frames fill {:.0f}%; it would be {}",
                       job.path, layout.size.width, layout.size.height, 100 * filled, fmt::join(cures, ", or ")));
}

}  // namespace brazier
