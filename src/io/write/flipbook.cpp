#include "io/write/flipbook.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "core/engines/clip_keys.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/recipe/retime.h"
#include "core/time/burn_envelope.h"

namespace brazier {
namespace {

std::string pair_text(Size size) { return fmt::format("[{},{}]", size.width, size.height); }

/// As against one that a preset or a file gives.
bool is_typed(const Recipe& recipe, std::string_view key) {
  const auto& entries = Entries::of(recipe).by_key;
  const auto entry = entries.find(key);
  return entry != entries.end() && entry->second.line == 0;
}

bool in_every_layer(const Recipe& recipe, const auto& test) {
  const std::vector<Recipe> layers = layers_of(recipe);
  return std::all_of(layers.begin(), layers.end(), test);
}

/// Of the grids that divide the sheet, the nearest to the clip's own frames and shape.
Size grid_for(const SheetKeys& keys, Size sheet, const Recipe& recipe) {
  const auto ratio = [](double a, double b) { return std::max(a / b, b / a); };
  const Size canvas = recipe.size();
  const auto cost = [&](Size grid) {
    const double stretch =
        ratio(1.0 * sheet.width * grid.height / (1.0 * sheet.height * grid.width), 1.0 * canvas.width / canvas.height);
    return stretch * stretch * ratio(grid.width * grid.height, recipe.frame_count() * keys.animations());
  };
  const auto counts_in = [&](int side) {
    std::vector<int> counts;
    for (int count = 1; count <= std::min(max_grid_side, side / (2 * keys.gutter() + 1)); ++count) {
      if (side % count == 0) counts.push_back(count);
    }
    return counts;
  };
  Size best{1, 1};
  for (const int columns : counts_in(sheet.width)) {
    for (const int rows : counts_in(sheet.height)) {
      if (cost({columns, rows}) < cost(best)) best = {columns, rows};
    }
  }
  return best;
}

/// What is left of a cell inside its gutters.
Size frame_in(Size sheet, Size grid, const SheetKeys& keys, const Recipe& recipe) {
  const auto refusal = [&](const std::string& cause) {
    return key_error(recipe, "sheet.size",
                     fmt::format("{}x{} pixels cannot hold {}x{} cells: {}", sheet.width, sheet.height, grid.width,
                                 grid.height, cause));
  };
  const Size cell{sheet.width / grid.width, sheet.height / grid.height};
  const Size frame{cell.width - keys.gutter(), cell.height - keys.gutter()};
  if (frame.width < 1 || frame.height < 1) {
    throw refusal(fmt::format(
        "each needs {} pixels a side, with sheet.padding and sheet.extrude; use a larger size or fewer cells",
        keys.gutter() + 1));
  }
  const Size whole{cell.width * grid.width, cell.height * grid.height};
  if (whole != sheet) throw refusal("they would not be whole pixels; sheet.size=" + pair_text(whole) + " would do");
  if (longer_side(frame) > max_side) throw refusal(fmt::format("a frame is at most {} pixels a side", max_side));
  return frame;
}

void refuse_other_layouts(const Job& job, const SheetKeys& keys, Size grid) {
  const Recipe& recipe = job.recipe;
  if (job.frames() != recipe.frame_count())
    throw Error{job.path +
                " fills its grid with the whole clip, so it cannot be a part of it; set the duration instead"};
  if (keys.columns && *keys.columns != grid.width)
    throw key_error(recipe, "sheet.columns", fmt::format("the grid has {}; set it to auto", grid.width));
  if (keys.trim && keys.size)
    throw key_error(recipe, "sheet.trim",
                    "the frames fill the cells of sheet.size, so there is nothing to gain; turn it off");
  const auto is_power = [](int side) { return std::has_single_bit(static_cast<unsigned>(side)); };
  if (keys.power_of_two && !(keys.size && is_power(keys.size->width) && is_power(keys.size->height)))
    throw key_error(recipe, "sheet.power_of_two", "a grid must fill its sheet; give a sheet.size such as 1024 instead");
  if (keys.animations() > 1 && grid.width * grid.height <= keys.animations()) {
    throw key_error(
        recipe, "sheet.grid",
        fmt::format("{} animations need more cells; or set sheet.ignite and sheet.die to 0", keys.animations()));
  }
}

void adapt_to_strip(Job& job, int cells) {
  const SheetKeys keys{job.recipe};
  if (cells < 1 || cells > max_grid_side)
    throw Error{
        fmt::format("{} is named as a strip of frames for GameMaker, which has from 1 to {}", job.path, max_grid_side)};
  if (keys.grid && *keys.grid != Size{cells, 1})
    throw key_error(job.recipe, "sheet.grid",
                    fmt::format("the name {} asks for [{},1]; set it to auto", job.path, cells));
  job.recipe.set("sheet.grid", pair_text({cells, 1}));
  // GameMaker cuts it into frames, and packs those with gutters of its own.
  for (const char* key : {"sheet.padding", "sheet.extrude"}) {
    if (!is_typed(job.recipe, key)) job.recipe.set(key, "0");
  }
}

void fit_frames_to_cells(Job& job, int cells) {
  Recipe& recipe = job.recipe;
  const int frames = FlipbookCut{recipe}.first_take();
  // How many of them the atlas's main animation will have.
  const int played = SheetKeys{recipe}.animations() > 1 ? frames : cells;
  const double rate = recipe.frame_rate().per_second();
  if (is_typed(recipe, "fps") && played != recipe.frame_count()) {
    if (is_typed(recipe, "duration")) {
      job.warn(fmt::format("to fill its grid in {:g} s, {} has {:.4g} frames a second, in place of {:.4g}",
                           ClipKeys{recipe}.duration, job.path, played / ClipKeys{recipe}.duration, rate));
    } else {
      recipe = retimed(recipe, played / rate);
    }
  }
  recipe = with_frame_count(recipe, frames);
  job.end_frame = frames;
}

}  // namespace

std::optional<int> cells_of_strip(std::string_view path) {
  constexpr std::string_view mark = "_strip";
  const std::string name = lower_case(path);
  const std::size_t at = name.rfind(mark);
  if (at == not_found) return std::nullopt;
  const char* digits = name.c_str() + at + mark.size();
  int cells = 0;
  const char* end = std::from_chars(digits, name.c_str() + name.size(), cells).ptr;
  return end != digits && name.substr(end - name.c_str()) == ".png" ? std::optional{cells} : std::nullopt;
}

void adapt_to_flipbook(Job& job) {
  const std::optional<int> strip = cells_of_strip(job.path);
  if (strip) adapt_to_strip(job, *strip);
  Recipe& recipe = job.recipe;
  const SheetKeys keys{recipe};
  if (!keys.grid && !keys.size) return;
  const Size grid = keys.grid ? *keys.grid : grid_for(keys, *keys.size, recipe);
  refuse_other_layouts(job, keys, grid);
  recipe.set("sheet.grid", pair_text(grid));
  // The limit is against surprises, and neither of these is one.
  if ((strip || keys.size) && Entries::of(recipe).find("sheet.max_size") == nullptr)
    recipe.set("sheet.max_size", std::to_string(max_sheet_side));
  if (keys.size) {
    const Size frame = frame_in(*keys.size, grid, keys, recipe);
    if (is_typed(recipe, "size") && recipe.size() != frame) {
      job.warn(fmt::format("to fill sheet.size, the frames of {} are {}x{}, in place of {}x{}", job.path, frame.width,
                           frame.height, recipe.size().width, recipe.size().height));
    }
    recipe = recipe.with({{Setting{"size", pair_text(frame)}}});
  }
  fit_frames_to_cells(job, grid.width * grid.height);
}

Recipe with_frame_count(const Recipe& recipe, int frames) {
  const Key& fps = find_key("fps");
  const double seconds = std::clamp(ClipKeys{recipe}.duration, frames / fps.max, frames / fps.min);
  Recipe fitted = retimed(recipe, seconds);
  fitted.set("fps", fmt::format("{:.3f}", frames / seconds));
  // A rate is rounded, which adds up in a long clip.
  return fitted.frame_count() == frames ? fitted : retimed(fitted, frames / fitted.frame_rate().per_second());
}

FlipbookCut::FlipbookCut(const Recipe& recipe)
    : keys_{recipe},
      cells_{static_cast<int>(area(keys_.grid.value_or(Size{})))},
      starts_blank_{in_every_layer(
          recipe, [](const Recipe& layer) { return plume_of(layer).is_one_shot || BurnKeys{layer}.ignite > 0; })},
      ends_blank_{in_every_layer(recipe, burns_out)} {}

int FlipbookCut::first_take() const {
  const int animations = keys_.animations();
  // The last of a fire is too faint to see.
  const int faint = 1 + cells_ / 32;
  const int spare = (starts_blank_ || keys_.ignite > 0 ? 1 : 0) + (ends_blank_ || keys_.die > 0 ? faint : 0);
  return std::min((cells_ + spare + animations - 1) / animations, longest_take());
}

int FlipbookCut::longest_take() const {
  // A loop must leave a cell for each of its variations.
  return keys_.animations() > 1 ? cells_ - keys_.animations() + 1 : std::min(16 * (cells_ + 2), max_frames);
}

std::optional<int> FlipbookCut::retake(const std::vector<bool>& shows) {
  constexpr int most_takes = 5;
  const int all = static_cast<int>(shows.size());
  const int animations = keys_.animations();
  const int lap = all / animations;
  // Between "ignite" and "die", the loop stays whole, and each of those keeps a frame.
  const int latest_first = animations == 1 ? all : keys_.ignite > 0 ? lap - 1 : 0;
  const int earliest_end = animations == 1 ? 0 : keys_.die > 0 ? all - lap + 1 : all;
  int first = 0;
  int end = all;
  while (first < latest_first && !shows[first]) ++first;
  while (end > std::max(first, earliest_end) && !shows[end - 1]) --end;

  const int surplus = end - first - cells_;
  const int most_surplus = 2 * animations + cells_ / 16;
  if (end > first && (surplus < 0 || surplus > most_surplus) && ++takes_ < most_takes) {
    const double better = lap * (cells_ + most_surplus / 2.0) / (end - first);
    const int next =
        std::clamp(static_cast<int>(std::ceil(better)), (cells_ + animations - 1) / animations, longest_take());
    if (next != lap) return next;
  }
  // What is left over comes off the faint end, unless that end must lead into something.
  const bool keeps_end = keys_.ignite > 0 || (!ends_blank_ && keys_.die == 0);
  first_frame_ = std::clamp(keeps_end ? end - cells_ : first, 0, std::min(latest_first, all - cells_));
  first_frame_ = std::max(first_frame_, std::min(earliest_end - cells_, latest_first));
  return std::nullopt;
}

}  // namespace brazier
