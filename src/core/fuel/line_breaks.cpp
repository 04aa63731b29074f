#include "core/fuel/line_breaks.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace brazier {
namespace {

// Sets of characters, as the first and last of each range.

constexpr std::u32string_view marks_and_joiners =
    U"\u0300\u036F\u0483\u0489\u0591\u05C7\u0610\u061A\u064B\u065F\u0670\u0670\u0E31\u0E31\u0E33\u0E3A\u0E47\u0E4E"
    U"\u0EB1\u0EB1\u0EB3\u0EBC\u0EC8\u0ECE\u0F71\u0FBC\u102B\u103E\u1160\u11FF\u17B4\u17D3\u1AB0\u1AFF\u1DC0\u1DFF"
    U"\u200C\u200D\u20D0\u20FF\u3099\u309A\uFE00\uFE0F\uFE20\uFE2F\uFF9E\uFF9F\U0001F3FB\U0001F3FF\U000E0020\U000E01EF";
/// Chinese, Japanese and Korean, and emoji: a line may break on either side of one.
constexpr std::u32string_view ideographs =
    U"\u2E80\uA4CF\uAC00\uD7A3\uF900\uFAFF\uFE30\uFE4F\uFF01\uFF9F\U0001F000\U0001FAFF\U00020000\U0003FFFF";
constexpr std::u32string_view flag_halves = U"\U0001F1E6\U0001F1FF";
constexpr std::u32string_view right_to_left_letters =
    U"\u05D0\u065F\u066E\u06EF\u06FA\u08FF\u200F\u200F\uFB1D\uFDFF\uFE70\uFEFC\U00010800\U00010FFF\U0001E800\U0001EFFF";
constexpr std::u32string_view left_to_right_letters =
    U"AZaz\u00C0\u00D6\u00D8\u00F6\u00F8\u02B8\u0370\u058F\u0900\u1FFF\u200E\u200E\u3041\uD7FF";

// And one by one.

constexpr std::u32string_view line_ends = U"\n\r\v\f\u0085\u2028\u2029";
constexpr std::u32string_view breaking_spaces = U" \u2002\u2003\u2009\u200A\u200B\u3000";
constexpr std::u32string_view breaking_dashes = U"-/\u2010\u2013\u2014";
constexpr std::u32string_view never_first =
    U"!),.:;?]}…、。〉》」』】〕々・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ！），．：；？］｝”’»\u00A0";
constexpr std::u32string_view never_last = U"([{〈《「『【〔（［｛“‘«¿¡\u00A0";

bool is_in_ranges(char32_t letter, std::u32string_view ranges) {
  for (; !ranges.empty(); ranges.remove_prefix(2)) {
    if (letter >= ranges[0] && letter <= ranges[1]) return true;
  }
  return false;
}

bool is_one_of(char32_t letter, std::u32string_view letters) {
  return letters.find(letter) != std::u32string_view::npos;
}

/// Takes one off the front of a text that is not empty.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const int ones = std::countl_one(lead);
  const std::size_t length = std::clamp<std::size_t>(ones, 1, text.size());
  char32_t letter = lead & 0x7FU >> ones;
  for (const char next : text.substr(1, length - 1)) letter = letter << 6 | (next & 0x3F);
  text.remove_prefix(length);
  return letter;
}

char32_t first_character(std::string_view text) { return take_character(text); }

/// The scripts of India, from Devanagari to Malayalam, all lay their blocks out alike.
bool is_indic(char32_t letter) { return letter >= 0x900 && letter < 0xD80; }

bool joins_previous(char32_t previous, char32_t letter) {
  constexpr char32_t zero_width_joiner = 0x200D;
  constexpr char32_t virama = 0x4D;
  const char32_t place = letter % 0x80;
  const bool is_vowel_sign = is_indic(letter) && (place < 4 || (place >= 0x3A && place <= 0x57));
  return is_vowel_sign || is_in_ranges(letter, marks_and_joiners) || previous == zero_width_joiner ||
         (is_indic(previous) && previous % 0x80 == virama && is_indic(letter));
}

/// `inked` is the last character that is not a space. A dash that is all of its word so far is a sign.
bool may_break(char32_t inked, char32_t previous, char32_t next, bool starts_word) {
  if (is_one_of(next, breaking_spaces) || is_one_of(next, never_first) || is_one_of(inked, never_last)) return false;
  if (is_one_of(previous, breaking_spaces)) return true;
  if (is_one_of(previous, breaking_dashes))
    return !starts_word && !is_one_of(next, breaking_dashes) && (next < '0' || next > '9');
  return is_in_ranges(previous, ideographs) || is_in_ranges(next, ideographs);
}

}  // namespace

std::vector<std::string_view> paragraphs_of(std::string_view text) {
  std::vector<std::string_view> paragraphs;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = text.size() - rest.size();
    const char32_t letter = take_character(rest);
    if (!is_one_of(letter, line_ends)) continue;
    if (letter == '\r' && rest.starts_with('\n')) rest.remove_prefix(1);
    paragraphs.push_back(text.substr(0, length));
    text = rest;
  }
  paragraphs.push_back(text);
  return paragraphs;
}

std::vector<std::string_view> graphemes_of(std::string_view text) {
  std::vector<std::string_view> graphemes;
  char32_t previous = 0;
  bool awaits_half = false;
  while (!text.empty()) {
    const char* start = text.data();
    const char32_t letter = take_character(text);
    const bool is_half = is_in_ranges(letter, flag_halves);
    if (!graphemes.empty() && (joins_previous(previous, letter) || (is_half && awaits_half))) {
      start = graphemes.back().data();
      graphemes.pop_back();
    }
    graphemes.emplace_back(start, text.data() - start);
    awaits_half = is_half && !awaits_half;
    previous = letter;
  }
  return graphemes;
}

std::vector<std::string_view> words_of(std::string_view paragraph) {
  std::vector<std::string_view> words;
  char32_t previous = 0;
  char32_t inked = 0;
  int letters = 0;
  for (const std::string_view grapheme : graphemes_of(paragraph)) {
    const char32_t letter = first_character(grapheme);
    if (words.empty() || (letters > 0 && may_break(inked, previous, letter, letters == 1))) {
      words.push_back(grapheme);
      letters = 0;
    } else {
      words.back() = {words.back().data(), words.back().size() + grapheme.size()};
    }
    previous = letter;
    if (is_one_of(letter, breaking_spaces)) continue;
    inked = letter;
    ++letters;
  }
  return words;
}

bool runs_right_to_left(std::string_view paragraph) {
  while (!paragraph.empty()) {
    const char32_t letter = take_character(paragraph);
    if (is_in_ranges(letter, right_to_left_letters)) return true;
    if (is_in_ranges(letter, left_to_right_letters)) return false;
  }
  return false;
}

}  // namespace brazier
