#include "core/recipe/typed_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "brazier/error.h"
#include "core/color/color_math.h"
#include "core/keys/key_table.h"
#include "core/keys/toml_reader.h"
#include "core/keys/words.h"

namespace brazier {
namespace {

bool is_among(std::string_view word, std::string_view words) {
  const std::vector<std::string_view> list = split(words, " ");
  return contains(list, word);
}

[[noreturn]] void refuse_typed(const Key& key, std::string_view problem) {
  throw Error{fmt::format("{}: {}", key.name, problem), key.name};
}

std::string with_replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != not_found; at += to.size()) text.replace(at, from.size(), to);
  return text;
}

/// What is inside brackets or parentheses, if the text is in any.
std::string_view unbracketed(std::string_view text) {
  const bool is_in = (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
  return is_in ? trimmed(text.substr(1, text.size() - 2)) : text;
}

/// `number`, followed by `suffix`, in the key's own unit.
std::optional<double> in_unit_of(const Key& key, double number, std::string_view suffix) {
  const auto if_among = [&](std::string_view words, double value) {
    return is_among(suffix, words) ? std::optional{value} : std::nullopt;
  };
  if (suffix.empty()) return number;
  if (key.type == Key::Type::rate) return if_among("fps hz p", number);
  if (key.unit == unit::pixels) return if_among("px pixel pixels", number);
  if (key.unit.starts_with("degrees")) return if_among("deg degree degrees °", number);
  if (key.unit != unit::seconds) return key.type == Key::Type::integer ? std::nullopt : if_among("%", number / 100);
  if (suffix.starts_with(':')) {
    std::string_view rest = suffix.substr(1);
    const std::optional<double> sixtieths = take_decimal(rest);
    return sixtieths && *sixtieths >= 0 && *sixtieths < 60 && (rest.empty() || rest.starts_with(':'))
               ? in_unit_of(key, number * 60 + *sixtieths, rest)
               : std::nullopt;
  }
  if (is_among(suffix, "ms msec millisecond milliseconds")) return number / 1000;
  if (is_among(suffix, "m min mins minute minutes")) return number * 60;
  return if_among("s sec secs second seconds", number);
}

std::optional<Value> typed_number(const Key& key, std::string_view typed) {
  const std::string pointed = with_replaced(with_replaced(std::string{typed}, ",", "."), "−", "-");
  std::string_view rest = pointed;
  const std::optional<double> number = take_decimal(rest);
  const std::optional<double> value = number ? in_unit_of(key, *number, trimmed(rest)) : std::nullopt;
  if (!value) return std::nullopt;
  const std::size_t comma = typed.find(',');
  const bool may_part_thousands =
      comma != not_found && std::abs(*number) >= 1 && pointed.size() - rest.size() == pointed.find('.') + 4;
  if (may_part_thousands && in_unit_of(key, std::abs(*number) * 1000, trimmed(rest)) <= key.max) {
    refuse_typed(
        key, fmt::format("{} may be {} or {:.0f}; write the one you mean", in_quotes(typed), *number, *number * 1000));
  }
  return Value{*value};
}

/// Commas part the numbers, unless semicolons or spaces alone do: "0.1,0.5", "0,1; 0,5" and "0,1 0,5" are the same.
std::optional<Value> typed_numbers(const Key& key, std::string_view typed) {
  typed = unbracketed(typed);
  const bool has_decimal_commas =
      typed.find(';') != not_found || (typed.find(' ') != not_found && typed.find(", ") == not_found &&
                                       typed.find(" ,") == not_found && typed.find('.') == not_found);
  Value::List numbers;
  for (const std::string_view piece : split(typed, has_decimal_commas ? "; " : ", ")) {
    std::optional<Value> number = typed_number(key, piece);
    if (!number) return std::nullopt;
    numbers.push_back(std::move(*number));
  }
  return Value{std::move(numbers)};
}

/// "640x360", with whatever stands for the cross.
std::optional<Value> typed_pair(const Key& key, const std::string& typed) {
  std::string spaced = with_replaced(with_replaced(typed, "pixels", ""), "px", "");
  for (const std::string_view cross : {"x", "×", "х", "*", "by"}) spaced = with_replaced(spaced, cross, ";");
  const bool is_cut_short = trimmed(spaced).starts_with(';') || trimmed(spaced).ends_with(';');
  return is_cut_short ? std::nullopt : typed_numbers(key, trimmed(spaced));
}

Value typed_size(const Key& key, const std::string& lower, std::string_view typed) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> named{{
      {"144p", "256x144"},
      {"240p", "426x240"},
      {"360p", "640x360"},
      {"480p", "854x480"},
      {"540p", "960x540"},
      {"720p", "1280x720"},
      {"1080p fhd fullhd full-hd", "1920x1080"},
      {"1440p qhd", "2560x1440"},
      {"2160p 4k uhd", "3840x2160"},
      {"4320p 8k", "7680x4320"},
  }};
  if (lower == "2k") refuse_typed(key, "2K may be 2048x1080 or 2560x1440; write the one you mean");
  if (lower == "hd") refuse_typed(key, "HD may be 1280x720 or 1920x1080; write the one you mean");
  const auto* name = std::find_if(named.begin(), named.end(),
                                  [&](auto& one) { return is_among(with_replaced(lower, " ", ""), one.first); });
  const std::optional<Value> numbers = typed_pair(key, name != named.end() ? std::string{name->second} : lower);
  Value::List sides = numbers ? numbers->list() : Value::List{};
  // "1,920" is a side with its thousands parted, and no canvas one pixel wide.
  if (lower.size() == 5 && lower[1] == ',') sides.clear();
  if (sides.size() == 1) sides.push_back(sides.front());
  const auto fits = [&](const Value& side) {
    return side.number() >= key.min && side.number() <= key.max && side.number() == std::floor(side.number());
  };
  if (sides.size() == 2 && fits(sides[0]) && fits(sides[1])) return sides;
  refuse_typed(
      key, fmt::format("expected WIDTHxHEIGHT in pixels, each from {} to {}, such as 512x512 or 1080p, but found {}",
                       key.min, key.max, in_quotes(typed)));
}

/// "red,yellow", "#f00 #ff0" or "[red, rgb(255, 255, 0)]". The name of a palette or a file is none of these.
std::optional<Value> typed_colors(const Key& key, std::string_view typed) {
  const std::vector<std::string_view> pieces = split(unbracketed(typed), ",; ");
  const auto is_color = [](std::string_view piece) { return parse_color(piece).has_value(); };
  const auto is_path = [&](std::string_view piece) {
    return !is_color(piece) && piece.find_first_of("./\\") != not_found && piece.find('(') == not_found;
  };
  if (std::none_of(pieces.begin(), pieces.end(), is_color) || std::any_of(pieces.begin(), pieces.end(), is_path))
    return std::nullopt;
  if (key.type == Key::Type::palette && pieces.size() == 1 && typed.find_first_of("#([") == not_found)
    return std::nullopt;
  Value::List colors;
  for (const std::string_view piece : pieces) colors.emplace_back(std::string{piece});
  return colors;
}

std::optional<Value> typed_loosely(const Key& key, std::string_view typed) {
  const std::string lower = lower_case(trimmed(typed));
  if (contains(key.words, lower)) return std::nullopt;
  switch (key.type) {
    case Key::Type::flag:
      if (!is_among(lower, "true yes on 1 false no off 0")) return std::nullopt;
      return Value{is_among(lower, "true yes on 1")};
    case Key::Type::rate:
      if (lower.find('/') != not_found) return Value{std::string{trimmed(with_replaced(lower, "fps", ""))}};
      return typed_number(key, lower);
    case Key::Type::integer:
    case Key::Type::number: return typed_number(key, lower);
    case Key::Type::integer_pair:
      return key.unit == unit::pixels ? typed_size(key, lower, typed) : typed_pair(key, lower);
    case Key::Type::number_pair: return typed_pair(key, lower);
    case Key::Type::levels: return typed_numbers(key, lower);
    case Key::Type::color:
      if (!parse_color("rgb(" + lower + ')')) return std::nullopt;
      return Value{"rgb(" + lower + ')'};
    case Key::Type::colors:
    case Key::Type::palette: return typed_colors(key, trimmed(typed));
    case Key::Type::names: {
      Value::List names;
      for (const std::string_view name : split(typed, "[], ")) names.emplace_back(std::string{name});
      return names;
    }
    default: return std::nullopt;
  }
}

/// Whether a value that was read as TOML is of a kind that the key holds, so that no looser reading is wanted.
bool is_of_kind(const Key& key, const Value& value) {
  if (value.is_text()) return true;
  switch (key.type) {
    case Key::Type::text:
    case Key::Type::file:
    case Key::Type::formula:
    case Key::Type::color:
    case Key::Type::choice: return false;
    case Key::Type::flag: return value.is_flag();
    case Key::Type::integer_pair:
    case Key::Type::levels:
    case Key::Type::names:
    case Key::Type::colors: return value.is_list();
    default: return true;
  }
}

}  // namespace

Value value_typed_for(const Key& key, std::string_view text) {
  const std::optional<Value> toml = read_toml_value(text);
  if (toml && is_of_kind(key, *toml)) return *toml;
  return typed_loosely(key, text).value_or(Value{std::string{text}});
}

}  // namespace brazier
