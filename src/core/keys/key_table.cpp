#include "core/keys/key_table.h"

#include <algorithm>

#include "core/color/color_math.h"
#include "core/keys/animated.h"
#include "core/keys/entries.h"

namespace brazier {
namespace {

using Type = Key::Type;

int to_int(const Value& value) { return static_cast<int>(value.number()); }
double to_double(const Value& value) { return value.number(); }
Pair to_pair(const Value& value) { return {value.list()[0].number(), value.list()[1].number()}; }
Size to_size(const Value& value) { return {to_int(value.list()[0]), to_int(value.list()[1])}; }
Color to_color(const Value& value) { return parse_color(value.text()).value(); }

template <class Result>
std::optional<Result> convert(const std::optional<Value>& value, Result (*to_result)(const Value&)) {
  return value ? std::optional{to_result(*value)} : std::nullopt;
}

Value greatest_in(const Value& keyframes) {
  const Value::List values = values_in(keyframes);
  const auto less = [](const Value& a, const Value& b) { return a.is_number() && a.number() < b.number(); };
  return *std::max_element(values.begin(), values.end(), less);
}

}  // namespace

bool KeyTable::is_animated(Name name) const {
  return recipe_ != nullptr && (name.traits & trait::animates) != 0 &&
         Entries::of(*recipe_).keyframes(name.text) != nullptr;
}

Value KeyTable::value(Type type, Name name, const Value& fallback, Range range, Help help, const Words& words) {
  if (recipe_ != nullptr) {
    if (is_animated(name)) return greatest_in(*Entries::of(*recipe_).keyframes(name.text));
    const Value* given = Entries::of(*recipe_).find(name.text);
    return given != nullptr ? *given : fallback;
  }
  Key& key = declarations_->emplace_back(KeyDeclaration{{}, name.traits}).key;
  key.name = name.text;
  key.type = type;
  key.default_value = fallback.written();
  key.min = range.min;
  key.max = range.max;
  key.words.assign(words.begin(), words.end());
  key.unit = range.unit;
  key.help = help;
  return fallback;
}

std::optional<Value> KeyTable::value_or_auto(Type type, Name name, Range range, Help help) {
  Value given = value(type, name, "auto", range, help, {"auto"});
  if (given.is_text() && given.text() == "auto") return std::nullopt;
  return given;
}

int KeyTable::word_index(Name name, const Words& words, Help help) {
  const Value word = value(Type::choice, name, std::string{words.front()}, {}, help, words);
  return static_cast<int>(std::find(words.begin(), words.end(), word.text()) - words.begin());
}

bool KeyTable::flag(Name name, bool fallback, Help help) {
  return value(Type::flag, name, Value{fallback}, {}, help).flag();
}

int KeyTable::integer(Name name, int fallback, Range range, Help help) {
  return to_int(value(Type::integer, name, fallback, range, help));
}

std::optional<int> KeyTable::integer_or_auto(Name name, Range range, Help help) {
  return convert(value_or_auto(Type::integer, name, range, help), to_int);
}

double KeyTable::number(Name name, double fallback, Range range, Help help) {
  return value(Type::number, name, fallback, range, help).number();
}

std::optional<double> KeyTable::number_or_auto(Name name, Range range, Help help) {
  return convert(value_or_auto(Type::number, name, range, help), to_double);
}

Size KeyTable::integer_pair(Name name, Size fallback, Range range, Help help) {
  return to_size(value(Type::integer_pair, name, Value::List{fallback.width, fallback.height}, range, help));
}

std::optional<Size> KeyTable::integer_pair_or_auto(Name name, Range range, Help help) {
  return convert(value_or_auto(Type::integer_pair, name, range, help), to_size);
}

Pair KeyTable::pair(Name name, Pair fallback, Range range, Help help) {
  return to_pair(value(Type::number_pair, name, Value::List{fallback[0], fallback[1]}, range, help));
}

std::optional<Pair> KeyTable::pair_or_auto(Name name, Range range, Help help) {
  return convert(value_or_auto(Type::number_pair, name, range, help), to_pair);
}

Color KeyTable::color(Name name, const char* fallback, Help help) {
  return to_color(value(Type::color, name, fallback, {}, help));
}

std::optional<Color> KeyTable::color_or_auto(Name name, Help help) {
  return convert(value_or_auto(Type::color, name, {}, help), to_color);
}

std::string KeyTable::text(Name name, const char* fallback, int max_characters, Help help) {
  return value(Type::text, name, fallback, {0, static_cast<double>(max_characters)}, help).text();
}

}  // namespace brazier
