#pragma once

// What the preview shows and an export will not.

#include <string>
#include <vector>

#include "brazier/export.h"

namespace brazier::studio {

/// A sentence for each loss that the command takes for known, and does not warn of.
std::vector<std::string> losses_in(const FormatInfo& format, const Recipe& recipe);

}  // namespace brazier::studio
