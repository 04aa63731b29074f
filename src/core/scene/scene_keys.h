#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "brazier/fire.h"
#include "core/keys/key_table.h"

namespace brazier {

/// In the order of Pass.
constexpr std::array<std::string_view, 5> pass_names{"emission", "light", "haze", "motion", "normal"};
std::string_view name_of(Pass pass);
/// Throws Error if there is none.
Pass pass_named(std::string_view name);

/// What lies around the fire, and how the fire acts on it.
struct SceneKeys : KeyTable {
  using KeyTable::KeyTable;
  static constexpr unsigned traits = trait::clip;
  static constexpr unsigned file = trait::affects_fuel | trait::staging | trait::may_name_file;

  std::string backdrop =
      value(Key::Type::file, {"backdrop", file}, "", {},
            "A picture or a video behind everything, which fills the canvas. Unless they are set, size, fps and "
            "duration follow it.")
          .text();
  std::string sound =
      value(Key::Type::file, {"sound", file}, "", {},
            "A sound, or a video with one, which keys can follow and video files carry. Unless it is set, duration "
            "follows it. Without one, the backdrop's is used; none leaves that out.",
            {"none"})
          .text();
  std::optional<double> light = number_or_auto({"light.strength", trait::affects_paint | trait::animates}, {0, 4},
                                               "Firelight on the backdrop and on drawn fuel. It flickers with the "
                                               "flames. auto is 1 with a backdrop, or else 0.");
  std::optional<double> haze =
      number_or_auto({"haze.strength", trait::affects_paint | trait::animates}, {0, 4},
                     "How far hot air bends what is behind it. auto is 1 with a backdrop, or else 0.");
  Value passes = value(Key::Type::names, "passes", Value::List{}, {0, 5},
                       "More pictures of each frame, as sheets beside a sprite sheet or as layers of an EXR.",
                       {pass_names.begin(), pass_names.end()});

  [[nodiscard]] bool asks_for(Pass pass) const;
};

}  // namespace brazier
