#include "core/scene/scene_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "brazier/error.h"
#include "core/keys/words.h"

namespace brazier {

std::string_view name_of(Pass pass) { return pass_names[static_cast<std::size_t>(pass)]; }

Pass pass_named(std::string_view name) {
  const auto* found = std::find(pass_names.begin(), pass_names.end(), lower_case(name));
  if (found != pass_names.end()) return static_cast<Pass>(found - pass_names.begin());
  throw Error{
      fmt::format("there is no pass {}; use {}", in_quotes(name), one_of({pass_names.begin(), pass_names.end()}))};
}

bool SceneKeys::asks_for(Pass pass) const {
  return std::any_of(passes.list().begin(), passes.list().end(),
                     [&](const Value& name) { return name.text() == name_of(pass); });
}

}  // namespace brazier
