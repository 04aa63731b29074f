#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "brazier/fire.h"
#include "io/write/output_frame.h"
#include "io/write/sheet_layout.h"

namespace brazier {

/// One picture of a sprite sheet: its colours, or a pass. All have one layout.
class SheetPage {
 public:
  /// Both must outlive it.
  SheetPage(const SheetKeys& keys, const Picture& picture, std::optional<Pass> pass);

  [[nodiscard]] std::optional<Pass> pass() const { return pass_; }

  /// Paints a frame. Many threads may do so at once.
  [[nodiscard]] Patch cut(OutputFrame& frame) const;
  /// Whether a patch of the colours has anything that would be seen.
  [[nodiscard]] bool shows(const Patch& patch) const;

  /// Brings the vectors of a clip to one scale, and returns it, in cells. None for a page that holds no vectors.
  std::optional<double> unify_scale(std::span<Patch> patches, Size cell) const;
  /// The PNG file, with the part `kept` of each patch in its cell.
  [[nodiscard]] std::string png(std::vector<Patch> patches, const SheetLayout& layout, const Box& kept) const;

 private:
  [[nodiscard]] bool holds_vectors() const { return pass_ == Pass::motion || pass_ == Pass::haze; }
  void paint_colors(OutputFrame& frame) const;

  const SheetKeys* keys_;
  const Picture* picture_;
  std::optional<Pass> pass_;
  Color blank_;
};

}  // namespace brazier
