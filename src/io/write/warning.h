#pragma once

#include <string>

namespace brazier {

struct Warning {
  enum class Kind {
    fire,        ///< of the recipe itself, whatever it is written as: a missing font, a loop that does not close
    empty_band,  ///< no frame that was written is hot enough for one of the levels, or to show at all
    format,      ///< the file differs from the recipe, or some reader will not take it as it is
    sacrifice,   ///< what was given up to fit a number of bytes
  };

  Kind kind;
  std::string text;
};

}  // namespace brazier
