#pragma once

#include <optional>

#include "io/morph/morph.h"
#include "io/write/parts.h"
#include "io/write/writer.h"

namespace brazier {

/// Gathers a clip's outlines for a vector writer, and at the end makes morphs of each part where that pays. Without
/// vector.morph it does nothing.
class MorphRecorder {
 public:
  using VertexCount = std::size_t (*)(std::span<const Morph> morphs);

  explicit MorphRecorder(const WriterContext& context);

  [[nodiscard]] bool is_on() const { return is_on_; }
  /// Takes the frame's outlines, and returns the memory that they hold.
  std::size_t add(OutputFrame& frame);
  /// Warns of each part that is left as drawings. A format that has to repeat keyframes says by `count` how many
  /// vertices it would write.
  void finish(VertexCount count = nullptr);
  /// After finish(): the band's paths, or null if it is to be written as drawings.
  [[nodiscard]] const std::vector<Morph>* morphs_of(std::size_t band) const {
    const std::optional<std::vector<Morph>>& morphs = morphs_[band];
    return morphs ? &*morphs : nullptr;
  }
  /// After finish(): see on_fewest_paths().
  void replace(std::size_t band, std::vector<Morph> morphs) { morphs_[band] = std::move(morphs); }

 private:
  [[nodiscard]] bool is_too_busy(const Part& part) const;
  [[nodiscard]] bool morph(const Part& part, std::span<const float> times, VertexCount count);

  const Job& job_;
  const Picture& picture_;
  const CancelCheck& check_cancel_;
  const Threads& threads_;
  bool is_on_;
  std::vector<std::vector<Outlines>> frames_;  ///< of each band
  std::vector<std::optional<std::vector<Morph>>> morphs_;
};

}  // namespace brazier
