#pragma once

#include <optional>
#include <string>

namespace brazier {

/// The names of a sequence of files, such as f_%04d.png.
struct Numbering {
  /// From %d, %4d, %04d or #### in the path's last part. A % or # that could be part of a phrase stands for itself:
  /// "50%done.png", "take#2.png".
  static std::optional<Numbering> in(const std::string& path);

  [[nodiscard]] std::string name(int number) const;

  std::string before;
  std::string after;
  int digits;
};

}  // namespace brazier
