#pragma once

#include <string>

#include "core/paint/frame.h"
#include "core/paint/look.h"

namespace brazier {

/// Watches one layer's frames go by, to say afterwards why they showed no flames, or fewer bands than were asked for.
class PeakHeat {
 public:
  /// `recipe` is the layer's, and `look` must outlive this. Vector formats show bands whatever the style.
  PeakHeat(Recipe recipe, const Look& look, bool shows_bands);

  void add(const LayerFrame& frame);
  /// A sentence, or nothing. A part of a clip may well be empty, so only the whole is said not to burn.
  [[nodiscard]] std::string warning(bool saw_whole_clip) const;

 private:
  Recipe recipe_;
  const Look* look_;
  bool shows_bands_;
  float enough_;  ///< a heat past which there is nothing to say
  float peak_ = 0;
  bool was_shown_ = false;
  bool had_smoke_ = false;
};

}  // namespace brazier
