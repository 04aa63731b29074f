#include "core/recipe/value_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "brazier/error.h"
#include "core/color/color_math.h"
#include "core/formula/parser.h"
#include "core/keys/animated.h"
#include "core/keys/frame_rate.h"
#include "core/keys/sound_levels.h"
#include "core/keys/toml_reader.h"
#include "core/keys/track.h"
#include "core/keys/words.h"
#include "core/paint/palette.h"

namespace brazier {
namespace {

using Type = Key::Type;

constexpr std::size_t max_bands = 16;
constexpr std::size_t max_weight_rows = 3;
constexpr std::size_t max_weight_columns = 7;

bool is_list_of(const Value& value, std::size_t fewest, std::size_t most, const auto& fits) {
  return value.is_list() && value.list().size() >= fewest && value.list().size() <= most &&
         std::all_of(value.list().begin(), value.list().end(), fits);
}

bool is_color(const Value& value) { return value.is_text() && parse_color(value.text()); }

bool is_color_or_place(const Value& value) {
  return is_color(value) || (value.is_number() && value.number() >= 0 && value.number() <= 1);
}

bool is_rising(const Value::List& numbers) {
  return std::adjacent_find(numbers.begin(), numbers.end(),
                            [](auto& a, auto& b) { return a.number() >= b.number(); }) == numbers.end();
}

bool is_table_of(const Value& value, const auto& fits) {
  if (!is_list_of(value, 1, max_weight_rows, [](const Value& row) { return row.is_list(); })) return false;
  const std::size_t columns = value.list().front().list().size();
  return columns % 2 == 1 && columns <= max_weight_columns &&
         is_list_of(value, 1, max_weight_rows, [&](auto& row) { return is_list_of(row, columns, columns, fits); });
}

bool has_type_and_range(const Key& key, const Value& value) {
  const auto in_range = [&](const Value& v) { return v.is_number() && v.number() >= key.min && v.number() <= key.max; };
  const auto whole = [&](const Value& v) { return in_range(v) && v.number() == std::floor(v.number()); };
  switch (key.type) {
    case Type::flag: return value.is_flag();
    case Type::integer: return whole(value);
    case Type::number: return in_range(value);
    case Type::integer_pair: return is_list_of(value, 2, 2, whole);
    case Type::number_pair: return is_list_of(value, 2, 2, in_range);
    case Type::rate: return parse_frame_rate(value) && in_range(parse_frame_rate(value)->per_second());
    case Type::choice: return false;
    case Type::text:
    case Type::file:
    case Type::formula: return value.is_text();
    case Type::color: return is_color(value);
    case Type::colors: return is_list_of(value, 0, max_bands, is_color_or_place);
    case Type::palette: return value.is_text() || value.is_list();
    case Type::levels: return is_list_of(value, 1, max_bands, in_range) && is_rising(value.list());
    case Type::weights: return is_table_of(value, whole);
    case Type::names: return is_list_of(value, 0, static_cast<std::size_t>(key.max), std::mem_fn(&Value::is_text));
  }
  return false;
}

void check_text(const Key& key, const Value& value) {
  const std::string& text = value.text();
  const auto characters = std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
  if (key.type == Type::text && static_cast<double>(characters) > key.max) {
    throw Error{fmt::format("found {} characters, and the limit is {}", characters, key.max)};
  }
  if (text.find('\0') != std::string::npos || !read_toml_value(value.written())) {
    throw Error{"expected UTF-8 text of at most 64 KiB, with no zero byte"};
  }
}

std::string shown(const Value& value) {
  constexpr std::size_t longest = 80;
  if (value.is_text()) return in_quotes(value.text());
  const std::string written = value.written();
  return written.size() <= longest ? written : fmt::format("a list of {}", value.list().size());
}

std::string describe_type(const Key& key) {
  const std::string range = fmt::format("from {} to {}", key.min, key.max);
  switch (key.type) {
    case Type::flag: return "true or false";
    case Type::integer: return "a whole number " + range;
    case Type::number: return "a number " + range;
    case Type::integer_pair: return "two whole numbers in brackets, each " + range;
    case Type::number_pair: return "two numbers in brackets, each " + range;
    case Type::rate: return "a number " + range + ", or a fraction such as \"30000/1001\"";
    case Type::choice: return one_of(key.words);
    case Type::text: return fmt::format("text of up to {} characters", key.max);
    case Type::file: return "a file's name";
    case Type::formula: return "a formula in quotes";
    case Type::color: return R"(a colour such as "#ff8800", "#ff880080", "black" or "none")";
    case Type::colors:
      return fmt::format(R"(a list of up to {} colours such as "#ff8800", or places from 0 to 1)", max_bands);
    case Type::palette: return "a palette's name, a file, a list of colours, or a list of [position, colour] stops";
    case Type::levels: return fmt::format("a list of 1 to {} rising numbers {}", max_bands, range);
    case Type::names:
      return key.words.empty() ? fmt::format(R"(a list of up to {} names, such as ["smoke", "flame"])", key.max)
                               : "a list of any of " + one_of(key.words);
    case Type::weights:
      return fmt::format("1 to {} equal rows of 1, 3, 5 or {} whole numbers {}", max_weight_rows, max_weight_columns,
                         range);
  }
  return {};
}

Value checked_names(const Key& key, const Value& value) {
  Value::List names;
  for (const Value& item : value.list()) {
    std::string name = lower_case(trimmed(item.text()));
    if (!key.words.empty() && !contains(key.words, name)) {
      throw Error{fmt::format("there is no {}; {}", shown(item),
                              guess_or(name, {key.words.begin(), key.words.end()}, "use " + one_of(key.words)))};
    }
    if (name.empty() || name.size() > longest_name || !std::all_of(name.begin(), name.end(), is_name_letter)) {
      throw Error{fmt::format("{} will not do for a name; expected 1 to {} of a to z, digits, - and _", shown(item),
                              longest_name)};
    }
    if (std::any_of(names.begin(), names.end(), [&](const Value& other) { return other.text() == name; }))
      throw Error{shown(item) + " is listed twice"};
    names.emplace_back(std::move(name));
  }
  return names;
}

Value checked_keyframe(const Key& key, const Value& item, const Value::List& before) {
  const auto fault = [&](const std::string& problem) {
    return Error{fmt::format("keyframe {} is {}; {}", before.size() + 1, shown(item), problem)};
  };
  if (!is_list_of(item, 2, 3, [](const Value& /*part*/) { return true; }) || !item.list()[0].is_number())
    throw fault(fmt::format("expected {}", keyframes_accepted));
  Value::List keyframe = item.list();
  constexpr double latest = 1e6;
  const double time = keyframe[0].number();
  if (!(time >= 0 && time <= latest)) throw fault(fmt::format("expected a time from 0 to {:.0f} seconds", latest));
  if (!before.empty() && time <= before.back().list()[0].number())
    throw fault(
        fmt::format("keyframes must be in order, so expected a time after {}", before.back().list()[0].number()));
  if (!has_type_and_range(key, keyframe[1])) throw fault("expected its value to be " + describe_type(key));
  if (keyframe.size() == 2) return keyframe;
  const std::string ease = keyframe[2].is_text() ? lower_case(trimmed(keyframe[2].text())) : "";
  if (!contains(ease_words, ease))
    throw fault("expected " + one_of({ease_words.begin(), ease_words.end()}) + " after its value");
  keyframe[2] = ease;
  return keyframe;
}

Value checked_following(const Key& key, Value::List list) {
  std::string band = lower_case(trimmed(list[0].text()));
  if (!contains(sound_bands, band)) {
    throw Error{fmt::format("expected its sound to be {}, but found {}; the file is named by the key sound, at the top",
                            one_of({sound_bands.begin(), sound_bands.end()}), shown(list[0]))};
  }
  list[0] = std::move(band);
  for (const int end : {1, 2}) {
    if (has_type_and_range(key, list[end])) continue;
    throw Error{fmt::format(R"(expected "{}" to be {}, but found {})", following_fields[end], describe_type(key),
                            shown(list[end]))};
  }
  return list;
}

}  // namespace

Value checked_keyframes(const Key& key, const Value& keyframes) {
  if (follows_sound(keyframes)) return checked_following(key, keyframes.list());
  if (!keyframes.is_list()) throw Error{fmt::format("expected {}, but found {}", keyframes_accepted, shown(keyframes))};
  Value::List list;
  for (const Value& item : keyframes.list()) list.push_back(checked_keyframe(key, item, list));
  return list;
}

std::string describe_accepted(const Key& key) {
  if (key.type == Type::choice || key.type == Type::names || key.words.empty()) return describe_type(key);
  return describe_type(key) + ", or " + one_of(key.words);
}

Value checked(const Key& key, const Value& value) {
  if (value.is_text() && key.type == Type::names && !key.words.empty()) return checked_names(key, Value::List{value});
  if (value.is_text()) {
    std::string word = lower_case(trimmed(value.text()));
    if (contains(key.words, word)) return word;
  }
  if (!has_type_and_range(key, value)) throw Error{fmt::format("expected {}, but found {}", key.accepts, shown(value))};
  if (value.is_text()) check_text(key, value);
  if (key.type == Type::formula) parse_formula(value.text());
  if (key.type == Type::palette) check_palette(value);
  return key.type == Type::names ? checked_names(key, value) : value;
}

}  // namespace brazier
