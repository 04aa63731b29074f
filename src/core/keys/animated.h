#pragma once

// An entry of [animate] is a list of [seconds, value] keyframes, or else [band, from, to] for a key that follows sound.
// A text may write that as { sound = band, from = ..., to = ... }.

#include <array>
#include <string_view>

#include "core/keys/value.h"

namespace brazier {

/// The names in that table, in the order of the list.
constexpr std::array<std::string_view, 3> following_fields{"sound", "from", "to"};

inline bool follows_sound(const Value& entry) {
  return entry.is_list() && entry.list().size() == following_fields.size() && entry.list()[0].is_text();
}

/// The entry, with each value that it gives its key passed through `change`.
Value with_values(const Value& entry, const auto& change) {
  Value::List list = entry.list();
  if (follows_sound(entry)) return Value::List{list[0], change(list[1]), change(list[2])};
  for (Value& keyframe : list) {
    Value::List parts = keyframe.list();
    parts[1] = change(parts[1]);
    keyframe = std::move(parts);
  }
  return list;
}

/// All the values that it gives its key.
inline Value::List values_in(const Value& entry) {
  Value::List values;
  with_values(entry, [&](const Value& value) { return values.emplace_back(value); });
  return values;
}

}  // namespace brazier
