#include "core/fuel/text_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/fuel/line_breaks.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

/// A text of only dots or dashes is not blown up to fill the box: it counts as this tall.
constexpr double least_text_height = 0.55 * text_em;

// How many times larger the letters must become to be worth a further line, to be worth one when the user has chosen
// the lines, and to be worth cutting a word.
constexpr double worth_a_line = 1.08;
constexpr double worth_overruling = 1.6;
constexpr double worth_a_cut = 3;

constexpr double unwrapped = std::numeric_limits<double>::infinity();

enum class Breaks { between_words, within_long_words };

std::string_view without_last_spaces(std::string_view text) { return text.substr(0, text.find_last_not_of(' ') + 1); }

/// Lines at the size of `text_em`, centred on x = 0, with the box around their ink.
struct TextBlock {
  std::vector<TextLayout::Line> lines;
  Pair ink_corner{};
  Pair ink_size{};
  double widest = 0;  ///< of the lines' advances
  double scale = 0;   ///< that fits it
};

class TextWrapper {
 public:
  TextWrapper(std::string_view text, const Fitting& fitting, const MeasureLine& measure)
      : fitting_{fitting}, measure_{measure} {
    for (const std::string_view paragraph : paragraphs_of(text))
      paragraphs_.push_back({words_of(paragraph), runs_right_to_left(paragraph)});
  }

  TextBlock wrapped(double column, Breaks breaks) {
    std::vector<std::string> lines;
    for (const Paragraph& paragraph : paragraphs_) {
      for (const std::string& line : broken(paragraph.words, column, breaks)) {
        const std::string bare{without_last_spaces(line)};
        // Between a right-to-left embedding and its end, since a line's own first letter may run the other way.
        lines.push_back(paragraph.runs_leftward ? "\u202B" + bare + "\u202C" : bare);
      }
    }
    return stacked(std::move(lines));
  }

  TextBlock best(const TextBlock& as_typed) {
    TextBlock whole_words = best_column(as_typed, Breaks::between_words);
    if (as_typed.lines.size() > 1 && whole_words.scale < worth_overruling * as_typed.scale) whole_words = as_typed;
    const bool has_room = whole_words.ink_size[1] * whole_words.scale * worth_a_cut < fitting_.box()[1];
    if (!has_room) return whole_words;
    const TextBlock cut = best_column(as_typed, Breaks::within_long_words);
    return cut.scale > worth_a_cut * whole_words.scale ? cut : whole_words;
  }

 private:
  struct Paragraph {
    std::vector<std::string_view> words;
    bool runs_leftward;
  };

  const LineMetrics& metrics_of(std::string_view text) {
    const auto known = measured_.find(text);
    return known != measured_.end() ? known->second
                                    : measured_.emplace(text, measure_(std::string{text})).first->second;
  }

  std::vector<std::string> broken(const std::vector<std::string_view>& words, double column, Breaks breaks) {
    std::vector<std::string> lines(1);
    double used = 0;
    const auto width_of = [&](std::string_view piece) { return metrics_of(without_last_spaces(piece)).advance; };
    const auto add = [&](std::string_view piece, bool starts_line) {
      if (used > 0 && piece != " " && (starts_line || used + width_of(piece) > column)) {
        lines.emplace_back();
        used = 0;
      }
      lines.back() += piece;
      used += metrics_of(piece).advance;
    };
    for (const std::string_view word : words) {
      if (breaks == Breaks::between_words || width_of(word) <= column) {
        add(word, false);
        continue;
      }
      for (const std::string_view letter : graphemes_of(word)) add(letter, letter.data() == word.data());
    }
    return lines;
  }

  TextBlock stacked(std::vector<std::string> lines) {
    TextBlock block;
    Pair low{unwrapped, unwrapped};
    Pair high{-unwrapped, -unwrapped};
    double y = 0;
    for (std::string& line : lines) {
      const LineMetrics& its = metrics_of(line);
      const Pair origin{-its.advance / 2, y + its.ascent};
      y += its.ascent + its.descent;
      block.lines.push_back({std::move(line), origin});
      block.widest = std::max(block.widest, its.advance);
      if (!(its.ink_right > its.ink_left)) continue;
      low = {std::min(low[0], origin[0] + its.ink_left), std::min(low[1], origin[1] + its.ink_top)};
      high = {std::max(high[0], origin[0] + its.ink_right), std::max(high[1], origin[1] + its.ink_bottom)};
    }
    block.ink_corner = low;
    block.ink_size = {high[0] - low[0], high[1] - low[1]};
    block.scale = fitting_.scale_for({block.ink_size[0], std::max(block.ink_size[1], least_text_height)});
    return block;
  }

  /// Narrows the column step by step. Of those with as many lines, the narrowest has the most even ones.
  TextBlock best_column(const TextBlock& as_typed, Breaks breaks) {
    constexpr double step = 0.95;
    const Pair box = fitting_.box();
    // Far wider columns than the box's shape asks for cannot win, and a long text has many of them.
    const double likely = std::sqrt(as_typed.ink_size[0] * std::max(as_typed.ink_size[1], text_em) * box[0] / box[1]);
    TextBlock best = as_typed;
    for (double column = std::min(step * as_typed.widest, 2 * likely); column > text_em / 2; column *= step) {
      const TextBlock next = wrapped(column, breaks);
      if (next.scale >= best.scale * (next.lines.size() > best.lines.size() ? worth_a_line : 1)) best = next;
      if (box[1] / next.ink_size[1] < best.scale || next.ink_size[0] > column + text_em) break;
    }
    return best;
  }

  const Fitting& fitting_;
  const MeasureLine& measure_;
  std::vector<Paragraph> paragraphs_;
  std::map<std::string, LineMetrics, std::less<>> measured_;
};

}  // namespace

Error invisible_text() {
  return Error{"the text has nothing to see; expected at least one letter that shows in this font"};
}

TextLayout lay_out_text(std::string_view text, const Fitting& fitting, const MeasureLine& measure) {
  // Blank lines at either end would count as lines, and a tab stop has no meaning in centred text.
  std::string tidied{trimmed(text)};
  std::replace(tidied.begin(), tidied.end(), '\t', ' ');
  TextWrapper wrapper{tidied, fitting, measure};
  const TextBlock as_typed = wrapper.wrapped(unwrapped, Breaks::between_words);
  if (!(as_typed.ink_size[0] > 0) || !std::isfinite(as_typed.widest + as_typed.ink_size[0])) throw invisible_text();
  if (fitting.box()[0] <= 0 || fitting.box()[1] <= 0) return {};

  TextBlock block = wrapper.best(as_typed);
  const Pair corner = fitting.corner_for({block.ink_size[0] * block.scale, block.ink_size[1] * block.scale});
  for (TextLayout::Line& line : block.lines) {
    for (const int axis : {0, 1})
      line.origin[axis] = corner[axis] + (line.origin[axis] - block.ink_corner[axis]) * block.scale;
  }
  return {std::move(block.lines), block.scale};
}

}  // namespace brazier
