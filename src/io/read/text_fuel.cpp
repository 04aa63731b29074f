#include "io/read/text_fuel.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "brazier/error.h"
#include "core/keys/words.h"
#include "core/scene/fitting_of.h"
#include "io/read/media.h"
#include "io/read/picture_fitter.h"

namespace brazier {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_font_bytes = std::size_t{256} << 20;

/// For the letters beside an emoji. It cannot suit the palette, which may change while the fuel is kept.
constexpr Color plain_char{24, 10, 8, 255};
constexpr Color black_letters{0, 0, 0, 255};

bool is_nonzero(std::uint8_t value) { return value != 0; }

/// Glyphs may have a size and yet cover nothing.
bool shows_nothing(const Font& font, const TextLayout& text) {
  constexpr int side = 512;
  return std::all_of(text.lines.begin(), text.lines.end(), [&](const TextLayout::Line& line) {
    const LineMetrics ink = font.measure(line.text);
    const double scale = side / std::max({ink.ink_right - ink.ink_left, ink.ink_bottom - ink.ink_top, text_em});
    const TextLayout alone{{{line.text, {-ink.ink_left * scale, -ink.ink_top * scale}}}, scale};
    return is_clear(font.draw(alone, {side, side}, black_letters).view());
  });
}

}  // namespace

bool names_font_file(std::string_view font) {
  constexpr std::array endings{".ttf"sv, ".otf"sv, ".ttc"sv, ".otc"sv, ".woff"sv, ".woff2"sv};
  const std::string name = lower_case(font);
  return name.find_first_of("/\\") != std::string::npos ||
         std::any_of(endings.begin(), endings.end(), [&](auto ending) { return name.ends_with(ending); });
}

std::unique_ptr<Font> load_font(const std::string& family_or_file, Loading& loading) {
  if (!names_font_file(family_or_file)) return loading.media.installed_font(std::string{trimmed(family_or_file)});
  constexpr std::array marks{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv, "wOFF"sv, "wOF2"sv};
  std::string bytes = loading.read(family_or_file, max_font_bytes);
  if (std::find(marks.begin(), marks.end(), bytes.substr(0, 4)) == marks.end())
    throw Error{fmt::format("{} is not a whole TrueType, OpenType or WOFF font", family_or_file)};
  return loading.media.open_font(std::move(bytes), family_or_file);
}

Fuel text_fuel(const Recipe& recipe, const Font& font, std::vector<std::string>& warnings) {
  const FuelKeys keys{recipe};
  const Fitting fitting = fitting_of(recipe);
  const TextLayout text = lay_out_text(keys.text, fitting, [&](const std::string& line) { return font.measure(line); });
  for (std::string& warning : font.warnings(keys.text)) warnings.push_back(std::move(warning));

  Fuel fuel;
  fill_fuel(font.draw(text, fitting.canvas(), black_letters), fuel);
  // A text that was put off the canvas is no fault.
  if (!text.lines.empty() && std::none_of(fuel.mask.begin(), fuel.mask.end(), is_nonzero) && shows_nothing(font, text))
    throw invisible_text();
  // Among black letters, any colour is an emoji's.
  if (keys.draw == FuelDrawing::image && std::any_of(fuel.colors.begin(), fuel.colors.end(), is_nonzero)) {
    Color letters = keys.color.value_or(plain_char);
    letters.a = UINT8_MAX;
    fill_fuel(font.draw(text, fitting.canvas(), letters), fuel);
  } else {
    fuel.colors = std::vector<std::uint8_t>{};
  }
  return fuel;
}

}  // namespace brazier
