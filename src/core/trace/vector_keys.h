#pragma once

#include "core/recipe/key_table.h"

namespace brazier {

constexpr double max_tolerance = 16;

struct VectorKeys : KeyTable {
  using KeyTable::KeyTable;

  double tolerance = number("vector.tolerance", 0.5, {0.05, max_tolerance, unit::pixels},
                            "How far an outline may stray from the field's isoline. More makes smaller files.");
};

}  // namespace brazier
