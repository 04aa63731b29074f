#include "core/engines/engine_list.h"

#include <array>

namespace brazier {

extern const EngineKind flow_engine, heat_engine, noise_engine, metaball_engine;

std::span<const EngineKind* const> engine_kinds() {
  static constexpr std::array kinds{&flow_engine, &heat_engine, &noise_engine, &metaball_engine};
  return kinds;
}

std::vector<std::string_view> engine_names() {
  std::vector<std::string_view> names;
  for (const EngineKind* kind : engine_kinds()) names.push_back(kind->name);
  return names;
}

}  // namespace brazier
