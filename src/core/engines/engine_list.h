#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/engines/engine.h"

namespace brazier {

/// The first is the default.
std::span<const EngineKind* const> engine_kinds();
std::vector<std::string_view> engine_names();

}  // namespace brazier
