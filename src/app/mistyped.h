#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace brazier::app {

/// What may follow the program's name, or one of its commands.
struct Usage {
  std::string name;  ///< such as "brazier render"
  std::vector<std::string> commands;
  std::vector<std::string> options;  ///< the long ones, with their dashes
};

/// The message for a word of the command line that `usage` does not take, with what was probably meant.
std::string answer_to_mistyped(std::string_view word, const Usage& usage);

}  // namespace brazier::app
