#pragma once

#include <string>

#include "brazier/catalog.h"
#include "core/keys/value.h"

namespace brazier {

/// The values that will do for a key, in words.
std::string describe_accepted(const Key& key);

/// The value as a recipe keeps it, with words in lower case. Throws Error when it will not do; the message names
/// neither the key nor the place.
Value checked(const Key& key, const Value& value);

constexpr std::string_view keyframes_accepted =
    R"(a list of [seconds, value] keyframes, such as [[0, 0.2], [1, 0.8, "linear"]], )"
    R"(or { sound = "bass", from = 0.2, to = 0.8 })";
/// The same for a key's keyframes.
Value checked_keyframes(const Key& key, const Value& keyframes);

/// What a layer's name may be made of, once it is in lower case.
constexpr std::size_t longest_name = 32;
constexpr bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' || letter == '_';
}

}  // namespace brazier
