#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "brazier/error.h"
#include "core/fuel/fitting.h"

namespace brazier {

/// A text is measured in a font of this many pixels, and then scaled.
constexpr double text_em = 64;

/// Of one line, from the left end of its baseline. y points down.
struct LineMetrics {
  double advance = 0;
  double ascent = 0;  ///< the room that the font asks for above the baseline, even for an empty line
  double descent = 0;
  double ink_left = 0;
  double ink_top = 0;
  double ink_right = 0;
  double ink_bottom = 0;
};

using MeasureLine = std::function<LineMetrics(const std::string& line)>;

struct TextLayout {
  struct Line {
    std::string text;
    Pair origin;  ///< the left end of its baseline, on the canvas
  };

  std::vector<Line> lines;
  double scale = 0;  ///< of the font
};

Error invisible_text();

/// Centres and wraps a UTF-8 text so that its letters are as large as the fitting lets them be. The lines of a
/// paragraph that runs right to left are marked so. There are none if the box has no room. Throws invisible_text() if
/// it has no ink.
TextLayout lay_out_text(std::string_view text, const Fitting& fitting, const MeasureLine& measure);

}  // namespace brazier
