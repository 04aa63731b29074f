#pragma once

// What an atlas says only through the names of its frames.

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace brazier {

/// Such as "walk/0012.png", or Aseprite's "hero (legs) #walk 3.aseprite".
struct FrameName {
  /// `layers` are those that the atlas lists. Only Aseprite's names hold layers and tags.
  FrameName(std::string name, bool is_aseprites, std::span<const std::string> layers);

  std::string layer;
  std::string tag;
  std::string series;                  ///< all that comes before the number, but for the layer
  std::optional<std::int64_t> number;  ///< the last in the name

  /// What a person would call its animation, such as "walk".
  [[nodiscard]] std::string title() const;
};

}  // namespace brazier
