#pragma once

// Where a UTF-8 text may be broken: the part of Unicode's rules (UAX #9, #14 and #29) that titles meet. Scripts that
// need a dictionary to find their words, such as Thai, break at spaces.

#include <string_view>
#include <vector>

namespace brazier {

/// Without their line ends. There is at least one.
std::vector<std::string_view> paragraphs_of(std::string_view text);

/// The pieces that a line may end after, each with the spaces that follow it.
std::vector<std::string_view> words_of(std::string_view paragraph);

/// Letters as a reader counts them: each with its accents, and an emoji whole.
std::vector<std::string_view> graphemes_of(std::string_view text);

/// A paragraph runs the way of its first letter.
bool runs_right_to_left(std::string_view paragraph);

}  // namespace brazier
