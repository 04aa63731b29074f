#pragma once

#include "core/recipe/key_table.h"

namespace brazier {

struct VectorKeys : KeyTable {
  using KeyTable::KeyTable;

  double tolerance = number("vector.tolerance", 0.5, {0.05, 16, unit::pixels},
                            "How far an outline may stray from the field's isoline. More makes smaller files.");
};

}  // namespace brazier
