#include "core/paint/palette.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/color/color_math.h"
#include "core/engines/engine_list.h"
#include "core/keys/entries.h"
#include "core/keys/layers.h"
#include "core/keys/words.h"
#include "core/paint/paint_keys.h"

namespace brazier {
namespace {

Color color_in(const Value& item, std::size_t index) {
  if (item.is_text() && parse_color(item.text())) return *parse_color(item.text());
  throw Error{fmt::format(R"(item {} is {}; expected a colour such as "#ff8800")", index + 1,
                          in_quotes(item.is_text() ? item.text() : item.written()))};
}

Palette stops_in(const Value::List& list) {
  Palette palette;
  for (const Value& item : list) {
    const double lowest = palette.empty() ? 0 : palette.back().position;
    const bool is_stop = item.is_list() && item.list().size() == 2 && item.list()[0].is_number();
    if (!is_stop || !(item.list()[0].number() >= lowest && item.list()[0].number() <= 1)) {
      throw Error{fmt::format(R"(stop {} is {}; expected [position, "colour"] with a position from {} to 1)",
                              palette.size() + 1, in_quotes(item.written()), lowest)};
    }
    palette.push_back({item.list()[0].number(), color_in(item.list()[1], palette.size())});
  }
  return palette;
}

bool is_auto(const Value& palette) { return palette.is_text() && lower_case(palette.text()) == "auto"; }

Palette palette_in(const Value& value, int threshold) {
  if (value.is_text()) {
    if (std::optional<Palette> palette = built_in_palette(lower_case(value.text()), threshold)) return *palette;
    throw Error{fmt::format("there is no palette {}; {}", in_quotes(value.text()),
                            guess_or(value.text(), names_of(palettes()),
                                     "`brazier palettes` lists them, and a file or a list of colours will do too"))};
  }
  if (value.list().empty()) throw Error{"the list is empty; expected at least one colour"};
  if (value.list().front().is_list()) return stops_in(value.list());
  std::vector<Color> colors;
  for (const Value& item : value.list()) colors.push_back(color_in(item, colors.size()));
  return evenly_spaced(colors);
}

void reorder(Palette& palette, PaletteOrder order) {
  if (order == PaletteOrder::reversed) {
    std::reverse(palette.begin(), palette.end());
    for (Stop& stop : palette) stop.position = 1 - stop.position;
  } else if (order == PaletteOrder::lightness) {
    const auto seen = [](const Stop& stop) { return lightness(stop.color) * static_cast<float>(stop.color.a); };
    Palette sorted = palette;
    std::stable_sort(sorted.begin(), sorted.end(), [&](auto& a, auto& b) { return seen(a) < seen(b); });
    for (std::size_t i = 0; i < palette.size(); ++i) palette[i].color = sorted[i].color;
  }
}

/// The value of paint.colors, with each band that takes its colour from the palette moved to one of its stops.
Value on_stops(const Value& colors, const Palette& palette) {
  if (colors.is_text() || colors.list().empty()) return "palette";
  Value::List moved = colors.list();
  for (Value& color : moved) {
    if (!color.is_number()) continue;
    const auto distance = [&](const Stop& stop) { return std::abs(stop.position - color.number()); };
    const auto is_nearer = [&](const Stop& a, const Stop& b) { return distance(a) < distance(b); };
    color = std::min_element(palette.begin(), palette.end(), is_nearer)->position;
  }
  return moved;
}

}  // namespace

Color color_at(const Palette& palette, double position) {
  const auto after = std::upper_bound(palette.begin(), palette.end(), position,
                                      [](double wanted, const Stop& stop) { return wanted < stop.position; });
  if (after == palette.begin()) return after->color;
  const Stop& before = *(after - 1);
  if (after == palette.end()) return before.color;
  return blend(before.color, after->color,
               static_cast<float>((position - before.position) / (after->position - before.position)));
}

Palette evenly_spaced(std::span<const Color> colors) {
  const double last = std::max(1.0, static_cast<double>(colors.size()) - 1);
  Palette palette;
  for (const Color color : colors) palette.push_back({static_cast<double>(palette.size()) / last, color});
  return palette;
}

bool names_palette_file(const Value& value) {
  return value.is_text() && value.text().find_first_of("./\\") != std::string::npos;
}

void check_palette(const Value& value) {
  if (!names_palette_file(value) && !is_auto(value)) palette_in(value, 0);
}

void keep_colors_of_files(const Recipe& named, Recipe& loaded) {
  Entries entries = Entries::of(loaded);
  for (const Recipe& layer : layers_of(named)) {
    const PaintKeys keys{layer};
    if (!names_palette_file(keys.palette)) continue;
    const std::string& name = Entries::of(layer).layer;
    const Value colors = on_stops(keys.colors, palette_of(name.empty() ? loaded : layer_of(loaded, name)));
    if (colors.written() != keys.colors.written())
      entries.by_key.insert_or_assign(layer_path(name, "paint.colors"), Entries::Entry{colors});
  }
  loaded = Entries::as_recipe(std::move(entries));
}

std::vector<Stop> palette_of(const Recipe& recipe) {
  const PaintKeys keys{recipe};
  if (names_palette_file(keys.palette)) {
    throw key_error(recipe, "paint.palette",
                    in_quotes(keys.palette.text()) + " is a file; read it with load_scene(), or list its colours");
  }
  const Value chosen = is_auto(keys.palette) ? Value{std::string{engine_of(recipe).palette(recipe)}} : keys.palette;
  Palette palette = palette_in(chosen, keys.threshold);
  reorder(palette, keys.order);
  return palette;
}

}  // namespace brazier
