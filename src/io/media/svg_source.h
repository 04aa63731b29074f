#pragma once

#include <string>
#include <vector>

namespace brazier {

/// An SVG's text, made ready for librsvg, which leaves out what it does not understand and says nothing.
struct SvgSource {
  /// Fills in its entities and CSS variables, and turns the pictures in it into kinds that are drawn.
  /// Throws Error, also when those pictures pass a limit.
  SvgSource(std::string xml, const std::string& name);

  std::string text;
  std::vector<std::string> omissions;  ///< a warning for each kind of thing that will not be drawn as it was meant
};

}  // namespace brazier
