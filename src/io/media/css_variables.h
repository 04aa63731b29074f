#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace brazier {

/// A document's custom properties, which librsvg does not know. There is no cascade here: each has its first value
/// throughout.
class CssVariables {
 public:
  /// `name` is the file's. `omit` is told of what cannot be filled in rightly, in words that follow that name.
  CssVariables(std::string_view name, std::function<void(std::string_view)> omit)
      : name_{name}, omit_{std::move(omit)} {}

  /// Takes those that a style declares.
  void note(std::string_view css);
  /// With values in place of var(). `used` counts their bytes, and Error is thrown when that is more than any drawing
  /// needs.
  [[nodiscard]] std::string filled_in(std::string_view css, std::size_t& used, int depth = 0) const;

 private:
  struct Variable {
    std::string value;
    bool varies = false;
  };

  std::string_view name_;
  std::function<void(std::string_view)> omit_;
  std::map<std::string, Variable, std::less<>> variables_;
};

}  // namespace brazier
