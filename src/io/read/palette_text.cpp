#include <fmt/format.h>

#include <charconv>
#include <optional>
#include <span>

#include "brazier/error.h"
#include "core/color/color_math.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"
#include "io/read/color_models.h"
#include "io/read/gimp_gradient.h"
#include "io/read/lines.h"
#include "io/read/palette_file.h"

namespace brazier {
namespace {

using Colors = std::vector<Color>;

constexpr std::string_view blanks = " \t";

/// Takes the first word off `text`.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::optional<unsigned> whole_number(std::string_view word) {
  unsigned number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc{} && end == word.data() + word.size() ? std::optional{number} : std::nullopt;
}

bool starts_with_three_numbers(std::string_view text) {
  return whole_number(take_word(text)) && whole_number(take_word(text)) && whole_number(take_word(text));
}

class PaletteText {
 public:
  PaletteText(std::string_view text, std::string_view name) : name_{name} {
    // DOS ended a text with this.
    Lines lines{text.substr(0, text.find('\x1A'))};
    for (Line line; lines.next(line);) {
      line.text = trimmed(line.text);
      if (!line.text.empty()) lines_.push_back(line);
      if (lines_.size() > 2 * max_palette_colors)
        throw Error{fmt::format("{} is too long; the limit is {} colours", name, max_palette_colors)};
    }
  }

  [[nodiscard]] Colors colors() const {
    if (lines_.empty()) return {};
    const std::string first = lower_case(lines_.front().text);
    if (first.starts_with("gimp") && first.ends_with("palette")) return gimp();
    if (first.starts_with("gimp") && first.ends_with("gradient")) return gradient();
    if (first.starts_with('"')) return corel();
    if (first.starts_with('<')) throw Error{fmt::format("{} is XML; {}", name_, palette_advice)};
    if (first == "jasc-pal") return jasc();
    return starts_with_three_numbers(first) ? bare_numbers() : hexadecimal();
  }

 private:
  [[nodiscard]] Error unexpected(const Line& line, std::string_view expected) const {
    return Error{
        fmt::format("{}expected {}, but found {}", place_prefix(name_, line.number), expected, in_quotes(line.text)),
        {},
        line.number};
  }

  [[nodiscard]] std::uint8_t take_channel(const Line& line, std::string_view& rest, bool has_alpha) const {
    const std::optional<unsigned> value = whole_number(take_word(rest));
    if (value && *value <= UINT8_MAX) return static_cast<std::uint8_t>(*value);
    throw unexpected(
        line, fmt::format("{}, each from 0 to 255", has_alpha ? "red, green, blue and alpha" : "red, green and blue"));
  }

  [[nodiscard]] Color decimal(const Line& line, bool has_alpha) const {
    std::string_view rest = line.text;
    const auto next = [&] { return take_channel(line, rest, has_alpha); };
    return {next(), next(), next(), has_alpha ? next() : std::uint8_t{UINT8_MAX}};
  }

  /// A name follows each colour and may look like a number, so there is alpha only where the header says so.
  [[nodiscard]] Colors gimp() const {
    Colors colors;
    bool has_alpha = false;
    for (const Line& line : std::span{lines_}.subspan(1)) {
      const std::string text = lower_case(line.text);
      if (text.starts_with("channels:")) {
        has_alpha = text.ends_with("rgba");
      } else if (!text.starts_with('#') && !text.starts_with("name:") && !text.starts_with("columns:")) {
        colors.push_back(decimal(line, has_alpha));
      }
    }
    return colors;
  }

  [[nodiscard]] Colors gradient() const {
    std::span<const Line> rest = std::span{lines_}.subspan(1);
    if (!rest.empty() && lower_case(rest.front().text).starts_with("name:")) rest = rest.subspan(1);
    if (rest.size() < 2) return {};
    std::vector<GradientSegment> segments;
    for (const Line& line : rest.subspan(1)) {
      const std::optional<GradientSegment> segment = GradientSegment::parse(line.text);
      if (!segment)
        throw unexpected(line, "a segment: three places, two colours with alpha, a curve and a colour model");
      segments.push_back(*segment);
    }
    if (whole_number(rest.front().text) != segments.size())
      throw unexpected(rest.front(), fmt::format("the number of segments that follow, {}", segments.size()));
    return sample_gradient(segments);
  }

  [[nodiscard]] Colors jasc() const {
    if (lines_.size() < 3) return {};
    if (whole_number(lines_[1].text) != 100) throw unexpected(lines_[1], "the version, 0100");
    Colors colors;
    for (const Line& line : std::span{lines_}.subspan(3)) {
      std::string_view after_blue = line.text;
      for (int i = 0; i < 3; ++i) take_word(after_blue);
      colors.push_back(decimal(line, !after_blue.empty()));
    }
    if (whole_number(lines_[2].text) != colors.size())
      throw unexpected(lines_[2], fmt::format("the number of colours that follow, {}", colors.size()));
    return colors;
  }

  /// A name in quotes, and four inks in percent.
  [[nodiscard]] Colors corel() const {
    Colors colors;
    for (const Line& line : lines_) {
      std::string_view rest = trimmed(line.text.substr(line.text.rfind('"') + 1));
      const auto ink = [&] {
        const std::optional<unsigned> percent = whole_number(take_word(rest));
        if (percent && *percent <= 100) return *percent / 100.0;
        throw unexpected(line, "a name in quotes, and cyan, magenta, yellow and black, each from 0 to 100");
      };
      colors.push_back(color_of(Cmyk{ink(), ink(), ink(), ink()}));
    }
    return colors;
  }

  /// As in Fractint's .map, where anything may follow the blue.
  [[nodiscard]] Colors bare_numbers() const {
    Colors colors;
    for (const Line& line : lines_) colors.push_back(decimal(line, false));
    return colors;
  }

  [[nodiscard]] Colors hexadecimal() const {
    const auto starts_comment = [](const Line& line) { return line.text.starts_with(';'); };
    const bool is_paint_net =
        lower_case(name_).ends_with(".txt") || std::any_of(lines_.begin(), lines_.end(), starts_comment);
    Colors colors;
    for (const Line& line : lines_) {
      const std::string_view text = trimmed(line.text.substr(0, line.text.find(';')));
      if (!text.empty() && text != "#" && !text.starts_with("# "))
        colors.push_back(hexadecimal(line, text, is_paint_net));
    }
    // paint.net fills its palettes up with white.
    constexpr std::size_t paint_net_colors = 96;
    constexpr Color white{255, 255, 255, 255};
    if (is_paint_net && colors.size() == paint_net_colors) {
      while (colors.size() > 1 && colors.back() == white && colors[colors.size() - 2] == white) colors.pop_back();
    }
    return colors;
  }

  [[nodiscard]] Color hexadecimal(const Line& line, std::string_view text, bool is_paint_net) const {
    const bool is_marked = text.starts_with('#');
    const std::string_view digits = text.substr(is_marked ? 1 : 0);
    const bool is_hexadecimal = digits.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
    if (!is_hexadecimal || !(digits.size() == 6 || digits.size() == 8 || (is_marked && digits.size() == 3))) {
      throw unexpected(line, &line == lines_.data() ? R"("GIMP Palette", "JASC-PAL" or a colour such as ff8800)"
                             : is_paint_net         ? "a colour as AARRGGBB, such as FFFF8800"
                                                    : "a colour as RRGGBB, such as ff8800");
    }
    const Color color = parse_color(digits).value_or(Color{});
    if (digits.size() != 8 || is_marked) return color;
    if (is_paint_net) return {color.g, color.b, color.a, color.r};
    throw unexpected(line, "#RRGGBBAA with its #, or paint.net's AARRGGBB in a .txt file, to tell where the alpha is");
  }

  std::string_view name_;
  std::vector<Line> lines_;  ///< those that are not blank
};

}  // namespace

std::vector<Color> parse_palette_text(std::string_view text, std::string_view name) {
  return PaletteText{text, name}.colors();
}

}  // namespace brazier
