#pragma once

// A recipe's text as the user left it, which may have mistakes. Only the page edits a text: here it is read, and what
// should change in it is listed.

#include <optional>
#include <string>
#include <vector>

#include "brazier/error.h"
#include "brazier/recipe.h"

namespace brazier::studio {

struct Change {
  std::string path;
  std::optional<std::string> value;  ///< as Recipe::get() writes it; with none, the key is taken out
};

struct Reading {
  explicit Reading(const std::string& toml);

  Recipe recipe;                    ///< without the lines that have mistakes
  std::optional<Error> mistake;     ///< the first
  std::vector<std::string> strays;  ///< the strings on those lines: one under a mistyped key may still name a file
  std::vector<Change> upgrade;      ///< that would make it a text of today's version
};

/// What makes a text that sets the keys of `from` set those of `to`.
std::vector<Change> changes_between(const Recipe& from, const Recipe& to);

}  // namespace brazier::studio
