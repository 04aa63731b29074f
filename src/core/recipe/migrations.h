#pragma once

// All that is known of earlier recipes. Nothing else in the program has heard of them.

#include <string_view>

#include "core/keys/entries.h"

namespace brazier {

/// Whether a path, such as "layer.flame.flow.sharp", names a key that is gone. Such a key is passed over.
bool is_retired(std::string_view path);

/// Brings what was read from a text up to today's version. A text that names no version is of the first.
void migrate(Entries& entries);

}  // namespace brazier
